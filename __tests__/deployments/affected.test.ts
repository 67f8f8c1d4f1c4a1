import { describe, expect, it } from 'vitest';
import type { RunReport } from '../../src/findings/index.js';
import { findingsOf, Project, rootsOf, type Files } from '../support/project.js';
import { notChecked, rootWith, sets } from './layouts.js';

const call = (source: string): string => `module "m" {\n  source = "${source}"\n}\n`;
const reading = (expression: string): string => `variable "name" {}\nlocals {\n  text = ${expression}\n}\n`;

const MONOREPO = {
  'README.md': '',
  'envs/dev/main.tf': call('../../modules/app'),
  'envs/prod/main.tf.json': '{"module": {"m": {"source": "../../modules/net"}}}',
  'envs/tools/main.tf': reading('file("${path.module}/../../policies/admin.json")'),
  'envs/tools/tests/main.tftest.hcl': `run "r" {\n  module {\n    source = "../../modules/fixture"\n  }\n}\n`,
  'modules/app/main.tf': call('../net'),
  'modules/net/main.tf': 'output "id" { value = 1 }\n',
  'modules/net/examples/basic/main.tf': '',
  'modules/fixture/main.tf': '',
  'policies/admin.json': '{}',
  'vars/dev.tfvars': '',
};

async function affectedBy(change: Files, files: Files = MONOREPO): Promise<string[]> {
  const project = Project.committed(files);
  project.commit(change);
  return rootsOf(await project.validate({ paths: ['envs'], recursive: true, changedSince: 'HEAD~1', offline: true }));
}

const [DEV, PROD, TOOLS] = ['envs/dev', 'envs/prod', 'envs/tools'];

describe('the roots that a change affects', () => {
  it.each<{ name: string; change: Files; want: string[] }>([
    { name: 'nothing of theirs', change: { 'README.md': 'x', 'policies/other.json': '' }, want: [] },
    { name: 'their own folder', change: { 'envs/dev/more.tf': '' }, want: [DEV] },
    { name: 'a module', change: { 'modules/app/more.tf': '' }, want: [DEV] },
    { name: "a module's module", change: { 'modules/net/main.tf': '' }, want: [DEV, PROD] },
    { name: "a module's example", change: { 'modules/net/examples/basic/main.tf': '# x' }, want: [] },
    { name: "a module's template", change: { 'modules/app/templates/a.tftpl': '' }, want: [DEV] },
    { name: 'a deleted module', change: { 'modules/app': null }, want: [DEV] },
    {
      name: 'a renamed module',
      change: { 'modules/app': null, 'modules/service/main.tf': MONOREPO['modules/app/main.tf'] },
      want: [DEV],
    },
    { name: 'a file that a function reads', change: { 'policies/admin.json': null }, want: [TOOLS] },
    { name: 'a lock file', change: { 'envs/prod/.terraform.lock.hcl': '' }, want: [PROD] },
    { name: 'a variable file', change: { 'envs/dev/terraform.tfvars': '' }, want: [DEV] },
    { name: 'a test file', change: { 'envs/tools/tests/more.tftest.hcl': '' }, want: [TOOLS] },
    { name: 'a module that a test runs', change: { 'modules/fixture/main.tf': '# x' }, want: [TOOLS] },
    { name: 'a version file above them', change: { 'envs/.terraform-version': '1.9.8' }, want: [DEV, PROD, TOOLS] },
    {
      name: 'a version file elsewhere',
      change: { 'modules/fixture/x/.tool-versions': '', 'modules/fixture/x/a.tf': '' },
      want: [],
    },
    { name: 'a workflow', change: { '.github/workflows/check.yml': '' }, want: [DEV, PROD, TOOLS] },
  ])('are found for $name', async ({ change, want }) => {
    expect(await affectedBy(change)).toEqual(want);
  });

  it.each<{ main: string; changed: string; affected: boolean }>([
    { main: reading('file("../../data/a.txt")'), changed: 'data/a.txt', affected: true },
    { main: reading('file("../../data/a.txt")'), changed: 'data/b.txt', affected: false },
    { main: reading('fileset(path.module, "../../data/*.yaml")'), changed: 'data/new.yaml', affected: true },
    { main: reading('file(var.name)'), changed: 'data/a.txt', affected: true },
    { main: reading('file(var.name)'), changed: 'other/main.tf', affected: false },
    { main: reading('file("${path.module}/${var.name}.json")'), changed: 'data/a.json', affected: true },
    { main: reading('file("${path.module}/${var.name}.json")'), changed: 'README.md', affected: false },
    { main: reading('templatefile("../../data/outer.tftpl", {})'), changed: 'data/inner.txt', affected: true },
    { main: reading('"${path.root}/../../data/a.txt"'), changed: 'data/a.txt', affected: true },
    { main: `variable "name" {}\n${call('../${var.name}')}`, changed: 'other/main.tf', affected: true },
    { main: 'module "m" { source = ', changed: 'other/main.tf', affected: true },
  ])('take $changed as affecting: $affected, for $main', async ({ main, changed, affected }) => {
    const files = { 'envs/dev/main.tf': main, 'data/outer.tftpl': '${file("../../data/inner.txt")}' };
    expect(await affectedBy({ [changed]: '# new' }, files)).toEqual(affected ? [DEV] : []);
  });

  it.each<{ name: string; files: Files; affected: boolean }>([
    { name: 'nothing of theirs leads there', files: { 'a/more.tf': call('../m') }, affected: false },
    { name: 'their code leads up', files: { 'a/more.tf': 'locals { up = "../${var.name}" }' }, affected: true },
    { name: 'a value leads up', files: { 'a/prod.tfvars': 'name = "../b/x.json"' }, affected: true },
    { name: 'their data leads up', files: { 'a/settings.yaml': 'path: ../b/x.json' }, affected: true },
  ])("compute a path to another root's file only if it can lead there: $name", async ({ files, affected }) => {
    const project = new Project({
      'a/main.tf': reading('file(var.name)'),
      'b/main.tf': '',
      'b/x.json': '',
      'm/main.tf': '',
      ...files,
    });
    expect(rootsOf(await project.validate({ paths: ['a'], changedFiles: ['b/x.json'] }))).toEqual(
      affected ? ['a'] : [],
    );
  });

  it.each<{ name: string; files: Files }>([
    { name: 'their code', files: { 'a/main.tf': 'locals { code = "${path.module}/../src/${local.name}" }' } },
    { name: 'a value', files: { 'a/main.tf': 'variable "code" {}', 'a/terraform.tfvars': 'code = "../src/api"' } },
    { name: 'a unit', files: { 'a/terragrunt.hcl': 'inputs = { code = "${get_repo_root()}/src/api" }' } },
  ])('include those that could hand a downloaded module a folder that $name names', async ({ files }) => {
    const project = new Project({ ...files, 'src/api/main.py': '', 'docs/notes.txt': '' });
    const affected = async (changed: string): Promise<string[]> =>
      rootsOf(await project.validate({ paths: ['a'], changedFiles: [changed], offline: true }));
    expect([await affected('src/api/main.py'), await affected('docs/notes.txt')]).toEqual([['a'], []]);
  });

  it("include units for a pipeline's file only if it sets a variable, or did", async () => {
    const files = { 'envs/a/terragrunt.hcl': '', 'envs/a/main.tf': '', 'ci.yml': 'TF_VAR_a: 1', 'README.md': '' };
    const affected = [await affectedBy({ 'ci.yml': '' }, files), await affectedBy({ 'README.md': 'Text' }, files)];
    expect(affected).toEqual([['envs/a'], []]);
  });

  it('follow links to shared files and modules', async () => {
    const project = Project.committed({ 'a/main.tf': '', 'b/main.tf': call('./m'), 'common/x.tf': '', 'lib/y.tf': '' });
    project.link('a/x.tf', '../common/x.tf');
    project.link('b/m', '../lib');
    const affected = async (changed: string): Promise<string[]> =>
      rootsOf(await project.validate({ paths: ['a', 'b'], changedFiles: [changed] }));
    expect([await affected('common/x.tf'), await affected('lib/y.tf')]).toEqual([['a'], ['b']]);
  });

  it('include those whose variable files lie elsewhere', async () => {
    const project = Project.committed(MONOREPO);
    const options = { paths: [DEV], varFiles: ['../../vars/*.tfvars'] };
    expect(rootsOf(await project.validate({ ...options, changedFiles: ['vars/deleted.tfvars'] }))).toEqual([DEV]);
    expect(rootsOf(await project.validate({ ...options, changedFiles: ['vars/README.md'] }))).toEqual([]);
  });

  it('show an error that an uncommitted change causes in a caller that did not change', async () => {
    const project = Project.committed(MONOREPO);
    project.write({ 'modules/app/variables.tf': 'variable "size" {}' });
    const report = await project.validate({ paths: ['envs/*'], changedSince: 'HEAD' });
    expect(project.brief(findingsOf(report))).toEqual(['envs/dev/main.tf:1 Missing required argument']);
    expect(report.skippedRoots).toEqual([PROD, TOOLS]);
  });

  it('leave out what changed on the base branch meanwhile', async () => {
    const project = Project.committed(MONOREPO);
    project.git('branch', 'topic');
    project.commit({ 'envs/prod/more.tf': '' });
    project.git('checkout', 'topic');
    project.commit({ 'envs/dev/more.tf': '' });
    expect(rootsOf(await project.validate({ paths: ['envs/*'], changedSince: 'main' }))).toEqual([DEV]);
  });

  it('are all of them, with a note, when the ref is unknown', async () => {
    const report = await Project.committed(MONOREPO).validate({ paths: ['envs/*'], changedSince: 'mian' });
    expect(rootsOf(report)).toEqual([DEV, PROD, TOOLS]);
    expect(report.notes).toEqual([expect.stringContaining('"mian"')]);
  });
});

describe('a reader of "../config/${name}.yaml"', () => {
  const READER = { 'a/main.tf': reading('file("../config/${var.name}.yaml")'), 'b/main.tf': '' };
  const affected = async (project: Project): Promise<string[]> =>
    rootsOf(await project.validate({ paths: ['a', 'b'], changedSince: 'HEAD' }));

  it('is affected when config is a submodule that moves', async () => {
    const [project, config] = [Project.committed(READER), Project.committed({ 'dev.yaml': 'a: 1' })];
    project.git('submodule', '--quiet', 'add', `file://${config.directory}`, 'config');
    project.commit();
    config.commit({ 'dev.yaml': 'a: 2' });
    project.git('submodule', '--quiet', 'update', '--remote');
    expect(await affected(project)).toEqual(['a']);
  });

  it('is affected when config is a link that is pointed elsewhere', async () => {
    const project = Project.committed({ ...READER, 'v1/dev.yaml': '', 'v2/dev.yaml': '' });
    project.link('config', 'v1');
    project.commit();
    project.write({ config: null });
    project.link('config', 'v2');
    expect(await affected(project)).toEqual(['a']);
  });

  it('is affected when the file links to one with another extension', async () => {
    const project = Project.committed({ ...READER, 'data/dev.txt': '' });
    project.link('config/dev.yaml', '../data/dev.txt');
    project.commit();
    project.write({ 'data/dev.txt': 'a: 2' });
    expect(await affected(project)).toEqual(['a']);
  });
});

describe('the deployments that a change affects', () => {
  const FILES = {
    '.tfwalk.hcl': 'roots "c" {\n  deployment {\n    for_each = jsondecode(file("../tenants.json"))\n  }\n}\n',
    'tenants.json': '["t1"]',
    'a/main.tf': rootWith('stage', 'size?'),
    'a/envs/common.tfvars': sets('size'),
    'a/envs/dev.tfvars': sets('stage'),
    'a/envs/prod.tfvars': sets('stage'),
    'b/main.tf': rootWith('zone'),
    'c/main.tf': '',
    'zones/eu.tfvars': sets('zone'),
    'zones/us.tfvars': sets('zone'),
  };
  const checked = ({ roots }: RunReport): string[] =>
    roots.flatMap(({ root, deployments }) => deployments.map(({ name }) => `${root} ${name}`));

  it.each([
    { changed: 'a/envs/prod.tfvars', want: ['a prod'] },
    { changed: 'a/envs/common.tfvars', want: ['a dev', 'a prod'] },
    { changed: 'a/envs/deleted.tfvars', want: ['a dev', 'a prod'] },
    { changed: 'a/main.tf', want: ['a dev', 'a prod'] },
    { changed: 'zones/us.tfvars', want: ['b us'] },
    { changed: 'tenants.json', want: ['c t1'] },
    { changed: '.tfwalk.hcl', want: ['a dev', 'a prod', 'b eu', 'b us', 'c t1'] },
  ])('are $want for $changed', async ({ changed, want }) => {
    const report = await new Project(FILES).validate({ recursive: true, changedFiles: [changed] });
    expect([checked(report), notChecked(report)]).toEqual([want, []]);
  });

  it('are those of the staged files for the hook, and all when nothing is staged', async () => {
    const project = Project.committed(FILES);
    expect(checked(await project.validate({ recursive: true, staged: true }))).toHaveLength(5);
    project.write({ 'a/envs/dev.tfvars': 'stage = 1', 'c/main.tf': '# not staged' });
    project.git('add', 'a');
    expect(checked(await project.validate({ recursive: true, staged: true }))).toEqual(['a dev']);
  });
});

describe('a working directory that is reached through a link', () => {
  it.each<{ name: string; change: Files; want: { roots: string[]; codes: string[] } }>([
    {
      name: 'to the configuration file',
      change: { '.tfwalk.hcl': '# More.\n' },
      want: { roots: ['a', 'b'], codes: [] },
    },
    {
      name: 'that hides a root',
      change: { '.tfwalk.hcl': 'exclude = ["b"]\n' },
      want: { roots: ['a', '.'], codes: ['check-switched-off'] },
    },
    {
      name: 'to a file that nothing reads',
      change: { 'b/spare.tfvars': 'a = ' },
      want: { roots: ['.'], codes: ['syntax-error'] },
    },
  ])('sees a change $name', async ({ change, want }) => {
    const project = Project.committed({ '.tfwalk.hcl': '', 'a/main.tf': rootWith(), 'b/main.tf': rootWith() });
    project.link('../link', project.directory);
    project.write(change);
    for (const workingDirectory of [project.directory, project.path('../link')]) {
      const report = await project.validate({ workingDirectory, recursive: true, changedSince: 'main' });
      expect({ roots: rootsOf(report), codes: findingsOf(report).map(({ code }) => code) }).toEqual(want);
    }
  });
});
