import { existsSync, mkdirSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { runInChild } from './child-run.js';
import { Bench, FAKE, isRunning, summariesOf } from './harness.js';

vi.setConfig({ testTimeout: 120_000 });

const says = (text: string): { says: string } => ({ says: JSON.stringify(text) });

function setEnvironment(name: string, value: string): void {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

describe('a plugin that works', () => {
  it.each(['unix', 'tcp'])('is reached over %s, and its problems come sorted', async (transport) => {
    const run = await new Bench().installFake(transport).run(FAKE);
    expect(summariesOf(await run.validate('fake_thing', says('jumble')))).toEqual([
      'error a @',
      'error b @',
      'error c @',
    ]);
  });

  it('runs once for any number of questions, and hears each once', async () => {
    const bench = new Bench().installFake();
    const run = await bench.run(FAKE);
    const answers = await Promise.all(
      Array.from({ length: 300 }, (_, n) => run.validate('fake_thing', says(`${n % 100}`))),
    );
    expect(answers.flatMap(summariesOf)).toEqual([]);
    expect(bench.events('asked')).toHaveLength(100);
    expect(bench.events('pid')).toHaveLength(1);
  });

  it('sees nothing of our environment', async () => {
    for (const name of ['INPUT_GITHUB-TOKEN', 'TF_TOKEN_example_com', 'PATH']) setEnvironment(name, 'hunter2');
    const bench = new Bench().installFake();
    await bench.run(FAKE);
    const [environment] = bench.events('environment');
    expect(environment).toHaveProperty('TF_PLUGIN_MAGIC_COOKIE');
    expect(JSON.stringify(environment)).not.toContain('hunter2');
  });

  it('has metadata look-ups switched off, though it only validates', async () => {
    const bench = new Bench().installFake();
    await bench.run(FAKE);
    expect(bench.events('environment')).toMatchObject([
      { AWS_EC2_METADATA_DISABLED: 'true', GCE_METADATA_HOST: expect.stringMatching(/^127\.0\.0\.1:\d+$/) },
    ]);
  });

  it('starts although the temporary folder is too long for a socket', async () => {
    const bench = new Bench().installFake();
    const folder = `${bench.directory}/${'long'.repeat(30)}`;
    mkdirSync(folder);
    setEnvironment('TMPDIR', folder);
    expect((await bench.run(FAKE)).diagnostics).toEqual([]);
  });

  it('gets the schema call first when it does not say that it can do without', async () => {
    const bench = new Bench().installFake();
    await (await bench.run(FAKE)).pool.close();
    await (await bench.run(FAKE)).validate('fake_thing', says('new'));
    expect(bench.events('method')).toEqual(['GetProviderSchema', 'GetProviderSchema', 'ValidateResourceConfig']);
  });
});

describe('a plugin that fails', () => {
  it.each([
    { behaviour: 'exit', want: 'did not start: it exited with status 2, saying "panic: told to crash"' },
    { behaviour: 'crash on schema', want: 'crashed: it exited with status 2, saying "panic: told to crash"' },
    { behaviour: 'old protocol', want: 'does not speak protocol 5 or 6' },
    { behaviour: 'silent', want: 'did not start within 1 s', timeoutMs: 1000 },
  ])('is one diagnostic when there is no schema: $behaviour', async ({ behaviour, want, timeoutMs }) => {
    const bench = new Bench().installFake(behaviour);
    const { isAbsent, diagnostics, unchecked, pool } = await bench.run(FAKE, { timeoutMs });
    expect(isAbsent).toBe(true);
    expect(diagnostics).toMatchObject([{ code: 'provider-unavailable', detail: expect.stringContaining(want) }]);
    expect(unchecked).toMatchObject([{ what: FAKE, failed: true }]);
    await pool.close();
    expect(bench.events('pid').filter(isRunning)).toEqual([]);
  });

  it('leaves unanswered only the question that crashes it', async () => {
    const run = await new Bench().installFake().run(FAKE);
    const answers = await Promise.all(
      ['fine', 'crash', 'reject me', 'fine too'].map((text) => run.validate('fake_thing', says(text))),
    );
    expect(answers.map(summariesOf)).toEqual([
      [],
      ['failed: The plugin crashed: it exited with status 2, saying "panic: told to crash".'],
      ['error reject me @'],
      [],
    ]);
  });

  it('is not quoted when it was given a secret', async () => {
    const run = await new Bench().installFake().run(FAKE);
    expect(summariesOf(await run.validate('fake_thing', { ...says('crash'), password: '"hunter2"' }))).toEqual([
      'failed: The plugin failed. What it said is left out, since it was given a sensitive value.',
    ]);
  });

  it('is not restarted for ever', async () => {
    const bench = new Bench().installFake();
    const run = await bench.run(FAKE);
    const answers = await Promise.all(
      Array.from({ length: 50 }, (_, n) => run.validate('fake_thing', says(`crash ${n}`))),
    );
    expect(answers.filter((answer) => 'kind' in answer && answer.failed)).toHaveLength(50);
    // One crash cuts all off, and then five crash it on their own.
    expect(bench.events('pid')).toHaveLength(6);
  });

  it('is stopped when it hangs, and asked again by the next run', async () => {
    const bench = new Bench().installFake();
    const run = await bench.run(FAKE, { timeoutMs: 5000 });
    const hung = ['failed: The plugin did not answer within 5 s.'];
    expect(summariesOf(await run.validate('fake_thing', says('hang')))).toEqual(hung);
    expect(summariesOf(await run.validate('fake_thing', says('fine')))).toEqual(hung);
    expect(bench.events('pid').filter(isRunning)).toEqual([]);
    await run.pool.close();
    expect(await (await bench.run(FAKE)).validate('fake_thing', says('fine'))).toEqual([]);
  });
});

describe('no plugin outlives its run', () => {
  it.each(['close', 'exit', 'throw', 'SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'])('that ends by %s', async (ending) => {
    const bench = new Bench().installFake();
    const { child, printed, exited } = await runInChild(bench, FAKE, ending);
    expect(printed).toEqual({ answer: [], loadedHttp2: true });
    if (ending.startsWith('SIG')) child.kill(ending as NodeJS.Signals);
    await exited;
    await expect.poll(() => bench.events('pid').map(isRunning), { timeout: 30_000 }).toEqual([false]);
    expect(bench.events('folder').map(existsSync)).toEqual([false]);
  });
});
