import { rmSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { Project } from '../support/project.js';
import { TestRegistry } from '../support/registry.js';
import { Bench, FAKE, hashicorp, summariesOf } from './harness.js';

vi.setConfig({ testTimeout: 120_000 });

const ZIP = /zip$/;

async function published(): Promise<{ bench: Bench; registry: TestRegistry }> {
  const [bench, project] = [new Bench(), new Project({})];
  const registry = await TestRegistry.start(project);
  await registry.addProvider('acme/fake', '1.0.0', { 'terraform-provider-fake': bench.fakeLauncher() });
  Object.assign(bench.environment, { TF_CLI_CONFIG_FILE: undefined }, project.environment);
  return { bench, registry };
}

it('downloads a plugin again only for a new question, when the cache was restored without it', async () => {
  const { bench, registry } = await published();
  const downloadsAfter = async (text: string): Promise<number> => {
    const run = await bench.run(FAKE);
    expect(summariesOf(await run.validate('fake_thing', { says: `"${text}"` }))).toEqual([`error ${text} @`]);
    await run.pool.close();
    rmSync(`${bench.cacheDirectory}/plugins`, { recursive: true, force: true });
    return registry.count(ZIP);
  };
  expect(await downloadsAfter('reject a')).toBe(1);
  expect(await downloadsAfter('reject a')).toBe(1);
  expect(await downloadsAfter('reject b')).toBe(2);
});

it('never downloads a refused plugin', async () => {
  const { bench, registry } = await published();
  const { diagnostics } = await bench.run(FAKE, { allowedProviders: ['hashicorp/*'] });
  expect([diagnostics.map(({ code }) => code), registry.count(ZIP)]).toEqual([['provider-not-allowed'], 0]);
});

it('reports a failed download once, although the schema is shipped', async () => {
  const { bench, registry } = await published();
  await registry.addProvider('hashicorp/null', '3.3.0', { 'terraform-provider-null': '' });
  registry.fail(ZIP, { status: 404 });
  const { isAbsent, diagnostics, unchecked } = await bench.run(hashicorp('null'));
  expect(isAbsent).toBe(true);
  expect(diagnostics).toMatchObject([{ code: 'provider-unavailable', summary: 'Failed to install provider' }]);
  expect(unchecked).toMatchObject([{ failed: true }]);
});
