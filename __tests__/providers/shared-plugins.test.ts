import { expect, it, vi } from 'vitest';
import { PLATFORM } from '../../src/host/index.js';
import { stringValue } from '../../src/values/index.js';
import { Bench, FAKE, isRunning, summariesOf } from './harness.js';

it('serves the pools of other threads from one process, and saves the answers of all', async () => {
  const bench = new Bench().installFake();
  const { pool } = await bench.run('terraform.io/builtin/terraform');
  const first = await bench.run(FAKE, { pluginPort: pool.connect() });
  const second = await bench.run(FAKE, { pluginPort: pool.connect() });
  expect([first.provider.origin, second.provider.origin]).toEqual(['plugin', 'plugin']);
  expect(summariesOf(await first.validate('fake_thing', { says: '"reject a"' }))).toEqual(['error reject a @']);
  await first.pool.close();
  expect(summariesOf(await second.validate('fake_thing', { says: '"reject b"' }))).toEqual(['error reject b @']);
  expect(await second.provider.callFunction('tell', [stringValue('')])).toMatchObject({ kind: 'value' });
  expect(bench.events('pid')).toHaveLength(1);
  expect(summariesOf(await second.validate('fake_thing', { says: '"crash"' }))).toEqual([
    'failed: The plugin crashed: it exited with status 2, saying "panic: told to crash".',
  ]);
  await second.pool.close();
  await pool.close();

  const offline = await bench.run(FAKE, { offline: true });
  for (const text of ['reject a', 'reject b']) {
    expect(summariesOf(await offline.validate('fake_thing', { says: `"${text}"` }))).toEqual([`error ${text} @`]);
  }
});

it("holds the pools of other threads to what a pull request's base uses", async () => {
  const bench = new Bench().installFake();
  const pluginLedger = {};
  const { pool } = await bench.run('terraform.io/builtin/terraform', { pluginLedger, baseUses: async () => false });
  const { diagnostics } = await bench.run(FAKE, { pluginPort: pool.connect() });
  expect(diagnostics).toMatchObject([{ code: 'provider-not-allowed' }]);
  expect(bench.events('pid')).toEqual([]);
  expect(pluginLedger).toMatchObject({ protection: 'known-providers' });
});

it('stops the plugin that has been idle longest to make room, and starts it again when it is needed', async () => {
  const bench = new Bench();
  const versions = ['1.0.0', '2.0.0', '3.0.0'];
  for (const version of versions) {
    bench.write(`mirror/${FAKE}/${version}/${PLATFORM}/terraform-provider-fake`, bench.fakeLauncher());
  }
  // A control group in which a third is room for two small plugins.
  const limit = vi.spyOn(process, 'constrainedMemory').mockReturnValue(180 * 1024 * 1024);
  const { pool } = await bench.run('terraform.io/builtin/terraform');
  limit.mockRestore();
  const runs = [];
  for (const constraint of versions) runs.push(await bench.run(FAKE, { constraint, pluginPort: pool.connect() }));
  expect(bench.events('pid').map(isRunning)).toEqual([false, true, true]);
  const answers = await Promise.all(runs.map((run) => run.validate('fake_thing', { says: '"reject"' })));
  expect(answers.map(summariesOf)).toEqual(versions.map(() => ['error reject @']));
  expect(bench.events('pid').filter(isRunning)).toHaveLength(2);
});
