import { chmodSync, existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { PLATFORM } from '../../src/host/environment.js';
import type { Options } from '../../src/options/index.js';
import { findingsOf, Project, type Files } from '../support/project.js';

const BROKEN = 'output "a" {\n  value = [\n    1,\n    var.gone,\n  ]\n}\n';
const UNDECLARED = 'Reference to undeclared input variable';

async function newFindings(project: Project, options: Options = {}): Promise<string[]> {
  const report = await project.validate({ recursive: true, baseline: 'HEAD~1', ...options });
  const fresh = findingsOf(report).filter(({ inBaseline }) => !inBaseline);
  expect(report.notes).toEqual([]);
  expect(findingsOf(report).length).toBeGreaterThan(0);
  expect(report.failureReason).toBe(fresh.length > 0 ? 'validate-failed' : undefined);
  return project.brief(fresh);
}

describe('a baseline', () => {
  it.each<{ name: string; change: Files; want: string[] }>([
    { name: 'lines that moved', change: { 'app/main.tf': `# a\n# b\n${BROKEN}` }, want: [] },
    { name: 'new line endings', change: { 'app/main.tf': BROKEN.replaceAll('\n', '\r\n') }, want: [] },
    { name: 'a renamed file', change: { 'app/main.tf': null, 'app/outputs.tf': BROKEN }, want: [] },
    { name: 'a renamed root', change: { app: null, 'service/main.tf': BROKEN }, want: [] },
    {
      name: 'a new caller of a broken module',
      change: { 'new/main.tf': 'module "m" { source = "../app" }' },
      want: [],
    },
    {
      name: 'another mistake',
      change: { 'app/main.tf': BROKEN.replace('1', 'var.other') },
      want: [`app/main.tf:3 ${UNDECLARED}`],
    },
    {
      name: 'a second copy above the first',
      change: { 'app/main.tf': BROKEN.replace('[', '[\n    var.gone,') },
      want: [`app/main.tf:3 ${UNDECLARED}`],
    },
    { name: 'a copy in another root', change: { 'copy/main.tf': BROKEN }, want: [`copy/main.tf:4 ${UNDECLARED}`] },
  ])('tells old from new after $name', async ({ change, want }) => {
    const project = Project.committed({ 'app/main.tf': BROKEN });
    project.commit(change);
    expect(await newFindings(project)).toEqual(want);
  });

  it('counts a rule as newly broken when one more variable set breaks it', async () => {
    const project = Project.committed({
      'main.tf': 'variable "n" { type = number }\noutput "o" { value = ["a"][var.n] }\n',
      'dev.tfvars': 'n = 1',
      'prod.tfvars': 'n = 0',
    });
    project.commit({ 'prod.tfvars': 'n = 1' });
    expect(await newFindings(project, { varFiles: ['*.tfvars'] })).toEqual(['main.tf:2 Invalid index']);
  });

  describe('of a rule in a module', () => {
    const rule = (condition: string): string =>
      `variable "port" {\n  validation {\n    condition = ${condition}\n    error_message = "Too low."\n  }\n}\n`;
    const MODULES = {
      'm/main.tf': `${rule('var.port > 1024')}output "o" { value = { 2000 = 1, 8080 = 2 }[var.port] }\n`,
      'all/main.tf': rule('alltrue([for port in values(var.port) : port > 1024])'),
      'typed/main.tofu': 'variable "port" { type = number }\n',
    };
    const each = (ports: string): string =>
      `locals { ports = ${ports} }\nmodule "m" {\n  source = "../m"\n  for_each = local.ports\n  port = each.value\n}\n`;
    const whole = (ports: string): string =>
      `locals { ports = ${ports} }\nmodule "m" {\n  source = "../all"\n  port = local.ports\n}\n`;
    const call = (name: string, port: string, source = 'm'): string =>
      `module "${name}" {\n  source = "../${source}"\n  port = ${port}\n}\n`;
    const RULE = 'app/main.tf:5 Invalid value for variable';

    it.each([
      ['one more instance breaks it', each('{ a = 22, b = 8080 }'), each('{ a = 22, b = 80 }'), [RULE]],
      ['another instance breaks it instead', each('{ a = 22, b = 8080 }'), each('{ a = 2000, b = 80 }'), [RULE]],
      ['another value breaks it', each('{ a = 22 }'), each('{ a = 23 }'), [RULE]],
      ['a sound instance is added', each('{ a = 22 }'), each('{ a = 22, b = 8080 }'), []],
      ['one of two is mended', each('{ a = 3000, b = 4000 }'), each('{ a = 2000, b = 4000 }'), []],
      [
        'another element breaks it instead',
        whole('{ a = 22, b = 8080 }'),
        whole('{ a = 2000, b = 80 }'),
        ['app/main.tf:4 Invalid value for variable'],
      ],
      [
        'a new call fails on the same line',
        call('a', '3000'),
        call('a', '3000') + call('b', '3000'),
        ['m/main.tf:7 Invalid index'],
      ],
    ])('tells old from new when %s', async (_, before, after, want) => {
      const project = Project.committed({ ...MODULES, 'app/main.tf': before });
      project.commit({ 'app/main.tf': after });
      expect(await newFindings(project, { paths: ['app'] })).toEqual(want);
    });

    it('counts a new call whose argument is refused on the line of the declaration', async () => {
      const secret = { 'typed/main.tofu': 'variable "port" {\n  type = number\n  sensitive = true\n}\n' };
      const project = Project.committed({ ...secret, 'app/main.tofu': call('a', '[]', 'typed') });
      project.commit({ 'app/main.tofu': call('a', '[]', 'typed') + call('b', '[]', 'typed') });
      expect(await newFindings(project, { paths: ['app'] })).toEqual([
        'typed/main.tofu:1 Invalid value for input variable',
      ]);
    });

    it('counts an instance that breaks it in one more deployment', async () => {
      const project = Project.committed({
        ...MODULES,
        'app/main.tf': `variable "ports" {}\n${each('var.ports')}`,
        'app/dev.tfvars': 'ports = { a = 22, b = 8080 }',
        'app/prod.tfvars': 'ports = { a = 8080, b = 22 }',
      });
      project.commit({ 'app/prod.tfvars': 'ports = { a = 22, b = 22 }' });
      const options = { paths: ['app'], varFiles: ['*.tfvars'] };
      expect(await newFindings(project, options)).toEqual(['app/main.tf:6 Invalid value for variable']);
    });
  });

  it('excuses an old mistake in a variable file that no root reads, and not a new one', async () => {
    const project = Project.committed({ 'app/main.tf': '', 'notes/old.tfvars': 'a = = 1' });
    project.commit({ 'notes/new.tfvars': 'b = [' });
    expect((await newFindings(project)).map((line) => line.split(':')[0])).toEqual(['notes/new.tfvars']);
  });

  it('follows a deployment that is declared in .tfwalk.hcl and gets another name', async () => {
    const declared = (name: string): string =>
      `roots "app" {\n  deployment {\n    name = "${name}"\n    var_files = ["a.tfvars"]\n  }\n}\n`;
    const project = Project.committed({
      '.tfwalk.hcl': declared('live'),
      'app/main.tf': 'variable "n" { type = number }\noutput "o" { value = ["a"][var.n] }\n',
      'app/a.tfvars': 'n = 1',
    });
    project.commit({ '.tfwalk.hcl': declared('prod') });
    expect(await newFindings(project)).toEqual([]);
  });

  it('tells an old mistake of a Terragrunt unit from the same in another unit', async () => {
    const unit = (n: number): string => `terraform { source = "../../module" }\ninputs = { n = ${n} }\n`;
    const project = Project.committed({
      'module/main.tf': 'variable "n" { type = number }\noutput "o" { value = ["a"][var.n] }\n',
      'live/dev/terragrunt.hcl': unit(1),
      'live/prod/terragrunt.hcl': unit(0),
    });
    project.commit({ 'live/dev/terragrunt.hcl': `# moved\n${unit(1)}` });
    expect(await newFindings(project)).toEqual([]);
    project.commit({ 'live/prod/terragrunt.hcl': unit(1) });
    const report = await project.validate({ recursive: true, baseline: 'HEAD~1' });
    const fresh = report.roots.filter(({ findings }) => findings.some(({ inBaseline }) => !inBaseline));
    expect(fresh.map(({ root }) => root)).toEqual(['live/prod']);
  });

  it('takes the files that git ignores to have been there', async () => {
    const project = Project.committed({ '.gitignore': '*.tfvars', 'main.tf': 'variable "n" { type = number }' });
    project.commit({ 'terraform.tfvars': 'n = "many"', 'more.tf': '' });
    expect(await newFindings(project)).toEqual([]);
  });

  it('works in a shallow clone, and leaves the checkout as it was', async () => {
    const origin = Project.committed({ 'main.tf': BROKEN });
    const base = origin.git('rev-parse', 'HEAD');
    origin.commit({ 'main.tf': `\n${BROKEN}`, 'new.tf': 'locals { a = var.other }' });
    const clone = origin.clone('--depth=1');
    const state = (): string[] => [
      clone.git('status', '--short', '--ignored'),
      clone.git('worktree', 'list'),
      clone.git('ls-files', '-s'),
    ];
    const before = state();
    expect(await newFindings(clone, { baseline: base })).toEqual([`new.tf:1 ${UNDECLARED}`]);
    expect(state()).toEqual(before);
  });

  it('excuses nothing when the ref is unknown', async () => {
    const report = await Project.committed({ 'main.tf': BROKEN }).validate({ baseline: 'mian' });
    expect(report).toMatchObject({ failureReason: 'validate-failed', notes: [expect.stringContaining('"mian"')] });
  });

  it.each([true, false])(
    'starts a plugin in the checkout only if that is allowed: %s',
    async (allowCheckoutPlugins) => {
      const plugin = `mirror/registry.terraform.io/hashicorp/planted/1.0.0/${PLATFORM}/terraform-provider-planted`;
      const project = Project.committed({ 'main.tf': `resource "planted_thing" "a" {}\n${BROKEN}` });
      project.commit({
        [plugin]: `#!/bin/sh\n: > '${project.path('../started')}'\n`,
        '../home/cli.tfrc': `provider_installation {\n  filesystem_mirror { path = "${project.path('mirror')}" }\n}\n`,
      });
      chmodSync(project.path(plugin), 0o755);
      // So that it can leave its mark.
      project.environment.TFWALK_SANDBOX = 'off';
      await project.validate({ baseline: 'HEAD~1', allowCheckoutPlugins, allowedProviders: ['hashicorp/planted'] });
      expect(existsSync(project.path('../started'))).toBe(allowCheckoutPlugins);
    },
  );

  it('never excuses a provider of which no version fits, since its resources go unchecked', async () => {
    const required = 'terraform {\n  required_providers {\n    planted = { version = "2.0.0" }\n  }\n}\n';
    const plugin = `../mirror/registry.terraform.io/hashicorp/planted/1.0.0/${PLATFORM}/terraform-provider-planted`;
    const project = Project.committed({ 'main.tf': required, [plugin]: '' });
    project.commit({ 'new.tf': 'resource "planted_thing" "a" { wrong = true }' });
    expect(await newFindings(project)).toEqual(['main.tf:3 Failed to query available provider packages']);
  });

  it('never excuses a dependency that could not be had', async () => {
    const project = Project.committed({ 'main.tf': 'resource "nowhere_thing" "a" {}' });
    expect(await project.validate({ baseline: 'HEAD' })).toMatchObject({ failureReason: 'incomplete', errorCount: 1 });
  });
});
