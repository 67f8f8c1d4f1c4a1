import { describe, expect, it } from 'vitest';
import type { RunReport } from '../../src/findings/index.js';
import { findingsOf, Project } from '../support/project.js';

const RESOURCE = 'resource "terraform_data" "a" {}\n';
const BROKEN = 'output "o" { value = var.nope }\n';
const call = (source: string): string => `module "m" {\n  source = "${source}"\n}\n`;
const SINCE_HEAD = { recursive: true, changedSince: 'HEAD', compare: 'HEAD' };
const SINCE_PARENT = { recursive: true, changedSince: 'HEAD~1', compare: 'HEAD~1' };

function notChecked({ roots }: RunReport): string[] {
  return roots.flatMap(({ unchecked }) => unchecked.map(({ what, reason }) => `${what}: ${reason}`));
}

describe('--staged', () => {
  const staged = async (project: Project): Promise<string[]> =>
    project.brief(findingsOf(await project.validate({ recursive: true, staged: true })));

  it('fails on a broken file in the index that is mended on disk, and passes the other way round', async () => {
    const project = Project.committed({ 'main.tf': '' });
    project.write({ 'main.tf': BROKEN });
    project.git('add', '.');
    project.write({ 'main.tf': RESOURCE });
    expect(await staged(project)).toEqual(['main.tf:1 Reference to undeclared input variable']);
    project.git('add', '.');
    project.write({ 'main.tf': BROKEN });
    expect(await staged(project)).toEqual([]);
  });

  it('misses a file that was not added, and has one that is deleted only on disk', async () => {
    const project = Project.committed({ 'gone.tf': 'locals { a = 1 }\n' });
    project.write({ 'main.tf': `${BROKEN}output "a" { value = local.a }\n` });
    project.git('add', '.');
    project.write({ 'variables.tf': 'variable "nope" {}\n', 'gone.tf': null });
    expect(await staged(project)).toEqual(['main.tf:1 Reference to undeclared input variable']);
  });

  it('checks the first commit of a repository', async () => {
    const project = new Project({ 'main.tf': BROKEN });
    project.git('init', '--quiet');
    project.git('add', '.');
    project.write({ 'main.tf': '' });
    expect(await staged(project)).toEqual(['main.tf:1 Reference to undeclared input variable']);
  });

  it('compares the index with the base', async () => {
    const project = Project.committed({ 'main.tf': RESOURCE });
    project.write({ 'main.tf': 'locals {}\n' });
    project.git('add', '.');
    project.write({ 'main.tf': RESOURCE });
    const { roots } = await project.validate({ staged: true, compare: 'HEAD' });
    expect(roots[0]?.changes?.map(({ action }) => action)).toEqual(['destroy']);
  });

  it('with --fix, mends the disk and fails until that is staged', async () => {
    const project = Project.committed({ 'main.tf': '' });
    project.write({ 'main.tf': 'locals {\n  a=1\n}\n' });
    project.git('add', '.');
    const options = { staged: true, fix: true, checks: ['format'] } as const;
    expect(findingsOf(await project.validate(options)).map(({ code }) => code)).toEqual(['format']);
    expect(project.read('main.tf')).toBe('locals {\n  a = 1\n}\n');
    project.git('add', '.');
    expect(findingsOf(await project.validate(options))).toEqual([]);
  });
});

describe('a sparse checkout', () => {
  const FILES = {
    'app/main.tf': RESOURCE,
    'app/more.tf': '',
    'web/main.tf': `${call('../lib')}output "o" { value = file("../data/a.txt") }\n`,
    'lib/main.tf': '',
    'data/a.txt': '',
    'other/main.tf': '',
  };

  it.each([{ 'app/main.tf': BROKEN }, { 'app/more.tf': null }, { 'app/files/a.txt': '' }])(
    'names a changed root that it lacks, and predicts nothing of it: %o',
    async (change) => {
      const project = Project.committed(FILES);
      project.commit(change);
      project.git('sparse-checkout', 'set', 'other');
      const report = await project.validate(SINCE_PARENT);
      expect(notChecked(report)).toEqual(['app: It lies outside the sparse checkout.']);
      expect([report.noLongerManaged, report.notPredicted?.map(({ root }) => root)]).toEqual([[], ['app']]);
    },
  );

  it('still tells of a root that the change deletes', async () => {
    const project = Project.committed(FILES);
    project.commit({ app: null });
    project.git('sparse-checkout', 'set', 'other');
    const { noLongerManaged, notPredicted } = await project.validate(SINCE_PARENT);
    expect([noLongerManaged?.map(({ root }) => root), notPredicted]).toEqual([['app'], []]);
  });

  it('is named as the cause where a module or a file is not there, until they are', async () => {
    const project = Project.committed(FILES);
    project.git('sparse-checkout', 'set', 'web');
    const report = await project.validate({ paths: ['web'] });
    expect([report.failureReason, findingsOf(report), notChecked(report)]).toEqual([
      'incomplete',
      [],
      [
        'module.m: it lies outside the sparse checkout',
        'A file that this expression reads: It lies outside the sparse checkout.',
      ],
    ]);
    await expect(project.validate({ paths: ['app'] })).rejects.toThrow('lies outside the sparse checkout');
    project.git('sparse-checkout', 'disable');
    expect(notChecked(await project.validate({ paths: ['web'] }))).toEqual([]);
  });
});

describe('a submodule', () => {
  it.each(['../vendor/net', '../vendor/net/inner'])('that was not fetched leaves %s unchecked', async (source) => {
    const library = Project.committed({ 'main.tf': 'variable "a" {}\n', 'inner/main.tf': 'variable "a" {}\n' });
    const origin = Project.committed({ 'app/main.tf': call(source) });
    origin.git('submodule', '--quiet', 'add', `file://${library.directory}`, 'vendor/net');
    origin.commit();
    const clone = origin.clone();
    const report = await clone.validate({ paths: ['app'], compare: 'HEAD~1' });
    expect([report.failureReason, findingsOf(report), report.notPredicted?.map(({ root }) => root)]).toEqual([
      'incomplete',
      [],
      ['app'],
    ]);
    expect(notChecked(report)).toContain('module.m: it lies in a git submodule that was not fetched');
    clone.git('submodule', '--quiet', 'update', '--init');
    expect(clone.brief(findingsOf(await clone.validate({ paths: ['app'] })))).toEqual([
      'app/main.tf:1 Missing required argument',
    ]);
  });
});

describe('a path with nothing to check', () => {
  it.each([['.'], ['app'], ['a*']])('is no mistake when the change deletes its last root: %s', async (path) => {
    const project = Project.committed({ 'app/main.tf': RESOURCE, 'README.md': '' });
    project.write({ app: null });
    const { failureReason, noLongerManaged } = await project.validate({ ...SINCE_HEAD, paths: [path] });
    expect([failureReason, noLongerManaged?.map(({ root }) => root)]).toEqual([undefined, ['app']]);
  });

  it('is one when the base had nothing there either', async () => {
    const project = Project.committed({ 'app/main.tf': RESOURCE });
    project.write({ app: null });
    await expect(project.validate({ ...SINCE_HEAD, paths: ['app', 'ap'] })).rejects.toThrow('"ap" does not exist');
  });
});

describe('what the change deletes and has git ignore', () => {
  it.each([
    { deleted: 'lib', rule: 'lib/', want: 'app/main.tf:2 Unreadable module directory' },
    { deleted: 'app/a.json', rule: '*.json', want: 'app/main.tf:4 Invalid function argument' },
    { deleted: 'app/locals.tf', rule: 'locals.tf', want: 'app/main.tf:5 Reference to undeclared local value' },
  ])('is not taken for generated: $deleted', async ({ deleted, rule, want }) => {
    const project = Project.committed({
      'app/main.tf': `${call('../lib')}output "a" { value = file("a.json") }\noutput "b" { value = local.b }\n`,
      'app/a.json': '',
      'app/locals.tf': 'locals { b = 1 }\n',
      'lib/variables.tf': '',
    });
    project.write({ [deleted]: null, '.gitignore': rule });
    expect(project.brief(findingsOf(await project.validate(SINCE_HEAD)))).toEqual([want]);
  });
});
