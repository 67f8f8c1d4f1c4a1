import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compare } from './compare.js';

/** Each reads one setting of the environment that `var.stage` names. */
const READINGS = {
  index: 'local.stages[var.stage].size',
  through_local: 'local.own.size',
  lookup: 'lookup(local.stages, var.stage, { size = 0 }).size',
  lookup_inside: 'lookup(local.own, "size", 0)',
  merged: 'merge({ size = 0, zone = "z" }, local.own).size',
  tried: 'try(local.stages[var.stage], {}).size',
  chosen: '(var.stage == "dev" ? local.stages.dev : local.stages.prod).size',
  template: '"db-${local.own.size}"',
  nested: 'local.own.disk.size',
  looped: '{ for name, each in local.stages : "own" => each if name == var.stage }.own.size',
  listed: '[for each in [local.own] : each if var.stage != ""][0].size',
};
const IN_DOUBT = Object.keys(READINGS)
  .sort()
  .map((name) => `unknown, at worst replace terraform_data.${name}`);

function stage(size: number, zone: string): object {
  return { size, zone, disk: { size, zone } };
}

function root(stages: object, readings: Record<string, string> = READINGS, given = ''): string {
  const resources = Object.entries(readings).map(
    ([name, reading]) => `resource "terraform_data" "${name}" {\n  triggers_replace = ${reading}\n}\n`,
  );
  return `
variable "stage" {
  type = string
  ${given}
}

locals {
  stages = ${JSON.stringify(stages)}
  own    = local.stages[var.stage]
}
${resources.join('')}`;
}

describe('a table of settings, read at a key that is not known', () => {
  const base = root({ dev: stage(1, 'a'), prod: stage(2, 'a') });

  it('shows no change when another setting changes', async () => {
    expect((await compare(base, root({ dev: stage(1, 'a'), prod: stage(2, 'b') }))).changes).toEqual([]);
  });

  it('leaves a doubt when the setting changes for any key', async () => {
    const { changes } = await compare(base, root({ dev: stage(1, 'a'), prod: stage(3, 'a') }));
    expect(changes.toSorted()).toEqual(IN_DOUBT);
  });

  it('never hides a change that some value of the key would show', async () => {
    const settings = fc
      .tuple(fc.constantFrom(1, 2), fc.constantFrom('a', 'b'))
      .map(([size, zone]) => stage(size, zone));
    const table = fc.record({ dev: settings, prod: settings });
    const readings = { ...READINGS, whole: 'local.own', disk: 'local.own.disk', zone: 'local.own.disk["zone"]' };
    const changed = async (before: object, after: object, given = ''): Promise<string[]> => {
      const { changes } = await compare(root(before, readings, given), root(after, readings, given));
      return changes.flatMap((change) => /terraform_data\.\w+/.exec(change) ?? []);
    };
    const property = fc.asyncProperty(table, table, async (before, after) => {
      const ofEach = await Promise.all(['dev', 'prod'].map((name) => changed(before, after, `default = "${name}"`)));
      expect((await changed(before, after)).toSorted()).toEqual([...new Set(ofEach.flat())].sort());
    });
    await fc.assert(property, { seed: 1, numRuns: 8 });
  });

  it('leaves the instances that it makes, and what reads them, as far as they are unchanged', async () => {
    const made = (size: number, zone: string): string => `${root({ dev: { disks: { a: stage(size, zone) } } }, {})}
resource "terraform_data" "disk" {
  for_each         = { for name, disk in local.own.disks : name => disk if disk.size > 0 }
  triggers_replace = each.value.size
}
resource "terraform_data" "zone" {
  for_each = local.own.disks
  input    = each.value.zone
}
resource "terraform_data" "counted" {
  count = var.stage == "dev" ? 1 : 0
  input = "${zone}"
}
resource "terraform_data" "of_id" { triggers_replace = [terraform_data.counted[0].id, terraform_data.counted[*].id] }
resource "terraform_data" "of_input" { triggers_replace = terraform_data.counted[*].input }
`;
    expect((await compare(made(1, 'a'), made(1, 'b'))).changes.toSorted()).toEqual([
      'unknown, at worst replace terraform_data.of_input',
      'unknown, at worst update terraform_data.counted[*]',
      'unknown, at worst update terraform_data.zone[*]',
    ]);
    expect((await compare(made(1, 'a'), made(0, 'a'))).changes).toEqual([
      'unknown, at worst destroy terraform_data.disk[*]',
    ]);
  });

  it('leaves a doubt on the instances that it makes when a key changes', async () => {
    const made = (name: string): string => `${root({ dev: { disks: { [name]: stage(1, 'a') } } }, {})}
resource "terraform_data" "direct" { for_each = local.own.disks }
resource "terraform_data" "looped" { for_each = { for name, disk in local.own.disks : name => disk } }
resource "terraform_data" "merged" { for_each = merge(local.own.disks, {}) }
`;
    expect((await compare(made('a'), made('b'))).changes.toSorted()).toEqual(
      ['direct', 'looped', 'merged'].map((name) => `unknown, at worst destroy terraform_data.${name}[*]`),
    );
  });

  it('is compared at the end of a long chain that reads each link twice', async () => {
    const links = Array.from({ length: 300 }, (_, at) => `  a${at + 1} = merge(local.a${at}.x, local.a${at}.y)\n`);
    const chain = `variable "any" {}\nlocals {\n  a0 = var.any\n${links.join('')}}\n`;
    const reading = (text: string): string => root({}, { a: text }) + chain;
    expect((await compare(reading('local.a300.x'), reading('(local.a300).x'))).changes).toEqual([]);
  });
});
