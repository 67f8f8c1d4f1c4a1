import { describe, expect, it } from 'vitest';
import { findingsOf, type Files } from '../../support/project.js';
import { APP, check, generate, INCLUDE, repository, SOURCE } from './harness.js';

const UNIT = 'live/a/terragrunt.hcl';
const tooLarge = (place: string): string[] => [`${place} Invalid value for variable`];

interface Case {
  name: string;
  files: Files;
  want: string[];
}

describe('a unit', () => {
  it.each<Case>([
    { name: 'passes with good inputs', files: { [UNIT]: `${SOURCE}inputs = { size = 1, spare = 2 }` }, want: [] },
    {
      name: 'has a bad input on its line, with CRLF and a byte order mark',
      files: { [UNIT]: `\uFEFF${SOURCE}inputs = {\n  size = 11\n}`.replaceAll('\n', '\r\n') },
      want: tooLarge(`${UNIT}:3`),
    },
    {
      name: 'has a bad input in the file that it reads',
      files: {
        'live/root.hcl':
          'locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")) }\ninputs = merge({ size = 1 }, local.env.locals)',
        'live/env.hcl': 'locals {\n  size = 11\n}',
        [UNIT]: INCLUDE + SOURCE,
      },
      want: tooLarge('live/env.hcl:2'),
    },
    {
      name: 'may be written in JSON, and include a parent that is no unit',
      files: {
        'live/terragrunt.hcl': SOURCE,
        'live/a/terragrunt.hcl.json': '{"include": {"path": "${find_in_parent_folders()}"},\n"inputs": {"size": 11}}',
      },
      want: tooLarge('live/a/terragrunt.hcl.json:2'),
    },
    {
      name: 'joins lists in a deep merge',
      files: {
        'modules/app/main.tf': APP.replace('= number', '= list(number)').replace(
          'var.size < 10',
          'var.size != tolist([1, 2])',
        ),
        'live/root.hcl': 'inputs = { size = [1] }',
        [UNIT]: `${SOURCE}inputs = { size = [2] }\ninclude {\n  path = "../root.hcl"\n  merge_strategy = "deep"\n}`,
      },
      want: tooLarge(`${UNIT}:2`),
    },
    {
      name: 'hands on `${` in a string as it is, also where the module reads that as an expression',
      files: {
        'modules/app/main.tf': APP.replace('= number', '= list(string)').replace(
          'var.size < 10',
          () => 'var.size[0] != "$${a}"',
        ),
        'live/a/size.json': '["${a}"]',
        [UNIT]: `${SOURCE}inputs = { size = file("size.json") }`,
      },
      want: tooLarge(`${UNIT}:2`),
    },
    {
      name: 'may not take its source from a dependency',
      files: {
        'live/b/terragrunt.hcl': `${SOURCE}inputs = { size = 1 }`,
        [UNIT]: 'dependency "b" { config_path = "../b" }\nterraform { source = dependency.b.outputs.size }',
      },
      want: [`${UNIT}:2 Source depends on another unit`],
    },
    {
      name: 'may give a version only to a module of a registry',
      files: { [UNIT]: 'terraform {\n  source = "../../modules/app"\n  version = "1.0.0"\n}\ninputs = { size = 1 }' },
      want: [`${UNIT}:3 Invalid source`],
    },
    {
      name: 'has a wrong if_disabled reported',
      files: {
        [UNIT]: `${SOURCE}inputs = { size = 1 }\n${generate('a.tf').replace('{', '{\n  if_disabled = "delete"')}`,
      },
      want: [`${UNIT}:4 Invalid value for if_disabled`],
    },
    {
      name: 'knows what is merged after an unknown, and no more',
      files: {
        [UNIT]: `${SOURCE}inputs = merge(jsondecode(run_cmd("a")), { size = 11 })`,
        'live/b/terragrunt.hcl': `${SOURCE}inputs = merge({ size = 11 }, jsondecode(run_cmd("a")))`,
      },
      want: tooLarge(`${UNIT}:2`),
    },
    {
      name: 'lets variable files win over inputs',
      files: {
        [UNIT]: `${SOURCE}inputs = { size = 11 }`,
        'live/a/terraform.tfvars': 'size = 1',
        'live/b/terragrunt.hcl': `${SOURCE}inputs = { size = 1 }\n${generate('a.auto.tfvars', 'size = 12')}`,
      },
      want: tooLarge('live/b/terragrunt.hcl:7'),
    },
    {
      name: 'takes infinity, which cannot travel as JSON, for unknown',
      files: { [UNIT]: 'inputs = { text = [1 / 0] }', 'live/a/main.tf': 'variable "text" {}' },
      want: [],
    },
    {
      name: 'takes values from extra_arguments',
      files: {
        [UNIT]: SOURCE.replace(
          /\{ (.*) \}/,
          '{\n$1\nextra_arguments "a" {\ncommands = ["plan"]\narguments = ["-var", "size=11"]\n}\n}',
        ),
      },
      want: tooLarge(`${UNIT}:5`),
    },
    {
      name: 'lacks a value, under a misspelt name',
      files: { [UNIT]: `${SOURCE}inputs = { siez = 1 }` },
      want: [`${UNIT}:2 Input for undeclared variable`, 'modules/app/main.tf:1 No value for required variable'],
    },
    {
      name: 'may get a value from its pipeline',
      files: { [UNIT]: SOURCE, '.github/workflows/plan.yml': 'env:\n  TF_VAR_size: 1\n' },
      want: [],
    },
    {
      name: 'has its own files checked with the module',
      files: {
        [UNIT]: `${SOURCE}inputs = { size = 1 }`,
        'live/a/more.tf': 'locals {\n  a = var.size\n  b = var.no\n}',
      },
      want: ['live/a/more.tf:3 Reference to undeclared input variable'],
    },
    {
      name: 'checks the working tree where an unknown chooses the source',
      files: {
        [UNIT]:
          'terraform { source = get_env("A") == "b" ? "git::https://example.com/a" : "../../modules//app" }\ninputs = { size = 11 }',
      },
      want: tooLarge(`${UNIT}:2`),
    },
    {
      name: 'is left alone when it is excluded',
      files: { [UNIT]: `${SOURCE}inputs = { size = 11 }\nexclude {\n  if = true\n  actions = ["all"]\n}` },
      want: [],
    },
    {
      name: 'needs a backend block for remote_state',
      files: { [UNIT]: `${SOURCE}inputs = { size = 1 }\nremote_state {\n  backend = "local"\n  config = {}\n}` },
      want: [`${UNIT}:4 No backend block for remote_state`],
    },
    {
      name: 'has one message for a missing include',
      files: { [UNIT]: `${INCLUDE}${SOURCE}inputs = { a = include.root.locals.a }` },
      want: [`${UNIT}:1 Error in function call`],
    },
    {
      name: 'has circles of locals and of files reported',
      files: {
        [UNIT]: `${SOURCE}locals {\n  a = local.a\n  b = read_terragrunt_config("b.hcl")\n}\ninputs = local.b.inputs`,
        'live/a/b.hcl': 'inputs = read_terragrunt_config("b.hcl")',
      },
      want: ['live/a/b.hcl:1 Error in function call', `${UNIT}:3 Circular reference`],
    },
    {
      name: 'lacks the functions that came after Terraform 0.15',
      files: { [UNIT]: `${SOURCE}inputs = { size = 1, a = issensitive(1), b = startswith("a", "a") }` },
      want: [`${UNIT}:2 Call to unknown function`],
    },
  ])('$name', async ({ files, want }) => {
    expect(await check(repository(files))).toEqual(want);
  });

  it('has its source checked as a module, and its parent not at all', async () => {
    const project = repository({
      'modules/app/state.tf': 'terraform {\n  backend "s3" {}\n}',
      'live/terragrunt.hcl': SOURCE,
      [UNIT]: 'include { path = find_in_parent_folders() }\ninputs = { size = 1 }',
    });
    const { roots } = await project.validate({ recursive: true });
    expect(roots.map(({ root, role, checkedThrough }) => [root, role, checkedThrough])).toEqual([
      ['live/a', 'unit', undefined],
      ['modules/app', 'module', ['live/a']],
    ]);
  });

  it('has a mistake in a shared file shown once', async () => {
    const project = repository({
      'live/root.hcl': `${SOURCE}inputs = { size = 11 }`,
      [UNIT]: INCLUDE,
      'live/b/terragrunt.hcl': INCLUDE,
    });
    const { stdout } = await project.cli(['validate', '-r']);
    expect(stdout.match(/Too large/g)).toHaveLength(1);
    expect(stdout).toMatch(/live\/a.*live\/b/);
  });

  it('runs neither commands nor hooks, and writes nothing', async () => {
    const hook = 'terraform {\n  before_hook "a" {\n    commands = ["plan"]\n    execute = ["touch", "ran"]\n  }\n}\n';
    const project = repository({
      [UNIT]: `${hook}inputs = { size = run_cmd("touch", "ran") }\n${generate('b.tf', '')}`,
      'live/a/main.tf': APP,
    });
    expect(await check(project)).toEqual([]);
    expect(project.git('status', '--porcelain', '--ignored')).toBe('');
  });
});

describe('generated text', () => {
  const unit = (...lines: string[]): string => `${SOURCE}inputs = { size = 1 }\n${generate('more.tf', ...lines)}`;

  it.each<Case>([
    {
      name: 'has a mistake on its line of the block',
      files: { [UNIT]: unit('locals {', '  a = "${get_platform()}"', '  b = var.no', '}') },
      want: [`${UNIT}:9 Reference to undeclared input variable`],
    },
    {
      name: 'follows a local whose part is its whole value',
      files: { [UNIT]: `locals { a = (("var.no")) }\n${unit('locals { a = ${local.a} }')}` },
      want: [`${UNIT}:1 Reference to undeclared input variable`],
    },
    {
      name: 'has a mistake in the file that it is read from',
      files: {
        [UNIT]: `${SOURCE}inputs = { size = 1 }\ngenerate "a" {\npath = "a.tf"\nif_exists = "skip"\ncontents = file("../text/a.tf")\n}`,
        'live/text/a.tf': 'locals {\n  a = var.size\n  b = var.no\n}',
      },
      want: ['live/text/a.tf:3 Reference to undeclared input variable'],
    },
    {
      name: 'may declare what an unknown condition hides, and nothing else',
      files: {
        [UNIT]: unit('%{ if get_env("A") == "" }', 'variable "maybe" {}', '%{ endif }'),
        'live/a/own.tf': 'locals {\n  a = var.maybe\n  b = var.never\n}',
      },
      want: ['live/a/own.tf:3 Reference to undeclared input variable'],
    },
    {
      name: 'takes an unknown for a value or for whole lines',
      files: { [UNIT]: unit('locals { a = [${run_cmd("a")}] }', '${run_cmd("b")}', 'output "b" { value = var.b }') },
      want: [],
    },
    {
      name: 'is allowed for in a module that no unit uses yet',
      files: {
        [UNIT]: unit('variable "region" { default = "a" }'),
        'modules/new/main.tf': 'locals {\n  a = var.region\n  b = var.never\n}',
      },
      want: ['modules/new/main.tf:3 Reference to undeclared input variable'],
    },
  ])('$name', async ({ files, want }) => {
    expect(await check(repository(files))).toEqual(want);
  });
});

describe('get_env', () => {
  const SECRET = '4711471147';
  const files = {
    [UNIT]: `${SOURCE}inputs = { size = get_env("A", "1") }\n${generate('a.tf', 'locals { a = tonumber("x${get_env("A", "")}") }')}`,
    'live/b/terragrunt.hcl':
      'terraform { source = "git::file:///nowhere/${get_env("A", "")}" }\nlocals { a = file(get_env("A")) }',
  };

  it('counts for the verdict, and shows nowhere', async () => {
    const project = repository(files);
    project.environment.A = SECRET;
    const report = await project.validate({ recursive: true });
    expect(project.brief(findingsOf(report))).toEqual([
      ...tooLarge(`${UNIT}:2`),
      'live/b/terragrunt.hcl:2 Invalid function argument',
    ]);
    expect(JSON.stringify(report)).not.toContain(SECRET);
  });

  it('is unknown in a privileged run', async () => {
    const project = repository(files);
    project.environment.A = SECRET;
    expect(await check(project, { privileged: true })).toEqual([]);
  });
});
