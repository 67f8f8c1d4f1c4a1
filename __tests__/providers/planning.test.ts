import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { BUILT_IN_PROVIDER } from '../../src/config/index.js';
import { PLATFORM } from '../../src/host/index.js';
import { Bench, FAKE, hashicorp, isRunning, summariesOf, type RunOptions } from './harness.js';
import { actionOf, attributesOf, Plans } from './planning.js';

vi.setConfig({ testTimeout: 120_000 });

const says = (text: string): string => `{ says = "${text}" }`;
const IRELAND = '{ region = "eu-west-1" }';

/** The fake plugin, in the place of a provider that plans. */
function benchWithCloud(behaviour = ''): Bench {
  const bench = new Bench();
  bench.write(
    `mirror/${hashicorp('aws')}/1.0.0/${PLATFORM}/terraform-provider-aws`,
    bench.fakeLauncher(`cloud ${behaviour}`),
  );
  return bench;
}

async function open(bench: Bench, options?: RunOptions) {
  const run = await bench.run(hashicorp('aws'), options);
  const plans = new Plans(run.provider);
  const plan = async (type: string, text: string, settings = IRELAND): Promise<unknown> =>
    attributesOf(await plans.create(type, says(text), settings));
  return { run, plans, plan };
}

it('plans with a provider that is not in the table, but never configures it or believes its errors', async () => {
  const bench = new Bench().installFake();
  const plans = new Plans((await bench.run(FAKE)).provider);
  const settings = says('hunter2');
  expect(attributesOf(await plans.create('fake_a', says('a'), settings))).toEqual({ says: 'a', region: null });
  expect(bench.events('method')).toEqual(['GetProviderSchema', 'PlanResourceChange']);
  expect(await plans.create('fake_a', says('reject'))).toMatchObject({ kind: 'unanswered', failed: false });
  expect(attributesOf(await plans.create('fake_a', says('crash')))).toEqual({
    unanswered: 'It cannot be planned without the service behind its provider.',
    failed: false,
  });
});

it('believes what a reply with errors lists as forcing a replacement, and nothing else of it', async () => {
  const plans = new Plans((await new Bench().installFake().run(FAKE)).provider);
  expect(actionOf(await plans.update('fake_a', says('a'), says('reject and replace')))).toBe('replace says');
  expect(await plans.update('fake_a', says('a'), says('reject'))).toMatchObject({ kind: 'unanswered', failed: false });
});

it('does not plan a pull request outside a sandbox with a provider that nobody vouches for', async () => {
  const bench = new Bench().installFake();
  const plan = async (options: RunOptions): Promise<unknown> => {
    const { provider } = await bench.run(FAKE, { baseUses: async () => true, ...options });
    return attributesOf(await new Plans(provider).create('fake_a', says('a')));
  };
  expect(await plan({})).toEqual({ unanswered: expect.stringContaining('no sandbox'), failed: false });
  expect(bench.events('planned')).toEqual([]);
  expect(await plan({ allowedProviders: ['acme/fake'] })).toMatchObject({ says: 'a' });
});

it("gives a plugin no credential, proxy or variable of the user's", async () => {
  for (const name of ['AWS_ACCESS_KEY_ID', 'HTTPS_PROXY', 'NO_PROXY']) vi.stubEnv(name, 'hunter2');
  onTestFinished(() => void vi.unstubAllEnvs());
  const bench = benchWithCloud();
  const { plan } = await open(bench);
  const settings = '{ region = "#hunter2", access_key = "hunter2", profile = "hunter2", http_proxy = "hunter2" }';
  expect(await plan('fake_a', 'a', settings)).toEqual({ says: 'a', region: '#hunter2' });
  expect(JSON.stringify([bench.events('configured'), bench.events('environment')])).not.toContain('hunter2');
  expect(bench.events('environment').at(-1)).toMatchObject({
    HTTPS_PROXY: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/),
    AWS_EC2_METADATA_DISABLED: 'true',
  });
});

it.each([
  { version: '4.81.0', want: 'false' },
  { version: '5.0.0-beta1', want: undefined },
  { version: '5.2.0', want: undefined },
])('sets the variable that azurerm 5 refuses to $want for $version', async ({ version, want }) => {
  const bench = new Bench();
  const program = `mirror/${hashicorp('azurerm')}/${version}/${PLATFORM}/terraform-provider-azurerm`;
  bench.write(program, bench.fakeLauncher('cloud'));
  const { provider } = await bench.run(hashicorp('azurerm'), { constraint: version });
  expect(await new Plans(provider).create('fake_a', says('a'))).toMatchObject({ kind: 'planned' });
  expect(bench.events('environment').at(-1)?.ARM_PROVIDER_ENHANCED_VALIDATION).toBe(want);
});

it.each([
  { behaviour: 'refuses', want: 'refused its stand-in configuration, saying "2 errors: * no * never"' },
  {
    behaviour: 'crashes when configured',
    want: 'took no configuration: it crashed: it exited with status 2, saying "panic: told to crash"',
  },
])('fails when the plugin $behaviour', async ({ behaviour, want }) => {
  const { plan } = await open(benchWithCloud(behaviour));
  for (const type of ['fake_a', 'fake_b']) {
    expect(await plan(type, 'a')).toEqual({ unanswered: `The plugin ${want}.`, failed: true });
  }
});

it('fails when the plugin no longer starts', async () => {
  const bench = benchWithCloud();
  await (await open(bench)).run.pool.close();
  bench.write('plugin.log.broken', '');
  const { plan } = await open(bench);
  expect(await plan('fake_a', 'a')).toEqual({ unanswered: expect.stringContaining('did not start'), failed: true });
});

it('serves many configurations from one process, each once', async () => {
  const bench = benchWithCloud();
  const { plan } = await open(bench);
  const asked = Array.from({ length: 60 }, (_, n) => ({ says: `${n}`, region: `region-${n % 3}` }));
  expect(await Promise.all(asked.map((each) => plan('fake_a', each.says, `{ region = "${each.region}" }`)))).toEqual(
    asked,
  );
  expect([bench.events('configured').length, bench.events('pid').length]).toEqual([3, 1]);
});

it('validates a provider block once, whatever its default tags', async () => {
  const bench = benchWithCloud();
  const { run } = await open(bench);
  for (const team of ['a', 'b', 'c']) {
    const block = { says: '"wrong"', default_tags: `[{ tags = { Team = "${team}" } }]` };
    expect(summariesOf(await run.validate('', block, 'provider'))).toEqual(['error wrong @']);
  }
  expect(bench.events('asked')).toEqual(['wrong']);
});

it("tells a provider's own error from one that comes of having no cloud", async () => {
  const { plan } = await open(benchWithCloud());
  expect(await plan('fake_a', 'reject')).toEqual(['rejected']);
  expect(await plan('fake_a', 'call out')).toEqual({ unanswered: expect.stringContaining('no cloud'), failed: false });
});

it.each(['first', 'last'])('loses only the instances that panic, when those come %s', async (order) => {
  const { plan } = await open(benchWithCloud());
  const texts = ['crash 1', 'crash 2', ...Array.from({ length: 60 }, (_, n) => `${n}`)];
  if (order === 'last') texts.reverse();
  const crashed = { unanswered: expect.stringContaining('panic: told to crash'), failed: false };
  expect(await Promise.all(texts.map((text) => plan('fake_a', text)))).toEqual(
    texts.map((text) => (text.startsWith('crash') ? crashed : { says: text, region: 'eu-west-1' })),
  );
});

it('starts one process for each further panic of a type', async () => {
  const bench = benchWithCloud();
  const { run, plan } = await open(bench);
  await plan('fake_a', 'crash');
  await Promise.all([plan('fake_a', 'crash 1'), plan('fake_a', 'crash 2')]);
  expect(await run.validate('fake_a', {})).toEqual([]);
  expect(bench.events('planned')).toEqual(['crash', 'crash', 'crash 1', 'crash 2']);
  expect(bench.events('pid').map(isRunning)).toEqual([false, false, false, false, true]);
});

it('validates on while plans crash the process that both share', async () => {
  const { run, plan } = await open(benchWithCloud());
  const numbers = Array.from({ length: 40 }, (_, n) => n);
  const crashes = ['fake_a', 'fake_b', 'fake_thing'].map((type) => plan(type, 'crash'));
  const answers = await Promise.all(numbers.map((n) => run.validate('fake_a', { says: `"reject ${n}"` })));
  expect(answers.map(summariesOf)).toEqual(numbers.map((n) => [`error reject ${n} @`]));
  expect(await Promise.all(crashes)).toMatchObject(crashes.map(() => ({ failed: false })));
});

it('gives up on a type that hangs, for this run only', async () => {
  const { plans, plan } = await open(benchWithCloud(), { timeoutMs: 5000 });
  for (const text of ['hang', 'hang again']) {
    expect(await plans.create('fake_a', says(text))).toMatchObject({
      kind: 'unanswered',
      failed: false,
      isTransient: true,
    });
  }
  expect(await plan('fake_b', 'a')).toMatchObject({ says: 'a' });
});

it('remembers plans, errors and panics, but nothing about a private value', async () => {
  const bench = benchWithCloud();
  const answers = [];
  for (let round = 0; round < 2; round++) {
    const { run, plan } = await open(bench);
    answers.push([
      await plan('fake_a', 'a'),
      await plan('fake_a', 'reject'),
      await plan('fake_b', 'crash'),
      await plan('fake_a', '#hunter2'),
    ]);
    await run.pool.close();
  }
  expect(answers[1]).toEqual(answers[0]);
  expect(bench.events('planned')).toEqual(['a', 'reject', 'reject', 'crash', 'crash', 'hunter2', 'hunter2']);
  expect(bench.cacheFiles('answers').map((file) => readFileSync(file, 'utf8').split('\n').length - 1)).toEqual([4]);
});

describe('terraform_data', () => {
  const builtIn = async (): Promise<Plans> => new Plans((await new Bench().run(BUILT_IN_PROVIDER)).provider);

  it.each([
    { source: '{}', output: null },
    { source: '{ input = "a" }', output: '!' },
    { source: '{ input = "?a" }', output: '?' },
  ])('with $source has the output $output', async ({ source, output }) => {
    expect(attributesOf(await (await builtIn()).create('terraform_data', source))).toMatchObject({ id: '!', output });
  });

  it.each([
    { before: '{ input = ["?a"] }', after: '{ input = ["?a"] }', want: 'none' },
    { before: '{ input = "?a" }', after: '{ input = "?b" }', want: 'update input' },
    { before: '{ triggers_replace = 4 }', after: '{ triggers_replace = "4" }', want: 'replace triggers_replace' },
  ])('from $before to $after: $want', async ({ before, after, want }) => {
    expect(actionOf(await (await builtIn()).update('terraform_data', before, after))).toBe(want);
  });
});
