import { chmodSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { UsageError, type Options } from '../../src/options/index.js';
import { Project, rootsOf } from '../support/project.js';
import { notChecked } from './layouts.js';

const MONOREPO = {
  '.gitignore': 'build/\nscratch.tf\n',
  'README.md': '',
  'envs/dev/main.tf': '',
  'envs/prod/main.tf.json': '{}',
  'envs/prod/.terraform/modules/x/main.tf': '',
  'envs/notes/scratch.tf': '',
  'modules/net é [old]/main.tofu': '',
  'modules/vpc/main.tf': '',
  'modules/vpc/examples/basic/main.tf': '',
  'build/generated/main.tf': '',
  '.hidden/main.tf': '',
};

describe('finding roots', () => {
  it.each<{ name: string; options: Options; want: string[] }>([
    {
      name: 'all below the working directory, but not hidden or ignored ones',
      options: { recursive: true },
      want: ['envs/dev', 'envs/prod', 'modules/net é [old]', 'modules/vpc', 'modules/vpc/examples/basic'],
    },
    { name: 'a path as it is given, once', options: { paths: ['./envs/dev/', 'envs/dev'] }, want: ['./envs/dev/'] },
    { name: 'a glob', options: { paths: ['envs/*'] }, want: ['envs/dev', 'envs/prod'] },
    { name: 'a deep glob', options: { paths: ['**/examples/*'] }, want: ['modules/vpc/examples/basic'] },
    {
      name: 'a name that looks like a glob',
      options: { paths: ['modules/net é [old]'] },
      want: ['modules/net é [old]'],
    },
    { name: "a file's folder", options: { paths: ['envs/dev/main.tf'] }, want: ['envs/dev'] },
    {
      name: 'an ignored folder that is named',
      options: { paths: ['build'], recursive: true },
      want: ['build/generated'],
    },
    {
      name: 'all but the excluded',
      options: { recursive: true, exclude: ['**/examples', './envs/dev/', 'modules/net*/**'] },
      want: ['envs/prod', 'modules/vpc'],
    },
  ])('takes $name', async ({ options, want }) => {
    expect(rootsOf(await Project.committed(MONOREPO).validate(options))).toEqual(want);
  });

  it.each<{ options: Options; message: string }>([
    { options: { paths: ['envs/dev', 'envs/prdo'] }, message: '"envs/prdo" does not exist' },
    { options: {}, message: 'add --recursive' },
    { options: { paths: ['stacks/*'] }, message: 'no .tf, .tf.json or .tofu files in "stacks/*"' },
    { options: { paths: ['README.md'] }, message: 'neither a folder nor a configuration file' },
    { options: { recursive: true, exclude: ['**'] }, message: 'would exclude every root' },
    { options: { recursive: true, varFiles: ['prdo.tfvars'] }, message: 'No variable file matches "prdo.tfvars"' },
    { options: { recursive: true, testDirectory: 'tset' }, message: 'No root has the test directory "tset"' },
    { options: { recursive: true, shard: '3/2' }, message: 'Write I/N' },
    { options: { terraformVersion: 'latest' }, message: 'is not a version' },
    { options: { variables: ['hunter2'] }, message: 'Variable number 1 has no name' },
    { options: { failOn: 'errors' as 'error' }, message: '"error", "warning" or "never"' },
  ])('refuses to start: $message', async ({ options, message }) => {
    const run = Project.committed(MONOREPO).validate(options);
    await expect(run).rejects.toThrow(UsageError);
    await expect(run).rejects.toThrow(message);
  });

  it('does not pass a root whose only files the dialect does not read', async () => {
    const report = await new Project({ 'main.tofu': 'nonsense' }).validate({ dialect: 'terraform' });
    expect(report.failureReason).toBe('incomplete');
  });

  it('survives a loop of links', async () => {
    const project = new Project({ 'a/main.tf': '' });
    project.link('a/up', '..');
    project.link('self', 'self');
    expect(rootsOf(await project.validate({ recursive: true }))).toEqual(['a']);
  });
});

it('warns of an empty folder among several paths, and checks the others', async () => {
  const project = new Project({ 'app/main.tf': 'locals { a = var.b }', 'notes/README.md': '' });
  const { roots } = await project.validate({ paths: ['app', 'notes'] });
  expect(roots.map(({ findings }) => findings.map(({ severity, code }) => `${severity} ${code}`))).toEqual([
    ['error undeclared-variable'],
    ['warning no-configuration'],
  ]);
});

it('does not pass a search that could not read a folder', async () => {
  const project = new Project({ 'app/main.tf': '', 'locked/main.tf': '' });
  chmodSync(project.outside, 0o777);
  chmodSync(project.path('locked'), 0);
  // Nothing is closed to the superuser.
  const isSuperuser = process.geteuid?.() === 0;
  if (isSuperuser) process.seteuid?.(65534);
  try {
    const report = await project.validate({ recursive: true });
    expect([notChecked(report), report.failureReason]).toEqual([['locked'], 'incomplete']);
  } finally {
    if (isSuperuser) process.seteuid?.(0);
    chmodSync(project.path('locked'), 0o755);
  }
});
