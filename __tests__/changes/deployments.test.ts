import { describe, expect, it } from 'vitest';
import type { Options } from '../../src/options/index.js';
import { findingsOf, Project, type Files } from '../support/project.js';
import { describeChange } from './compare.js';

/** Each change with its root and deployment, then each finding, then what is no longer managed. */
async function outcomeOf(base: Files, head: Files, options: Options = {}): Promise<string[]> {
  const project = Project.committed(base);
  project.write(head);
  project.git('add', '--all');
  const report = await project.validate({ compare: 'HEAD', recursive: true, ...options });
  return [
    ...report.roots.flatMap(({ root, changes = [] }) =>
      changes.map(
        (change) =>
          `${root} ${change.deployment}: ${[describeChange(change), ...(change.dependsOn ?? [])].join(' on ')}`,
      ),
    ),
    ...findingsOf(report).map(({ severity, code, summary }) => `${severity} ${code}: ${summary}`),
    ...(report.noLongerManaged ?? []).map(({ root, deployment }) => `${root} ${deployment}: no longer managed`),
  ];
}

function backend(key: string): string {
  return `terraform {\n  backend "s3" {\n    bucket = "states"\n    region = "eu-west-1"\n    key    = "${key}"\n  }\n}\n`;
}

function data(name: string, body = ''): string {
  return `resource "terraform_data" "${name}" {\n  ${body}\n}\n`;
}

function unit(key: string, source = '../module'): string {
  return `terraform {\n  source = "${source}"\n}\nremote_state {\n  backend = "s3"\n  config = { bucket = "states", region = "eu-west-1", key = ${key} }\n}\n`;
}

describe('a deployment is known by its state', () => {
  it('wherever its folder went, and however much of it was rewritten', async () => {
    const head = {
      'old/main.tf': null,
      'new/all.tf': `${data('b')}# ${'Another text. '.repeat(40)}\n${backend('app')}`,
    };
    expect(await outcomeOf({ 'old/main.tf': backend('app') + data('a') + data('b') }, head)).toEqual([
      'new default: destroy terraform_data.a',
    ]);
  });

  it('when two folders swap their names', async () => {
    const [a, b] = [backend('a') + data('a'), backend('b') + data('b')];
    expect(await outcomeOf({ 'x/main.tf': a, 'y/main.tf': b }, { 'x/main.tf': b, 'y/main.tf': a })).toEqual([]);
  });

  it('so that a new key creates everything again', async () => {
    expect(await outcomeOf({ 'main.tf': backend('a') + data('a') }, { 'main.tf': backend('b') + data('a') })).toEqual([
      '. default: create terraform_data.a',
      'warning state-changed: State address changes',
    ]);
  });

  it('and a key that moves to a file for init may be another', async () => {
    const partial = backend('a').replace(/ +key.*\n/, '');
    expect(await outcomeOf({ 'main.tf': backend('a') + data('a') }, { 'main.tf': partial + data('a') })).toEqual([
      'warning state-changed: State address may change',
    ]);
  });

  it('so that a copied root shares it', async () => {
    expect(
      await outcomeOf({ 'a/main.tf': backend('a') + data('a') }, { 'b/main.tf': backend('a') + data('b') }),
    ).toEqual(['b default: create terraform_data.b', 'warning shared-state: Two deployments share a state']);
  });

  it('as a unit is, whose key may come from its folder', async () => {
    const module = { 'module/main.tf': `terraform {\n  backend "s3" {}\n}\n${data('a')}` };
    const moved = (key: string): Promise<string[]> =>
      outcomeOf(
        { ...module, 'old/terragrunt.hcl': unit(key) },
        { 'old/terragrunt.hcl': null, 'new/terragrunt.hcl': unit(key) },
      );
    expect(await moved('"app"')).toEqual([]);
    expect(await moved('basename(get_terragrunt_dir())')).toEqual([
      'new default: create terraform_data.a',
      'warning state-changed: State address changes',
    ]);
  });

  it('and those that are left over on both sides may be one another', async () => {
    const main = `${backend('a')}variable "size" {}\n${data('a', 'triggers_replace = var.size')}`;
    const base = { 'main.tf': main, 'a.tfvars': 'size = "small one"\n', 'b.tfvars': 'size = "large one"\n' };
    const head = { 'a.tfvars': null, 'b.tfvars': null, 'c.tfvars': 'size = 1\n', 'd.tfvars': 'size = 2\n' };
    expect(await outcomeOf(base, head)).toEqual([
      '. c: unknown, at worst replace terraform_data.a',
      '. d: unknown, at worst replace terraform_data.a',
    ]);
  });
});

describe('a guess', () => {
  const withDefault = (fallback: string, body: string): Files => ({
    'main.tf': `variable "env" {\n  default = "${fallback}"\n}\n${data('a', body)}`,
  });

  it.each([
    ['what happens only under other values', 'count = 1', 'count = var.env == "dev" ? 1 : 0'],
    ['what happens only under the default', 'count = 1', 'count = var.env == "dev" ? 0 : 1'],
  ])('shows %s as may', async (_name, before, after) => {
    expect(await outcomeOf(withDefault('dev', before), withDefault('dev', after))).toContain(
      '. default: unknown, at worst destroy terraform_data.a[0] on var.env',
    );
  });

  it('leaves sure what happens either way', async () => {
    const sides = ['"a-${var.env}"', '"b-${var.env}"'].map((text) => withDefault('dev', `triggers_replace = ${text}`));
    expect(await outcomeOf(sides[0], sides[1])).toEqual(['. default: replace terraform_data.a (triggers_replace)']);
  });

  it('takes a default that the change edits to be in use', async () => {
    const [base, head] = ['dev', 'prod'].map((fallback) => withDefault(fallback, 'input = var.env'));
    expect(await outcomeOf(base, head)).toEqual(['. default: update terraform_data.a']);
  });

  it('is no guess once the deployment is declared', async () => {
    const declared = { '.tfwalk.hcl': 'roots "." {\n  deployment {}\n}\n' };
    const head = withDefault('dev', 'count = var.env == "dev" ? 1 : 0');
    expect(await outcomeOf({ ...declared, ...withDefault('dev', 'count = 1') }, head)).toEqual([]);
  });

  it('is what the default of get_env is', async () => {
    const module = (count: string): Files => ({
      'module/main.tf': `variable "env" {}\n${data('a', `count = ${count}`)}`,
    });
    const live = {
      'live/terragrunt.hcl': 'terraform {\n  source = "../module"\n}\ninputs = { env = get_env("STAGE", "dev") }\n',
    };
    expect(await outcomeOf({ ...live, ...module('1') }, module('var.env == "dev" ? 1 : 0'))).toEqual([
      'live default: unknown, at worst create terraform_data.a[*] on env.STAGE',
      'live default: unknown, at worst destroy terraform_data.a[0] on env.STAGE',
    ]);
  });
});

describe('a doubt', () => {
  it('does not come of a data source whose id is known to copy another attribute', async () => {
    const main = `data "aws_route53_zone" "z" {\n  name = "example.com"\n}\n${data('a', 'triggers_replace = data.aws_route53_zone.z.id')}`;
    const outcome = await outcomeOf({ 'main.tf': main }, { 'main.tf': main + data('b') }, { offline: true });
    expect(outcome.filter((line) => line.startsWith('.'))).toEqual(['. default: create terraform_data.b']);
  });

  it('comes of a hole in generated code only when what fills the hole changes', async () => {
    const generating = (name: string, size: number): Files => ({
      'terragrunt.hcl': `generate "p" {\n  path = "p.tf"\n  if_exists = "overwrite"\n  contents = <<END\n${data('a', `input = "x-\${get_env("${name}")}"`)}END\n}\ninputs = { size = ${size} }\n`,
    });
    const base = { ...generating('A', 1), 'main.tf': 'variable "size" {}\n' };
    expect(await outcomeOf(base, generating('A', 2))).toEqual([]);
    expect(await outcomeOf(base, generating('B', 1))).toEqual(['. default: unknown, at worst update terraform_data.a']);
  });

  it('is not cast on every block by generated code that cannot be read on either side', async () => {
    const generating =
      'generate "p" {\n  path = "p.tf"\n  if_exists = "overwrite"\n  contents = run_cmd("./providers")\n}\n';
    expect(
      await outcomeOf({ 'terragrunt.hcl': generating, 'main.tf': data('a', 'input = 1') }, { 'main.tf': data('b') }),
    ).toEqual(['. default: destroy terraform_data.a', '. default: create terraform_data.b']);
  });

  it('is not laid on a default that has no part in it', async () => {
    const code = (trigger: string): Files => ({
      'main.tf': `variable "a" {}\nvariable "b" {}\nvariable "env" {\n  default = "dev"\n}\n${data('a', `input = var.env\n  triggers_replace = ${trigger}`)}`,
    });
    expect(await outcomeOf(code('var.a'), code('var.b'))).toEqual([
      '. default: unknown, at worst replace terraform_data.a',
    ]);
  });
});

describe('the gate', () => {
  const bucket = 'resource "aws_s3_bucket" "a" {\n  bucket = "a"\n}\n';
  const held = async (base: Files, head: Files, gate: Options['gate']): Promise<boolean> =>
    (await outcomeOf(base, head, { gate, offline: true })).includes('error needs-approval: Needs approval');

  it('holds a new state address, though nothing is destroyed', async () => {
    expect(
      await held({ 'main.tf': backend('a') + data('a') }, { 'main.tf': backend('b') + data('a') }, 'data-loss'),
    ).toBe(true);
  });

  it("heeds the base's ignore of data-loss, and not the change's", async () => {
    const ignoring = { '.tfwalk.hcl': 'ignore = ["data-loss"]\n' };
    const [base, head] = [{ 'main.tf': bucket + data('a') }, { 'main.tf': data('a') }];
    expect([
      await held({ ...base, ...ignoring }, head, 'data-loss'),
      await held({ ...base, ...ignoring }, head, 'destroy'),
      await held(base, { ...head, ...ignoring }, 'data-loss'),
    ]).toEqual([false, true, true]);
  });

  it('holds a change whose head does not parse, and any when there is no comparison', async () => {
    expect(await held({ 'main.tf': data('a') }, { 'main.tf': 'resource {' }, 'data-loss')).toBe(true);
    const report = await new Project({ 'main.tf': data('a') }).validate({ gate: 'data-loss', failOn: 'never' });
    expect(report.failureReason).toBe('needs-approval');
  });
});

describe('an unknown', () => {
  const DECLARED = { '.tfwalk.hcl': 'roots "." {\n  deployment {}\n}\n' };
  const FILES = { 'config/dev.yaml': 'a: 1\n', 'config/notes.txt': 'a', 'README.md': 'a' };

  it.each([
    'file("${path.module}/config/${var.env}.yaml")',
    'filesha256("config/${var.env}.yaml")',
    'templatefile("${var.env}.yaml", {})',
    'templatefile("config/dev.yaml", jsondecode(var.env))',
    '[for each in split(",", var.env) : file("config/${each}.yaml")]',
    '[for each in split(",", var.env) : "${each}${file("config/dev.yaml")}"]',
  ])('does not hide an edit to a file that %s may read', async (expression) => {
    const base = { ...DECLARED, ...FILES, 'main.tf': `variable "env" {}\n${data('a', `input = ${expression}`)}` };
    expect(await outcomeOf(base, { 'config/dev.yaml': 'a: 2\n' })).toEqual([
      expect.stringMatching(/^\. default: (unknown, at worst )?update terraform_data\.a$/),
    ]);
    expect(await outcomeOf(base, { 'config/notes.txt': 'b', 'README.md': 'b' })).toEqual([]);
  });

  it('does not hide an edit inside the output of a module whose instances it counts', async () => {
    const main = `variable "n" {}\nmodule "m" {\n  source = "./m"\n  count = var.n\n}\n${data('a', 'input = module.m[0].settings')}`;
    const module = (size: number): Files => ({ 'm/main.tf': `output "settings" {\n  value = { size = ${size} }\n}\n` });
    expect(await outcomeOf({ 'main.tf': main, ...module(1) }, module(2))).toEqual([
      '. default: unknown, at worst update terraform_data.a',
    ]);
  });

  it.each([
    'var.on ? toset(KEYS) : []',
    'toset(var.on ? KEYS : [])',
    '!var.on ? {} : { for key in KEYS : key => key }',
  ])('that only switches %s on or off leaves its keys apart', async (forEach) => {
    const code = (keys: string): Files => ({
      'main.tf':
        `variable "on" {}\n${data('a', `for_each = ${forEach.replace('KEYS', keys)}\n  triggers_replace = each.value`)}` +
        data('b', 'for_each = terraform_data.a\n  triggers_replace = terraform_data.a[each.key].id'),
    });
    expect(await outcomeOf(code('["x", "y"]'), code('["y", "z"]'))).toEqual(
      ['a', 'b'].flatMap((name) => [
        `. default: unknown, at worst destroy terraform_data.${name}["x"]`,
        `. default: unknown, at worst create terraform_data.${name}["z"]`,
      ]),
    );
  });
});
