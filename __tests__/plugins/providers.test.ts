import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import type { BlockSchema } from '../../src/providers/index.js';
import { identical, MARK, stringValue, types, typeToJson, unknownValue, withMarks } from '../../src/values/index.js';
import { runInChild } from '../providers/child-run.js';
import { Bench, hashicorp, isRunning, summariesOf, valueOf, type Arguments } from '../providers/harness.js';

vi.setConfig({ testTimeout: 180_000 });

const { PEERS, TF_CLI_CONFIG_FILE } = process.env;
if (PEERS === undefined || TF_CLI_CONFIG_FILE === undefined) throw new Error('Set PEERS and TF_CLI_CONFIG_FILE');

const newBench = (): Bench => new Bench(TF_CLI_CONFIG_FILE);

function terraform(bench: Bench, ...args: string[]): string {
  const options = { cwd: bench.root, encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  return execFileSync(`${PEERS}/bin/terraform`, args, options);
}

/** The plugins that a process has started, in a sandbox or not. */
function pluginsOf(ancestor: number | undefined): number[] {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'ppid=,pid=,args='], { encoding: 'utf8' }).split('\n');
  const columns = rows.map((row) => row.trim().split(/\s+/));
  const below = (parent: number | undefined): number[] =>
    columns
      .filter(([ppid]) => Number(ppid) === parent)
      .flatMap(([, pid, program]) => (program?.includes('terraform-provider-') ? Number(pid) : below(Number(pid))));
  return below(ancestor);
}

describe('schemas', () => {
  /** Leaves out what `terraform providers schema -json` leaves out. */
  const withoutEmpty = (fields: object): object =>
    Object.fromEntries(Object.entries(fields).filter(([, value]) => value && JSON.stringify(value) !== '{}'));
  const byName = <T>(map: Iterable<[string, T]>, show: (item: T) => object): object =>
    Object.fromEntries([...map].map(([name, item]) => [name, withoutEmpty(show(item))]));

  function asTerraformShows({ attributes, blocks, deprecated }: BlockSchema): object {
    return withoutEmpty({
      deprecated,
      attributes: byName(
        attributes,
        ({ type, nested, required, optional, computed, sensitive, writeOnly, deprecated }) => ({
          ...{ required, optional, computed, sensitive, write_only: writeOnly, deprecated },
          type: nested ? undefined : typeToJson(type),
          nested_type: nested && { ...asTerraformShows(nested.block), nesting_mode: nested.nesting },
        }),
      ),
      block_types: byName(blocks, ({ nesting, block, minItems, maxItems }) => ({
        nesting_mode: nesting,
        block: asTerraformShows(block),
        min_items: minItems,
        max_items: maxItems,
      })),
    });
  }

  it.each([
    { type: 'tls', constraint: '3.1.0', useShippedSchemas: true, origin: 'plugin' },
    { type: 'tls', constraint: '4.3.0', useShippedSchemas: true, origin: 'shipped' },
    { type: 'helm', constraint: '3.1.2', useShippedSchemas: false, origin: 'plugin' },
    { type: 'kubernetes', constraint: '3.1.0', useShippedSchemas: true, origin: 'shipped' },
  ])('of $type $constraint ($origin) are those that Terraform shows', async ({ type, origin, ...options }) => {
    const bench = newBench();
    bench.write(
      'checkout/main.tf',
      `terraform {\n  required_providers {\n    ${type} = "${options.constraint}"\n  }\n}\n`,
    );
    const { provider } = await bench.run(hashicorp(type), options);
    terraform(bench, 'init');
    const isProse = (key: string, value: unknown): boolean =>
      /^(description|deprecation_m)/.test(key) && typeof value === 'string';
    const shown = JSON.parse(terraform(bench, 'providers', 'schema', '-json'), (key, value: unknown) =>
      isProse(key, value) || (key === 'block' && JSON.stringify(value) === '{}') ? undefined : value,
    ).provider_schemas[provider.address];

    expect(provider.origin).toBe(origin);
    expect(asTerraformShows(provider.configSchema())).toEqual(shown.provider.block ?? {});
    for (const [mode, key] of [
      ['managed', 'resource'],
      ['data', 'data_source'],
      ['ephemeral', 'ephemeral_resource'],
    ] as const) {
      const names = Object.keys(shown[`${key}_schemas`] ?? {});
      expect([...provider.typeNames(mode)]).toEqual(names);
      for (const name of names) {
        const schema = provider.schema(mode, name);
        expect(schema && asTerraformShows(schema)).toEqual(shown[`${key}_schemas`][name].block);
      }
    }
  });

  it('include identities', async () => {
    const { provider } = await newBench().run(hashicorp('kubernetes'), { useShippedSchemas: false });
    const identity = provider.identitySchema('kubernetes_namespace_v1');
    expect(identity?.attributes.get('name')).toMatchObject({ type: types.string, required: true });
  });
});

describe('validators', () => {
  const BAD_VALUE = 'error Invalid Attribute Value';

  it.each<{ type: string; mode?: 'data' | 'ephemeral' | 'action' | 'provider'; given: Arguments; want: string[] }>([
    { type: 'random_string', given: { length: '8' }, want: [] },
    { type: 'random_string', given: { length: unknownValue(types.number) }, want: [] },
    { type: 'random_string', given: { length: '0' }, want: [`${BAD_VALUE} @length`] },
    { type: 'random_string', given: { length: '8', number: 'true' }, want: ['warning Attribute Deprecated @number'] },
    { type: 'random_password', mode: 'ephemeral', given: { length: '0' }, want: [`${BAD_VALUE} @length`] },
    { type: 'http', mode: 'data', given: { url: '"a"', method: '"a"' }, want: [`${BAD_VALUE} Match @method`] },
    { type: 'local_command', mode: 'action', given: { command: '"true"' }, want: [] },
    {
      type: 'helm_release',
      given: { name: '"a"', chart: '"a"', set: '[{ name = "a", type = "b" }]' },
      want: [`${BAD_VALUE} Match @set.0.type`],
    },
    {
      type: 'helm_release',
      given: { name: '"a"', chart: '"a"', set_wo: '[{ name = "a", value = "b" }]', set_wo_revision: '1' },
      want: [],
    },
    { type: 'helm', mode: 'provider', given: { helm_driver: '"secret"' }, want: [] },
    {
      type: 'kubernetes_manifest',
      given: { manifest: '{ apiVersion = "v1", kind = "A", metadata = { name = "a" } }' },
      want: [],
    },
  ])('answer for $type with $given', async ({ type, mode, given, want }) => {
    const run = await newBench().run(hashicorp(type.split('_')[0] ?? ''));
    expect(summariesOf(await run.validate(type, given, mode))).toEqual(want);
  });

  it("find a provider block's file from the root's folder", async () => {
    const bench = newBench();
    const run = await bench.run(hashicorp('google'));
    const ask = async (): Promise<string[]> =>
      summariesOf(await run.validate('', { credentials: '"key.json"' }, 'provider'));
    expect(await ask()).not.toEqual([]);
    bench.write('checkout/key.json', '{}');
    expect(await ask()).toEqual([]);
  });

  // This is why tfwalk may leave them out when it asks about a provider block.
  it.each([
    { type: 'aws', body: 'default_tags {\n tags = LABELS\n}' },
    { type: 'google', body: 'default_labels = LABELS' },
  ])('of $type have no objection to any default tags', ({ type, body }) => {
    const bench = newBench();
    const labels = `{ "" = "", "aws:A \\n*" = null, long = "${'é'.repeat(600)}" }`;
    const data = type === 'aws' ? 'aws_partition' : 'google_client_config';
    bench.write(
      'checkout/main.tf',
      `provider "${type}" {\n${body.replace('LABELS', labels)}\n}\ndata "${data}" "a" {}`,
    );
    terraform(bench, 'init');
    expect(JSON.parse(terraform(bench, 'validate', '-json'))).toMatchObject({ diagnostics: [] });
  });

  it('leave no secret in the cache', async () => {
    const bench = newBench();
    const run = await bench.run(hashicorp('tls'));
    const answer = await run.validate('tls_private_key', {
      algorithm: withMarks(stringValue('hunter2'), MARK.sensitive),
    });
    await run.pool.close();
    expect(JSON.stringify(answer)).toContain('hunter2');
    expect(bench.cacheFiles('answers').map((file) => readFileSync(file, 'utf8').includes('hunter2'))).toEqual([false]);
  });
});

describe('functions', () => {
  it('give values and errors, which are remembered unless an argument is sensitive', async () => {
    const bench = newBench();
    const calls = [
      stringValue('2023-07-25T23:43:16Z'),
      stringValue('noon'),
      withMarks(stringValue('2001-01-01T00:00:00Z'), MARK.sensitive),
    ];
    const callAll = async (offline: boolean): Promise<unknown[]> => {
      const { provider, pool } = await bench.run(hashicorp('time'), { offline });
      const answers = await Promise.all(calls.map((argument) => provider.callFunction('rfc3339_parse', [argument])));
      await pool.close();
      return answers.map((answer) =>
        answer.kind === 'value' && answer.value.kind === 'object' ? answer.value.entries.get('year') : answer,
      );
    };
    const error = { kind: 'error', argument: 0 };
    expect(await callAll(false)).toMatchObject([{ value: 2023 }, error, { value: 2001 }]);
    expect(await callAll(true)).toMatchObject([{ value: 2023 }, error, { kind: 'unanswered' }]);
  });

  it('are not called if they look at files', async () => {
    const { provider } = await newBench().run(hashicorp('local'));
    expect(await provider.callFunction('direxists', [stringValue('.')])).toMatchObject({
      kind: 'unanswered',
      failed: false,
    });
  });

  it('take and give values of any type over protocol 6', async () => {
    const { provider } = await newBench().run(hashicorp('kubernetes'));
    const manifest = valueOf(
      '{ apiVersion = "v1", kind = "A", metadata = { name = "é" }, spec = { items = [1, true] } }',
    );
    const encoded = await provider.callFunction('manifest_encode', [manifest]);
    const decoded = await provider.callFunction('manifest_decode', encoded.kind === 'value' ? [encoded.value] : []);
    expect(decoded.kind === 'value' && identical(decoded.value, manifest)).toBe(true);
  });
});

describe('processes', () => {
  it('are started again after a crash', async () => {
    const run = await newBench().run(hashicorp('random'));
    await run.validate('random_string', { length: '1' });
    const plugins = pluginsOf(process.pid);
    expect(plugins).toHaveLength(1);
    for (const pid of plugins) process.kill(pid, 'SIGKILL');
    expect(await run.validate('random_string', { length: '2' })).toEqual([]);
  });

  it('are killed when they hang', async () => {
    const run = await newBench().run(hashicorp('random'), { timeoutMs: 5000 });
    await run.validate('random_string', { length: '1' });
    const plugins = pluginsOf(process.pid);
    for (const pid of plugins) process.kill(pid, 'SIGSTOP');
    expect(await run.validate('random_string', { length: '2' })).toMatchObject({ kind: 'unanswered', failed: true });
    await expect.poll(() => plugins.map(isRunning), { timeout: 30_000 }).toEqual([false]);
  });

  it.each(['SIGINT', 'SIGKILL'] as const)('end when the run gets %s', async (signal) => {
    const { child } = await runInChild(newBench(), hashicorp('null'), signal);
    const plugins = pluginsOf(child.pid);
    child.kill(signal);
    await expect.poll(() => plugins.map(isRunning), { timeout: 30_000 }).toEqual([false]);
  });

  it('are not started by a warm run', async () => {
    const bench = newBench();
    await (
      await runInChild(bench, hashicorp('null'), 'close')
    ).exited;
    expect((await runInChild(bench, hashicorp('null'), 'close')).printed).toEqual({ answer: [], loadedHttp2: false });
  });
});
