import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { Cache } from '../../src/host/index.js';
import { Project } from '../support/project.js';
import { zipOf } from '../support/registry-archives.js';
import { TestRegistry } from '../support/registry.js';
import { demoPackage, Run } from './harness.js';

/** Installers that, like those of a run's threads, have nothing in common but the cache's folder and the run's id. */
async function threeAtOnce<Result>(
  project: Project,
  runId: string,
  use: (run: Run) => Promise<Result>,
): Promise<Result[]> {
  return Promise.all([1, 2, 3].map(() => use(new Run(project, { runId }))));
}

async function published() {
  const project = new Project();
  project.environment.TF_REGISTRY_DISCOVERY_RETRY = '0';
  const registry = await TestRegistry.start(project);
  await registry.addProvider('acme/demo', '1.0.0', demoPackage('plugin'));
  registry.addModule('acme/vpc/aws', '1.0.0', { 'main.tf': 'module' });
  return { project, registry };
}

it('list and download each dependency once between them', async () => {
  const { project, registry } = await published();
  const archive = registry.serve('/m.zip', { body: zipOf({ 'main.tf': 'archive' }) });
  const got = await threeAtOnce(project, 'one', async (run) => [
    await run.plugin(),
    (await run.module('acme/vpc/aws')).main,
    (await run.module(archive)).main,
  ]);
  expect(got).toEqual(Array(3).fill(['plugin', 'module', 'archive']));
  expect(
    [/demo\/versions/, /demo.*zip$/, /aws\/versions/, /gz$/, /m\.zip/].map((path) => registry.count(path)),
  ).toEqual([1, 1, 1, 1, 1]);
  expect(readdirSync(project.path('../cache/staging'))).toEqual([]);
});

it.each([/versions$/, /zip$/])('meet a failure at %s once, and the next run tries again', async (at) => {
  const { project, registry } = await published();
  registry.fail(at, { status: 503 }, 1);
  const reasons = await threeAtOnce(project, 'one', (run) => run.plugin());
  expect(reasons).toEqual(Array(3).fill(expect.stringContaining('it answered 503')));
  expect(registry.count(at)).toBe(1);
  expect(await new Run(project, { runId: 'two' }).plugin()).toBe('plugin');
});

it('see one commit of a branch, though it moves during the run', async () => {
  const remote = Project.committed({ 'main.tf': 'first' });
  const project = new Project();
  const mainIn = async (runId: string) =>
    (await new Run(project, { runId }).module(`git::file://${remote.directory}`)).main;
  expect(await mainIn('one')).toBe('first');
  remote.commit({ 'main.tf': 'second' });
  expect([await mainIn('one'), await mainIn('two')]).toEqual(['first', 'second']);
});

it('do not wait for the lock of a thread that has ended', async () => {
  const cache = new Cache(new Project().path('../cache'));
  const staging = `${cache.directory}/staging`;
  const [lock] = await cache.exclusively('work', async () => readdirSync(staging));
  mkdirSync(`${staging}/${lock}`);
  utimesSync(`${staging}/${lock}`, new Date(0), new Date(0));
  expect(await cache.exclusively('work', async () => 'done')).toBe('done');
});

it('downloads in a thread of the bundle, which passes on its failures', async () => {
  const { project, registry } = await published();
  registry.addModule(
    'acme/zone/aws',
    '1.0.0',
    registry.serve('/m.zip', { body: zipOf({ 'a.tf': 'variable "a" {}' }) }),
  );
  registry.guard(/vpc/, 'Bearer hunter2');
  project.write({ 'main.tf': 'module "a" { source = "acme/zone/aws" }\nmodule "b" { source = "acme/vpc/aws" }\n' });
  const child = spawn(process.execPath, [resolve('dist/cli.js'), 'validate', '--json'], {
    cwd: project.directory,
    env: project.environment,
  });
  expect(JSON.parse(await text(child.stdout))).toMatchObject({
    diagnostics: [
      { summary: 'Missing required argument' },
      { summary: 'Failed to download module', detail: expect.stringContaining('answered 401. Put a token') },
    ],
  });
});
