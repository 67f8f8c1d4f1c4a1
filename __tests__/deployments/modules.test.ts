import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { spread } from '../../src/commands/shards.js';
import type { RunReport } from '../../src/findings/index.js';
import { findingsOf, Project, rootsOf, type Files } from '../support/project.js';
import { BACKEND, call, found, notChecked, rootWith } from './layouts.js';

const SECRET_OUTPUT = 'variable "key" {\n  sensitive = true\n  default   = "k"\n}\noutput "key" { value = var.key }\n';
const BROKEN = 'output "a" { value = local.missing }\n';
/** Only a plan finds it. */
const BAD_INDEX = 'module "inner" { source = "./inner" }\noutput "a" { value = module.inner.none[0] }\n';
const INNER = 'output "none" { value = [] }\n';

function roles({ roots }: RunReport): string[] {
  return roots.map(
    ({ root, role, checkedThrough }) => `${root} ${role}${checkedThrough ? ` < ${checkedThrough.join()}` : ''}`,
  );
}

describe('in a search', () => {
  it.each<{ name: string; files: Files; want: string[]; findings?: string[] }>([
    {
      name: 'a called folder is checked once, through its callers',
      files: { 'a/main.tf': call('../m'), 'm/main.tf': SECRET_OUTPUT + call('./n'), 'm/n/main.tf': BROKEN },
      want: ['a root', 'm module < a', 'm/n module < a'],
      findings: ['error m/n/main.tf:1 undeclared-local'],
    },
    {
      name: "it reads files from its caller's folder",
      files: { 'a/main.tf': call('../m'), 'a/x.txt': '', 'm/main.tf': 'output "a" { value = file("x.txt") }' },
      want: ['a root', 'm module < a'],
    },
    {
      name: 'a called folder with values of its own is a root too',
      files: { 'a/main.tf': call('../m'), 'm/main.tf': SECRET_OUTPUT, 'm/terraform.tfvars': '' },
      want: ['a root', 'm root'],
      findings: ['error m/main.tf:5 sensitive-output'],
    },
    {
      name: 'an uncalled module may have a sensitive output, and a root may not',
      files: { 'modules/m/main.tf': SECRET_OUTPUT, 'live/main.tf': SECRET_OUTPUT + BACKEND },
      want: ['live root', 'modules/m module'],
      findings: ['error live/main.tf:5 sensitive-output'],
    },
    {
      name: 'a module with no instance is planned alone',
      files: { 'a/main.tf': call('../m', '  count = 0\n'), 'm/main.tf': BAD_INDEX, 'm/inner/main.tf': INNER },
      want: ['a root', 'm module < a', 'm/inner module < a'],
      findings: ['error m/main.tf:2 invalid-index'],
    },
    {
      name: 'a module whose caller does not load it is checked alone',
      files: { 'a/main.tf': 'module "m" {\n  source = "../m"\n  x = \n}\n', 'm/main.tf': rootWith('x') + BROKEN },
      want: ['a root', 'm module'],
      findings: ['error a/main.tf:3 syntax-error', 'error m/main.tf:3 undeclared-local'],
    },
    {
      name: "a called module's tests are checked",
      files: {
        'a/main.tf': call('../m'),
        'm/main.tf': BROKEN,
        'm/tests/a.tftest.hcl': 'run "r" {\n  comand = plan\n}\n',
      },
      want: ['a root', 'm module < a'],
      findings: ['error m/main.tf:1 undeclared-local', 'error m/tests/a.tftest.hcl:2 unsupported-argument'],
    },
  ])('$name', async ({ files, want, findings = [] }) => {
    const project = new Project(files);
    const report = await project.validate({ recursive: true });
    expect([roles(report), found(project, report)]).toEqual([want, findings]);
  });

  it('modules that only call each other are still checked', async () => {
    const report = await new Project({ 'a/main.tf': call('../b'), 'b/main.tf': call('../a') }).validate({
      recursive: true,
    });
    expect([roles(report), report.failureReason]).toEqual([['a root', 'b module < a'], 'validate-failed']);
  });

  it('a module whose callers are excluded is checked alone', async () => {
    const project = new Project({ 'a/main.tf': call('../m'), 'm/main.tf': SECRET_OUTPUT + BROKEN });
    const report = await project.validate({ recursive: true, exclude: ['a'] });
    expect([roles(report), found(project, report)]).toEqual([['m module'], ['error m/main.tf:6 undeclared-local']]);
  });

  it('a folder whose files are all linked into roots is checked through those', async () => {
    const project = new Project({ 'a/main.tf': 'locals { missing = 1 }', 'common/outputs.tf': BROKEN });
    project.link('a/outputs.tf', '../common/outputs.tf');
    const report = await project.validate({ recursive: true });
    expect([roles(report), found(project, report)]).toEqual([['a root', 'common module < a'], []]);
  });

  it('so is a parent that lends all but its provider settings', async () => {
    const project = new Project({
      'vpc/a/main.tf': 'locals { missing = 1 }',
      'vpc/outputs.tf': BROKEN,
      'vpc/versions.tf': 'terraform {}',
    });
    project.link('vpc/a/outputs.tf', '../outputs.tf');
    const report = await project.validate({ recursive: true });
    expect([roles(report), found(project, report)]).toEqual([['vpc module < vpc/a', 'vpc/a root'], []]);
  });

  it('a changed module is checked through its callers', async () => {
    const project = new Project({ 'a/main.tf': call('../m'), 'b/main.tf': '', 'm/main.tf': BROKEN });
    const report = await project.validate({ recursive: true, changedFiles: ['m/main.tf'] });
    expect([roles(report), found(project, report)]).toEqual([
      ['a root', 'm module < a'],
      ['error m/main.tf:1 undeclared-local'],
    ]);
  });
});

it('takes a path that is named as a root, though another calls it', async () => {
  const project = new Project({ 'a/main.tf': call('../modules/m'), 'modules/m/main.tf': SECRET_OUTPUT });
  const report = await project.validate({ paths: ['a', 'modules/m'] });
  expect(found(project, report)).toEqual(['error modules/m/main.tf:5 sensitive-output']);
});

describe('a folder that is not whole', () => {
  const ABSENT = 'output "a" { value = var.made }\n';

  it('has what a template declares left unchecked, and the rest checked', async () => {
    const project = new Project({ 'main.tf': `${ABSENT}output "b" { value = upper() }`, 'vars.tf.jinja': '{{ x }}' });
    const report = await project.validate();
    expect([found(project, report), notChecked(report)]).toEqual([
      ['error main.tf:2 invalid-function-argument'],
      ['vars.tf'],
    ]);
  });

  it.each<{ name: string; files: Files }>([
    { name: 'has been rendered', files: { 'vars.tf': '' } },
    { name: 'the code renders itself', files: { 'more.tf': 'locals { a = file("vars.tf.tpl") }' } },
  ])('is not excused by a template that $name', async ({ files }) => {
    const project = new Project({ 'main.tf': ABSENT, 'vars.tf.tpl': '', ...files });
    expect(found(project, await project.validate())).toEqual(['error main.tf:1 undeclared-variable']);
  });

  it.each([
    { ignored: 'made/', want: [[], ['vars.tf']] },
    { ignored: 'other/', want: [['error vars.tf:1 unreadable-file'], []] },
  ])('may link to an absent file only if git ignores it: $ignored', async ({ ignored, want }) => {
    const project = Project.committed({ 'main.tf': ABSENT, '.gitignore': ignored });
    project.link('vars.tf', 'made/vars.tf');
    const report = await project.validate();
    expect([found(project, report), notChecked(report)]).toEqual(want);
  });

  it.each([
    { ignored: 'vendor/', want: [[], ['common.auto.tfvars', 'module.m']] },
    {
      ignored: 'other/',
      want: [['error common.auto.tfvars:1 unreadable-file', 'error main.tf:2 invalid-module-source'], []],
    },
  ])('may lack a module or a linked variable file only if git ignores it: $ignored', async ({ ignored, want }) => {
    const project = Project.committed({ 'main.tf': call('./vendor'), '.gitignore': ignored });
    project.link('common.auto.tfvars', 'vendor/common.tfvars');
    const report = await project.validate();
    expect([found(project, report), notChecked(report)]).toEqual(want);
  });

  it('is excluded without the roots below it, by the pattern that its error names', async () => {
    const project = new Project({ 'vpc/outputs.tf': ABSENT, 'vpc/prod/main.tf': '' });
    const [finding] = findingsOf(await project.validate({ recursive: true }));
    project.write({ '.tfwalk.hcl': `exclude = [${/add (.*) to "exclude"/.exec(finding?.detail ?? '')?.[1]}]` });
    const report = await project.validate({ recursive: true });
    expect([rootsOf(report), found(project, report)]).toEqual([['vpc/prod'], []]);
  });

  it('is told how to exclude itself, if nothing shows that it is more than a fragment', async () => {
    const project = new Project({ 'docs/main.tf': ABSENT, 'live/main.tf': `terraform {}\n${ABSENT}` });
    const hints = findingsOf(await project.validate({ recursive: true })).map(
      ({ detail }) => /add .* to "exclude"/.exec(detail)?.[0],
    );
    expect(hints).toEqual(['add "docs" to "exclude"', undefined]);
  });
});

describe('shards', () => {
  it('give each folder to one job, and keep a module with a caller', async () => {
    const files = Object.fromEntries(
      ['a', 'b', 'c', 'd'].flatMap((name) => [
        [`${name}/main.tf`, call(`../m${name}`)],
        [`m${name}/main.tf`, BROKEN],
      ]),
    );
    const project = new Project(files);
    const [first, second] = await Promise.all(
      ['1/2', '2/2'].map((shard) => project.validate({ recursive: true, shard })),
    );
    expect([first?.skippedRoots, second?.skippedRoots]).toEqual(
      [second, first].map((report) => report && rootsOf(report)),
    );
    expect([first, second].map((report) => [report?.roots.length, report?.errorCount])).toEqual([
      [4, 2],
      [4, 2],
    ]);
  });

  it('leave a root with many deployments a job of its own', async () => {
    const tenants = Array.from({ length: 12 }, (_, at) => [`big/t${at}.tfvars`, 'a = 1'] as const);
    const main = `${rootWith('a')}# ${'x'.repeat(10_000)}\n`;
    const project = new Project({
      ...Object.fromEntries(tenants),
      'big/main.tf': main,
      'x/main.tf': main,
      'y/main.tf': main,
      'z/main.tf': main,
    });
    const shares = await Promise.all(['1/2', '2/2'].map((shard) => project.validate({ recursive: true, shard })));
    expect(shares.map(rootsOf).sort()).toEqual([['big'], ['x', 'y', 'z']]);
  });

  it('are even to within the dearest root, in whatever order the roots come', () => {
    const costs = fc.dictionary(fc.string(), fc.integer({ min: 1, max: 1000 }), { maxKeys: 60 });
    const property = fc.property(costs, fc.integer({ min: 1, max: 9 }), (byName, count) => {
      const entries = Object.entries(byName);
      const shards = spread(new Map(entries), count);
      const sum = (some: typeof entries): number => some.reduce((total, [, cost]) => total + cost, 0);
      const loads = Array.from({ length: count }, (_, index) =>
        sum(entries.filter(([name]) => shards.get(name) === index)),
      );
      const even = sum(entries) / count;
      expect(Math.max(...loads)).toBeLessThanOrEqual(
        Math.max(1.05 * even, even + Math.max(0, ...Object.values(byName))),
      );
      expect(spread(new Map(entries.toReversed()), count)).toEqual(shards);
    });
    fc.assert(property, { seed: 5 });
  });

  it('move few roots when one is added', () => {
    const costs = Array.from({ length: 200 }, (_, at) => [`envs/${at}`, 100 + (at % 7)] as const);
    const [before, after] = [spread(new Map(costs), 4), spread(new Map([['new', 103], ...costs]), 4)];
    expect(costs.filter(([name]) => before.get(name) !== after.get(name)).length).toBeLessThanOrEqual(5);
  });
});
