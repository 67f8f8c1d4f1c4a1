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
      await project.validate({ baseline: 'HEAD~1', allowCheckoutPlugins, allowedProviders: ['hashicorp/planted'] });
      expect(existsSync(project.path('../started'))).toBe(allowCheckoutPlugins);
    },
  );

  it('never excuses a dependency that could not be had', async () => {
    const project = Project.committed({ 'main.tf': 'resource "nowhere_thing" "a" {}' });
    expect(await project.validate({ baseline: 'HEAD' })).toMatchObject({ failureReason: 'incomplete', errorCount: 1 });
  });
});
