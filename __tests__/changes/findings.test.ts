import { describe, expect, it } from 'vitest';
import type { Files } from '../support/project.js';
import { compare, compareAgain } from './compare.js';

const block = (name: string, ...lines: string[]): string =>
  `resource "terraform_data" "${name}" {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
const call = (name: string, ...lines: string[]): string =>
  `module "${name}" {\n${['source = "./part"', ...lines].map((line) => `  ${line}\n`).join('')}}\n`;
const moved = (from: string, to: string): string => `moved {\n  from = ${from}\n  to   = ${to}\n}\n\n`;

const PART = block('key', 'triggers_replace = 1') + block('lock', 'triggers_replace = terraform_data.key.id');

describe('a rename', () => {
  it.each<{ name: string; base: Files; head: Files; want: Record<string, string> }>([
    {
      name: 'a resource, with what reads it',
      base: { 'main.tf': PART },
      head: { 'main.tf': PART.replaceAll('key', 'master') },
      want: { 'main.tf:1': moved('terraform_data.key', 'terraform_data.master') },
    },
    {
      name: 'a resource that another moved block already leads to',
      base: { 'main.tf': block('old') },
      head: { 'main.tf': block('new') + moved('terraform_data.older', 'terraform_data.new') },
      want: { 'main.tf:1': moved('terraform_data.old', 'terraform_data.older') },
    },
    {
      name: 'a module',
      base: { 'main.tf': call('old', 'count = 2'), 'part/main.tf': PART },
      head: { 'main.tf': call('new', 'count = 2') },
      want: { 'main.tf:1': moved('module.old', 'module.new') },
    },
    {
      name: 'a module that gains a count',
      base: { 'main.tf': call('a'), 'part/main.tf': PART },
      head: { 'main.tf': call('a', 'count = 1') },
      want: { 'main.tf:1': moved('module.a', 'module.a[0]') },
    },
    {
      name: 'resources that go into a module',
      base: { 'main.tf': PART },
      head: { 'main.tf': call('a'), 'part/main.tf': PART },
      want: {
        'main.tf:1':
          moved('terraform_data.key', 'module.a.terraform_data.key') +
          moved('terraform_data.lock', 'module.a.terraform_data.lock'),
      },
    },
    {
      name: 'a resource inside a module that is called twice',
      base: { 'main.tf': call('a') + call('b'), 'part/main.tf': PART },
      head: { 'part/main.tf': PART.replaceAll('lock', 'latch') },
      want: { 'part/main.tf:4': moved('terraform_data.lock', 'terraform_data.latch') },
    },
    {
      name: 'count to for_each, with instances that differ only in what they read',
      base: {
        'main.tf':
          block('a', 'count = 2', 'triggers_replace = ["y", "x"][count.index]') +
          block('b', 'count = 2', 'triggers_replace = terraform_data.a[count.index].id'),
      },
      head: {
        'main.tf':
          block('a', 'for_each = toset(["x", "y"])', 'triggers_replace = each.key') +
          block('b', 'for_each = terraform_data.a', 'triggers_replace = each.value.id'),
      },
      want: {
        'main.tf:1':
          moved('terraform_data.a[0]', 'terraform_data.a["y"]') + moved('terraform_data.a[1]', 'terraform_data.a["x"]'),
        'main.tf:5':
          moved('terraform_data.b[0]', 'terraform_data.b["y"]') + moved('terraform_data.b[1]', 'terraform_data.b["x"]'),
      },
    },
  ])('of $name gets the moved blocks that leave nothing to destroy', async ({ base, head, want }) => {
    const { project, findings } = await compare(base, head);
    const places = project.brief(findings).map((brief) => brief.split(' ')[0]);
    const blocks = findings.map(({ fix }) => fix?.edits.map(({ text }) => text).join(''));
    expect(Object.fromEntries(places.map((place, at) => [place, blocks[at]]))).toEqual(want);

    for (const [place, text] of Object.entries(want)) {
      const [file] = place.split(':');
      project.write({ [file]: project.read(file) + text });
    }
    const mended = await compareAgain(project);
    expect(mended.changes.filter((change) => !change.startsWith('move '))).toEqual([]);
    expect(mended.findings).toEqual([]);
  });

  it.each([
    {
      name: 'the move would replace the object',
      base: block('a', 'input = 1', 'triggers_replace = 1'),
      head: block('b', 'input = 1', 'triggers_replace = 2'),
    },
    { name: 'two objects fit equally well', base: block('a') + block('b'), head: block('c') },
    { name: 'the arguments have nothing in common', base: block('a', 'input = 1'), head: block('b', 'input = 2') },
  ])('is not suggested when $name', async ({ base, head }) => {
    expect((await compare(base, head)).findings).toEqual([]);
  });

  it('is written with the line ends of its file', async () => {
    const { findings } = await compare(block('a').replaceAll('\n', '\r\n'), block('b').replaceAll('\n', '\r\n'));
    expect(findings.map(({ fix }) => [fix?.automatic, fix?.edits[0]?.text])).toEqual([
      [false, moved('terraform_data.a', 'terraform_data.b').replaceAll('\n', '\r\n')],
    ]);
  });

  it('shows no private key', async () => {
    const keyed = (key: string): string => `variable "key" {}\n${block('a', `for_each = toset([${key}])`)}`;
    const { project } = await compare(keyed('var.key'), keyed('"public"'));
    project.environment.TF_VAR_key = 'hunter2';
    const { stdout } = await project.cli(['validate', '--compare', 'HEAD', '--format', 'json']);
    expect(stdout).toContain('"destroy"');
    expect(stdout).not.toContain('hunter2');
  });
});

describe('a destruction', () => {
  const guard = 'lifecycle { prevent_destroy = true }';

  it.each<{ name: string; base: string; head: string; want: string[] }>([
    {
      name: 'of what is replaced by design raises nothing',
      base: block('a', 'input = 1', 'triggers_replace = 1'),
      head: block('a', 'input = 2', 'triggers_replace = 2'),
      want: [],
    },
    {
      name: 'of a guarded object is an error',
      base: block('a', 'triggers_replace = 1', guard),
      head: block('a', 'triggers_replace = 2', guard),
      want: ['error main.tf:1 Instance cannot be destroyed'],
    },
    {
      name: 'of an object that holds no data is only listed',
      base: block('a') + block('b'),
      head: block('a'),
      want: [],
    },
    {
      name: 'is not reached when a count waits for a new object',
      base: block('a', 'count = 1'),
      head: block('a', 'count = length(terraform_data.b.id)') + block('b'),
      want: ['error main.tf:2 Invalid count argument'],
    },
  ])('$name', async ({ base, head, want }) => {
    const { project, findings } = await compare(base, head);
    expect(project.brief(findings).map((brief, at) => `${findings[at].severity} ${brief}`)).toEqual(want);
  });

  it('of a guarded object is a warning where the deployment is a guess', async () => {
    const main = `variable "size" {}\n${block('a', 'count = var.size', guard)}`;
    const { findings } = await compare({ 'main.tf': main, 'prod.tfvars': 'size = 2' }, { 'prod.tfvars': 'size = 1' });
    expect(findings.map(({ severity, code }) => `${severity} ${code}`)).toEqual(['warning prevented-destroy']);
  });
});

describe('a module', () => {
  const before = 'variable "gone" {}\nvariable "size" { default = 1 }\noutput "old" { value = 1 }\n';
  const after = 'variable "size" {}\nvariable "zone" {}\nvariable "spare" { default = 1 }\n';
  const caller = (source: string, lines: string): string => `module "m" {\n  source = "${source}"\n${lines}}\n`;
  const change = (module: string, root: string, source: string): Promise<string[]> =>
    compare(
      { [`${module}main.tf`]: before, [`${root}main.tf`]: caller(source, '  gone = 1\n') },
      { [`${module}main.tf`]: after, [`${root}main.tf`]: caller(source, '  size = 1\n  zone = 1\n') },
      { recursive: true },
    ).then(({ findings }) => findings.map(({ summary }) => summary).sort());

  it('that only its examples call is warned of what breaks other callers', async () => {
    expect(await change('', 'examples/basic/', '../..')).toEqual([
      'New required variable in a module',
      'New required variable in a module',
      'Output removed from a module',
      'Variable removed from a module',
    ]);
  });

  it('that a root of the repository calls may change with it', async () => {
    expect(await change('modules/m/', 'live/', '../modules/m')).toEqual([]);
  });
});
