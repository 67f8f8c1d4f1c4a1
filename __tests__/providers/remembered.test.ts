import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { MARK, stringValue, types, unknownValue, withMarks } from '../../src/values/index.js';
import { runInChild } from './child-run.js';
import { Bench, FAKE, summariesOf, type Arguments } from './harness.js';

vi.setConfig({ testTimeout: 120_000 });

async function askInOneRun(bench: Bench, given: Arguments, mode?: 'provider'): Promise<string[]> {
  const run = await bench.run(FAKE);
  const answer = await run.validate(mode ? '' : 'fake_thing', given, mode);
  await run.pool.close();
  return summariesOf(answer);
}

it('starts no plugin and does not load http2 when there is nothing new to ask', async () => {
  const bench = new Bench().installFake();
  await (
    await runInChild(bench, FAKE, 'close')
  ).exited;
  expect((await runInChild(bench, FAKE, 'close')).printed).toEqual({ answer: [], loadedHttp2: false });
  expect(bench.events('pid')).toHaveLength(1);
});

it('remembers problems, and asks only what is new', async () => {
  const bench = new Bench().installFake();
  for (const text of ['reject a', 'reject b', 'reject a', 'reject b']) {
    expect(await askInOneRun(bench, { says: `"${text}"` })).toEqual([`error ${text} @`]);
  }
  expect(bench.events('asked')).toEqual(['reject a', 'reject b']);
  expect(bench.cacheFiles('answers')).toHaveLength(1);
});

it('does not start a plugin again that the last run had no question for', async () => {
  const bench = new Bench().installFake();
  await (await bench.run(FAKE)).pool.close();
  const warm = await bench.run(FAKE);
  await warm.pool.close();
  expect(warm.provider.origin).toBe('cache');
  expect(bench.events('pid')).toHaveLength(1);
});

it('forgets when the plugin changes', async () => {
  const bench = new Bench().installFake();
  await askInOneRun(bench, { says: '"a"' });
  await askInOneRun(bench.installFake('another build'), { says: '"a"' });
  expect(bench.events('asked')).toEqual(['a', 'a']);
});

it('keeps the answers of two runs at once', async () => {
  const bench = new Bench().installFake();
  const runs = await Promise.all([bench.run(FAKE), bench.run(FAKE)]);
  await Promise.all(runs.map((run, n) => run.validate('fake_thing', { says: `"${n}"` })));
  await Promise.all(runs.map((run) => run.pool.close()));
  for (const says of ['"0"', '"1"']) await askInOneRun(bench, { says });
  expect(bench.events('pid')).toHaveLength(2);
});

it('bounds what it keeps, dropping the oldest', async () => {
  const bench = new Bench().installFake();
  const long = (name: string): Arguments => ({ says: stringValue(`reject ${name} ${'x'.repeat(200_000)}`) });
  await askInOneRun(bench, long('old'));
  const run = await bench.run(FAKE);
  await Promise.all(Array.from({ length: 90 }, (_, n) => run.validate('fake_thing', long(`${n}`))));
  await run.pool.close();
  const [kept = ''] = bench.cacheFiles('answers').map((file) => readFileSync(file, 'utf8'));
  expect(kept.length).toBeLessThan(17_000_000);
  expect([kept.includes('reject 89 '), kept.includes('reject old ')]).toEqual([true, false]);
});

it.each(['schemas', 'answers'])('asks again when the entry in %s is damaged', async (area) => {
  const bench = new Bench().installFake();
  await askInOneRun(bench, { says: '"reject a"' });
  for (const file of bench.cacheFiles(area)) writeFileSync(file, readFileSync(file).subarray(0, -3));
  for (let run = 0; run < 2; run++)
    expect(await askInOneRun(bench, { says: '"reject a"' })).toEqual(['error reject a @']);
  expect(bench.events('pid')).toHaveLength(2);
});

it.each([
  { name: 'a sensitive value', given: { says: withMarks(stringValue('reject hunter2'), MARK.sensitive) } },
  { name: 'an ephemeral value', given: { says: withMarks(stringValue('reject hunter2'), MARK.ephemeral) } },
  { name: 'a sensitive argument', given: { says: '"reject"', password: '"hunter2"' } },
])('stores no problem that may quote $name', async ({ given }) => {
  const bench = new Bench().installFake();
  expect(await askInOneRun(bench, given)).toEqual(['error reject hunter2 @']);
  expect(bench.cacheFiles('answers').map((file) => readFileSync(file, 'utf8').includes('hunter2'))).toEqual([false]);
});

it.each([
  { name: 'a secret is fine', given: { says: '"fine"', password: '"hunter2"' } },
  {
    name: 'the secret is unknown',
    given: { says: '"reject"', password: withMarks(unknownValue(types.string), MARK.sensitive) },
  },
])('remembers the answer when $name', async ({ given }) => {
  const bench = new Bench().installFake();
  expect(await askInOneRun(bench, given)).toEqual(await askInOneRun(bench, given));
  expect(bench.events('asked')).toHaveLength(1);
});

it('stores nothing about a private value, not even that it is fine', async () => {
  const bench = new Bench().installFake();
  for (const text of ['fine', 'fine', 'reject hunter2']) {
    await askInOneRun(bench, { says: withMarks(stringValue(text), MARK.private) });
  }
  expect(bench.events('asked')).toEqual(['fine', 'fine', 'reject hunter2']);
  expect(bench.cacheFiles('answers').map((file) => readFileSync(file, 'utf8'))).toEqual([
    expect.not.stringContaining('['),
  ]);
});

describe('a validator that looks for a file', () => {
  it.each([
    { mode: undefined, name: (): string => 'keys/a.json' },
    { mode: undefined, name: (bench: Bench): string => `${bench.root}/keys/a.json` },
    { mode: 'provider', name: (): string => './keys/a.json' },
  ] as const)('follows the file as it appears and goes: %#', async ({ mode, name }) => {
    const bench = new Bench().installFake();
    const ask = (): Promise<string[]> => askInOneRun(bench, { says: stringValue(name(bench)) }, mode);
    const missing = [`error no file ${name(bench)} @`];
    expect(await ask()).toEqual(missing);
    const file = bench.write('checkout/keys/a.json', '{}');
    expect(await ask()).toEqual([]);
    rmSync(file);
    expect(await ask()).toEqual(missing);
  });

  it('is lent a copy, and what it says of the content counts', async () => {
    const bench = new Bench().installFake();
    const ask = (): Promise<string[]> => askInOneRun(bench, { says: '"keys/a.key"' });
    bench.write('checkout/keys/a.key', 'valid');
    expect(await ask()).toEqual([]);
    bench.write('checkout/keys/a.key', 'broken');
    expect(await ask()).toEqual(['error keys/a.key holds no key @']);
  });

  it.each(['keys/ignored.key', '.git/token.key', '../outside.key'])('is never lent what %s holds', async (name) => {
    const bench = new Bench().installFake();
    execFileSync('git', ['init', '--quiet', bench.root]);
    bench.write('checkout/.gitignore', 'ignored.key');
    bench.write(`checkout/${name}`, 'hunter2');
    expect(await askInOneRun(bench, { says: stringValue(name) })).toEqual([]);
    expect(bench.events('read')).toEqual(['']);
  });

  it.each(['~/key.json', '../key.json', '/etc/absent.json'])(
    'proves nothing about %s, outside the repository',
    async (name) => {
      expect(await askInOneRun(new Bench().installFake(), { says: stringValue(name) })).toEqual([]);
    },
  );

  it.each([
    { name: 'logs.dir', want: 'error no leading slash @' },
    { name: 'reject me', want: 'error reject me @' },
  ])('is told from one that rejects $name, which happens to be a file', async ({ name, want }) => {
    const bench = new Bench().installFake();
    bench.write(`checkout/${name}`, '');
    expect(await askInOneRun(bench, { says: stringValue(name) })).toEqual([want]);
  });
});
