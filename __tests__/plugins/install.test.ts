import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it, vi } from 'vitest';
import { PLATFORM } from '../../src/host/environment.js';
import { PROVIDER_FAULTS } from '../install/faults.js';
import { filesBelow, lockFile, unpacked } from '../install/harness.js';
import { findingsOf, Project, type Files } from '../support/project.js';
import { lockHashesOf, tarOf, zipOf } from '../support/registry-archives.js';
import { TestRegistry } from '../support/registry.js';

const RANDOM = 'registry.terraform.io/hashicorp/random';
const VERSION = '3.9.0';
const PLUGIN = `terraform-provider-random_v${VERSION}`;
const PACKAGE = { [PLUGIN]: readFileSync(`${process.env.PEERS}/plugins/${RANDOM}/${VERSION}/${PLATFORM}/${PLUGIN}`) };
const HASHES = lockHashesOf(PACKAGE);
/** Only the plugin's own validator knows that these two disagree. */
const MAIN = 'resource "random_string" "name" {\n  length = 1\n  min_upper = 2\n}\n';
const VERDICT = ['main.tf:2 Invalid Attribute Value'];

async function published(files: Files = {}): Promise<{ project: Project; registry: TestRegistry }> {
  const project = new Project({ 'main.tf': MAIN, ...files });
  project.environment.TF_REGISTRY_DISCOVERY_RETRY = '1';
  const registry = await TestRegistry.start(project);
  await registry.addProvider('hashicorp/random', VERSION, PACKAGE);
  return { project, registry };
}

async function verdictOf(project: Project): Promise<string[]> {
  return project.brief(findingsOf(await project.validate({ planChecks: false })));
}

/** `tfwalk validate` in a process of its own. */
function startRun(project: Project): ChildProcess {
  const entry = new URL('../../src/cli/main.ts', import.meta.url).href;
  const script = `(await import(${JSON.stringify(entry)})).run()`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', script, 'tfwalk', 'validate', project.directory];
  const cwd = fileURLToPath(new URL('../..', import.meta.url));
  return spawn(process.execPath, args, { cwd, env: project.environment, stdio: ['ignore', 'pipe', 'inherit'] });
}

async function outputOf(child: ChildProcess): Promise<string> {
  return Buffer.concat((await child.stdout?.toArray()) ?? []).toString();
}

describe('a real plugin judges the configuration when it comes from', () => {
  const methods = (blocks: string): string => `provider_installation {\n${blocks}\n}\n`;
  const mirror = methods('filesystem_mirror { path = "../mirror" }');
  const locked = lockFile(VERSION, [HASHES.h1], RANDOM);
  const at = (folder: string): Files => unpacked(folder, VERSION, PACKAGE, RANDOM);

  it('a registry, and a warm run with a lock file asks it nothing', async () => {
    const { project, registry } = await published(lockFile(VERSION, [HASHES.zh], RANDOM));
    expect(await verdictOf(project)).toEqual(VERDICT);
    project.write({ '../cache/plugins': null });
    registry.requests.length = 0;
    expect(await verdictOf(project)).toEqual(VERDICT);
    expect(registry.requests).toEqual([]);
    expect(readdirSync(project.directory)).toEqual(['.terraform.lock.hcl', 'main.tf']);
  });

  it('a network mirror', async () => {
    const { project, registry } = await published(locked);
    registry.configure(project, registry.asMirror);
    expect(await verdictOf(project)).toEqual(VERDICT);
    expect(registry.count(/^\/v1/)).toBe(0);
  });

  it.each([
    { name: 'an unpacked mirror', settings: mirror, files: () => at('../mirror') },
    {
      name: 'a packed mirror',
      settings: mirror,
      files: () => ({ [`../mirror/${RANDOM}/terraform-provider-random_${VERSION}_${PLATFORM}.zip`]: zipOf(PACKAGE) }),
    },
    { name: 'an implied mirror', settings: '', files: () => at('terraform.d/plugins') },
    { name: '.terraform', settings: '', files: () => at('.terraform/providers') },
    { name: 'the plugin cache', settings: 'plugin_cache_dir = "../shared"', files: () => at('../shared') },
    {
      name: 'dev_overrides',
      settings: methods('dev_overrides { "hashicorp/random" = "../dev" }'),
      files: () => ({ [`../dev/${PLUGIN}`]: PACKAGE[PLUGIN] }),
      warnings: ['main.tf:1 Provider development overrides are in effect'],
    },
  ])('$name', async ({ settings, files, warnings = [] }) => {
    const project = new Project({ 'main.tf': MAIN, ...locked, ...files() });
    const registry = await TestRegistry.start(project);
    registry.configure(project, settings);
    for (const file of filesBelow(project.outside).filter((path) => path.endsWith(PLUGIN))) chmodSync(file, 0o755);
    expect((await verdictOf(project)).sort()).toEqual([...warnings, ...VERDICT]);
    expect(registry.requests).toEqual([]);
  });
});

it.each(PROVIDER_FAULTS)('reports $name once, checks the rest, and does not pass', async ({ at, fault, told }) => {
  const { project, registry } = await published({ 'other.tf': 'output "name" { value = local.missing }\n' });
  registry.fail(at, fault);
  const report = await project.validate({ shippedSchemas: false });
  expect(findingsOf(report)).toMatchObject([
    { detail: expect.stringContaining(told), location: { start: { line: 1 } } },
    { summary: 'Reference to undeclared local value' },
  ]);
  project.write({ 'other.tf': null });
  expect((await project.cli(['validate'])).exitCode).toBe(2);
});

it('does not let remembered answers hide a wrong hash in the lock file', async () => {
  const { project } = await published();
  expect(await verdictOf(project)).toEqual(VERDICT);
  project.write(lockFile(VERSION, Object.values(lockHashesOf({ other: '' })), RANDOM));
  expect(await verdictOf(project)).toEqual(['main.tf:1 Failed to install provider']);
});

it('recovers from a run that was killed in mid-write', async () => {
  const { project, registry } = await published();
  registry.fail(/zip$/, 'stall', 1);
  const child = startRun(project);
  const isHalfWritten = (file: string): boolean => file.endsWith('scratch/archive') && statSync(file).size > 0;
  await vi.waitUntil(() => registry.count(/zip$/) > 0 && filesBelow(project.outside).some(isHalfWritten), 60_000);
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(await verdictOf(project)).toEqual(VERDICT);
});

it('downloads a locked plugin while the modules are still on their way', async () => {
  const { project, registry } = await published(lockFile(VERSION, [HASHES.zh], RANDOM));
  project.environment.TF_REGISTRY_DISCOVERY_RETRY = '30';
  const source = registry.serve('/m.tar', { status: 429, headers: { 'retry-after': '1' } });
  project.write({ 'module.tf': `module "m" { source = "${source}" }\n` });
  const verdict = verdictOf(project);
  await vi.waitUntil(() => registry.count(/zip$/) > 0, 20_000);
  registry.serve('/m.tar', { body: tarOf({ 'main.tf': '' }) });
  expect([await verdict, registry.count(/zip$/)]).toEqual([VERDICT, 1]);
});

it('lets two runs fill one cache at once', async () => {
  const { project } = await published();
  const outputs = await Promise.all([startRun(project), startRun(project)].map(outputOf));
  for (const output of outputs) expect(output).toContain('Invalid Attribute Value');
  expect([readdirSync(project.path('../cache/plugins')).length, readdirSync(project.path('../cache/staging'))]).toEqual(
    [1, []],
  );
});

it.each(['registry', 'mirror'])(
  'has a test %s that real Terraform installs from, with the same outcome',
  async (method) => {
    const { project, registry } = await published();
    for (const version of ['1.0.0', '2.0.0'])
      registry.addModule('acme/name/random', version, { 'main.tf': `variable "v${version[0]}" {}` });
    project.write({
      'calls.tf': `module "name" {\n  source = "${registry.host}/acme/name/random"\n  version = "< 2"\n  v1 = 1\n}\n`,
    });
    registry.configure(project, `disable_checkpoint = true\n${method === 'mirror' ? registry.asMirror : ''}`);
    const options = { cwd: project.directory, env: { ...project.environment, CHECKPOINT_DISABLE: '1' } };
    await promisify(execFile)(`${process.env.PEERS}/bin/terraform`, ['init', '-input=false'], options);
    expect(project.read('.terraform.lock.hcl')).toContain(HASHES.h1);
    expect(project.read('.terraform/modules/modules.json')).toContain('"Version":"1.0.0"');

    registry.requests.length = 0;
    expect(await verdictOf(project)).toEqual(VERDICT);
    expect(registry.requests).toEqual([]);
    project.write({ '.terraform': null });
    expect(await verdictOf(project)).toEqual(VERDICT);
  },
);
