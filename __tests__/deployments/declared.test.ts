import { describe, expect, it } from 'vitest';
import { findingsOf, Project, rootsOf } from '../support/project.js';
import { deployed, found, notChecked, rootWith, sets } from './layouts.js';

const APP = `variable "size" {
  type    = number
  default = 1
}
output "zone" { value = { default = 0, dev = 1, prod = 2 }[terraform.workspace] }
`;
const declaring = (body: string): string => `roots "app" {\n  deployment {\n${body}\n  }\n}\n`;

describe('.tfwalk.hcl', () => {
  it('declares deployments from lists, maps and files, in place of those that would be guessed', async () => {
    const project = new Project({
      '.tfwalk.hcl': `\uFEFFroots "envs/*" {\r
  deployment {\r
    for_each  = keys(jsondecode(file("settings.json")))\r
    var_files = ["../../common.tfvars", "\${each.key}.tfvars"]\r
    workspace = "\${root.name}-\${each.value}"\r
  }\r
  deployment {\r
    for_each  = { spare = 3 }\r
    name      = "\${root.path}/\${each.key}"\r
    variables = { a = each.value }\r
  }\r
}`,
      'common.tfvars': sets('a'),
      'envs/café/main.tf': rootWith('a'),
      'envs/café/settings.json': '{"dev": 1}',
      'envs/café/dev.tfvars': '',
      'envs/café/old.tfvars': sets('a'),
    });
    const report = await project.validate({ recursive: true });
    expect(deployed(project, report)).toEqual([
      'envs/café dev @café-dev: common.tfvars envs/café/dev.tfvars',
      'envs/café envs/café/spare:',
    ]);
    expect([found(project, report), notChecked(report)]).toEqual([[], ['envs/café/old.tfvars']]);
  });

  it.each<{ text: string; want: string[]; says?: string }>([
    { text: declaring('workspace = "live"'), want: ['error app/main.tf:5 invalid-index'] },
    { text: declaring('variables = {\n size = "big"\n}'), want: ['error .tfwalk.hcl:4 wrong-type'] },
    {
      text: declaring('variables = {\n sise = 1\n}'),
      want: ['warning .tfwalk.hcl:4 undeclared-variable-value'],
      says: '"size"?',
    },
    {
      text: declaring('var_files = [\n"prdo.tfvars"]'),
      want: ['error .tfwalk.hcl:4 missing-variable-file'],
      says: '"prod.tfvars"?',
    },
    { text: declaring('var_file = []'), want: ['error .tfwalk.hcl:3 unsupported-argument'], says: '"var_files"?' },
    {
      text: declaring('var_files = "prod.tfvars"'),
      want: ['error .tfwalk.hcl:3 invalid-tfwalk-file'],
      says: 'a list of strings',
    },
    { text: declaring('for_each = 3'), want: ['error .tfwalk.hcl:3 invalid-tfwalk-file'] },
    { text: declaring('for_each = null'), want: ['error .tfwalk.hcl:3 invalid-tfwalk-file'] },
    { text: declaring('for_each = [{}]'), want: ['error .tfwalk.hcl:3 invalid-tfwalk-file'] },
    { text: declaring('for_each = range(1000)\nname = "same"'), want: ['error .tfwalk.hcl:4 invalid-tfwalk-file'] },
    {
      text: declaring('for_each = flatten([for a in range(6) : range(1000)])'),
      want: ['error .tfwalk.hcl:3 limit-exceeded'],
    },
    { text: declaring('name = each.key'), want: ['error .tfwalk.hcl:3 invalid-reference'], says: 'needs a for_each' },
    { text: declaring('name = root.nmae'), want: ['error .tfwalk.hcl:3 unsupported-attribute'] },
    { text: declaring('name = uper("a")'), want: ['error .tfwalk.hcl:3 unknown-function'], says: '"upper"?' },
    { text: declaring('name = file("none")'), want: ['error .tfwalk.hcl:3 invalid-function-argument'] },
    { text: declaring('name = '), want: ['error .tfwalk.hcl:3 syntax-error'] },
    { text: 'roots "ap" {}', want: ['error .tfwalk.hcl:1 missing-root'], says: '"app"?' },
    { text: '\nignore = ["deprecatd"]', want: ['error .tfwalk.hcl:2 invalid-tfwalk-file'], says: '"deprecated"?' },
    { text: 'checks = ["style"]', want: ['error .tfwalk.hcl:1 invalid-tfwalk-file'], says: '"format"' },
  ])('has its mistake found in $text', async ({ text, want, says = '' }) => {
    const project = new Project({ '.tfwalk.hcl': text, 'app/main.tf': APP, 'app/prod.tfvars': '' });
    const report = await project.validate({ recursive: true });
    expect(found(project, report)).toEqual(want);
    expect(findingsOf(report)[0]?.detail).toContain(says);
  });

  it('gives one finding for a workspace whose settings are a stub, and one for each setting that another lacks', async () => {
    const reads = ['a', 'b', 'c', 'd', 'e'].map((name) => `output "${name}" { value = local.own.${name} }\n`);
    const all = { a: 1, b: 1, c: 1, d: 1, e: 1 };
    const project = new Project({
      '.tfwalk.hcl': declaring('for_each = keys(jsondecode(file("settings.json")))\nworkspace = "app-${each.key}"'),
      'app/settings.json': JSON.stringify({ dev: all, prod: { ...all, e: undefined }, test: {} }),
      'app/main.tf': `${reads.join('')}locals { own = jsondecode(file("settings.json"))[trimprefix(terraform.workspace, "app-")] }`,
    });
    const findings = findingsOf(await project.validate({ recursive: true }));
    expect(findings.map(({ location, variableSets }) => [location.start.line, variableSets])).toEqual([
      [1, ['test']],
      [5, ['prod', 'test']],
    ]);
  });

  it('excludes folders and ignores codes, unless a folder is named', async () => {
    const project = new Project({
      '.tfwalk.hcl': 'exclude = ["docs/**"]\nignore = ["undeclared-local"]',
      'app/main.tf': 'locals { a = local.b }',
      'docs/a/main.tf': 'locals { a = var.b }',
    });
    const [searched, named] = [
      await project.validate({ recursive: true }),
      await project.validate({ paths: ['docs/a'] }),
    ];
    expect([rootsOf(searched), found(project, searched)]).toEqual([['app'], []]);
    expect(found(project, named)).toEqual(['error docs/a/main.tf:1 undeclared-variable']);
  });

  it('gives way to flags, and may lie elsewhere', async () => {
    const project = new Project({ 'ci/x.hcl': declaring('workspace = "live"'), 'app/main.tf': APP });
    const run = async (workspaces: string[]): Promise<string[]> =>
      deployed(project, await project.validate({ paths: ['app'], config: 'ci/x.hcl', workspaces }));
    expect([await run([]), await run(['dev'])]).toEqual([['app live @live:'], ['app live @dev:']]);
    await expect(project.validate({ paths: ['app'], config: 'ci/y.hcl' })).rejects.toThrow('"ci/y.hcl" does not exist');
  });

  it.each([
    'name = file("../secret.txt")',
    'for_each = fileset("..", "hunter*")',
    'variables = { size = file("../secret.txt") }',
    'var_files = ["../secret.txt"]',
    'var_files = ["../../outside.tfvars"]',
    'workspace = tonumber(file("../secret.txt"))',
  ])('shows nothing of a private file, and learns nothing from it: %s', async (argument) => {
    const project = Project.committed({
      '.gitignore': '*.txt',
      '.tfwalk.hcl': declaring(argument),
      'app/main.tf': APP,
    });
    project.write({ 'secret.txt': 'hunter2 = hunter2', 'hunter2.txt': '', '../outside.tfvars': 'hunter2 = 1' });
    const report = await project.validate({ recursive: true });
    expect(found(project, report)).toEqual([]);
    expect(JSON.stringify(report)).not.toContain('hunter2');
  });

  it('is not read through a link to a private file', async () => {
    const project = Project.committed({ '.gitignore': '.env', 'main.tf': '' });
    project.write({ '.env': 'TOKEN=hunter2' });
    project.link('.tfwalk.hcl', '.env');
    const report = await project.validate();
    expect(found(project, report)).toEqual(['error .tfwalk.hcl:1 unreadable-file']);
    expect(JSON.stringify(report)).not.toContain('hunter2');
  });
});

describe('the commands', () => {
  const files = {
    'app/main.tf': `${rootWith('stage')}module "m" { source = "../m" }\noutput "a" { value = { dev = 1 }[var.stage] }`,
    'app/envs/dev.tfvars': 'stage = "dev"',
    'app/envs/prod.tfvars': 'stage = "prod"',
    'm/main.tf': '',
  };

  it('deployments says what would be checked, and why', async () => {
    expect(await new Project(files).cli(['deployments'])).toEqual({
      exitCode: 0,
      stderr: '',
      stdout: `app: root
  dev: guessed, since its files lie in or below the root, and set its variables
    files: envs/dev.tfvars
  prod: guessed, since its files lie in or below the root, and set its variables
    files: envs/prod.tfvars
m: module, checked through app

2 deployments (2 guessed) of 1 root, and 1 module.
`,
    });
  });

  it('deployments fails on a mistake in the declarations', async () => {
    const { exitCode, stderr } = await new Project({ ...files, '.tfwalk.hcl': 'roots "ap" {}' }).cli([
      'deployments',
      '--json',
    ]);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('No such root')]);
  });

  it('init declares what was guessed, so that a warning becomes an error, and overwrites nothing', async () => {
    const project = new Project(files);
    const before = await project.validate({ recursive: true });
    expect((await project.cli(['init'])).stdout).toContain('Wrote .tfwalk.hcl with 2 deployments of 1 root.');
    const after = await project.validate({ recursive: true });
    expect(deployed(project, after)).toEqual(deployed(project, before));
    expect([found(project, before), found(project, after)]).toEqual([
      ['warning app/main.tf:4 invalid-index'],
      ['error app/main.tf:4 invalid-index'],
    ]);
    const written = project.read('.tfwalk.hcl');
    expect([(await project.cli(['init'])).exitCode, project.read('.tfwalk.hcl')]).toEqual([2, written]);
  });
});
