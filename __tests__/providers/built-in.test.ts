import { expect, it } from 'vitest';
import { BUILT_IN_PROVIDER } from '../../src/config/index.js';
import { CONNECTION_SCHEMA, provisionerSchema, validateProvisioner } from '../../src/providers/index.js';
import { objectValue, stringValue, types, unknownValue } from '../../src/values/index.js';
import { Bench, configOf, summariesOf, valueOf, type Arguments } from './harness.js';

const unknown = unknownValue(types.string);
const REMOTE_EXEC = 'Invalid remote-exec provisioner configuration';

it.each<{ type: string; given: Arguments; want: string[] }>([
  { type: 'file', given: { source: '"a"' }, want: [] },
  { type: 'file', given: {}, want: ["Must provide one of 'source' or 'content'"] },
  { type: 'file', given: { source: unknown, content: unknown }, want: ["Cannot set both 'source' and 'content'"] },
  { type: 'local-exec', given: { command: '""' }, want: [] },
  { type: 'remote-exec', given: { inline: '[]' }, want: [] },
  { type: 'remote-exec', given: {}, want: [REMOTE_EXEC] },
  { type: 'remote-exec', given: { inline: '["a"]', script: '"a"' }, want: [REMOTE_EXEC] },
])('validates a $type provisioner with $given', ({ type, given, want }) => {
  const config = configOf(provisionerSchema(type) ?? CONNECTION_SCHEMA, given);
  expect(validateProvisioner(type, config).map(({ summary }) => summary)).toEqual(want);
});

const BAD_TYPE = 'error Invalid backend configuration @backend';
const BAD_CONFIG = 'error Invalid backend configuration @config';

it.each<{ given: Arguments; want: string[] }>([
  { given: { backend: '"s3"', config: '{ bucket = "a", key = "b", region = "us-east-1" }' }, want: [] },
  { given: { backend: '"remote"', config: '{ organization = "a", workspaces = { name = "b" } }' }, want: [] },
  { given: { backend: '"local"' }, want: [] },
  { given: { backend: '"floppy"' }, want: [BAD_TYPE] },
  { given: { backend: '"etcd"' }, want: [BAD_TYPE] },
  { given: { backend: '"floppy"', config: objectValue(new Map([['a', unknown]])) }, want: [] },
  { given: { backend: '"s3"' }, want: [BAD_CONFIG] },
  { given: { backend: '"gcs"', config: '{ buckt = "a" }' }, want: [BAD_CONFIG] },
  { given: { backend: '"local"', config: unknown }, want: [BAD_CONFIG] },
  { given: { backend: unknown, config: '"x"' }, want: [BAD_CONFIG] },
  { given: { backend: unknown, config: '{ anything = 1 }' }, want: [] },
  { given: { backend: unknown, defaults: '["x"]' }, want: ['error Invalid default values @defaults'] },
])('validates terraform_remote_state with $given', async ({ given, want }) => {
  const run = await new Bench().run(BUILT_IN_PROVIDER);
  expect(summariesOf(await run.validate('terraform_remote_state', given, 'data'))).toEqual(want);
});

it.each<{ given: Arguments; want: string[] }>([
  { given: { input: '{ a = 1 }' }, want: [] },
  { given: { output: '"x"' }, want: ['error "output" attribute is read-only @output'] },
])('validates terraform_data with $given', async ({ given, want }) => {
  const run = await new Bench().run(BUILT_IN_PROVIDER);
  expect(summariesOf(await run.validate('terraform_data', given))).toEqual(want);
});

it('calls the built-in functions', async () => {
  const { provider } = await new Bench().run(BUILT_IN_PROVIDER);
  expect(provider.functionSignature('encode_tfvars')?.returns).toEqual(types.string);
  const encoded = await provider.callFunction('encode_tfvars', [valueOf('{ a = 1 }')]);
  expect(encoded).toEqual({ kind: 'value', value: stringValue('a = 1\n') });
  expect(await provider.callFunction('decode_tfvars', [valueOf('"a ="')])).toMatchObject({ kind: 'error' });
});
