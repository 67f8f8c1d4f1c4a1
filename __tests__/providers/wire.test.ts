import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { answerKey } from '../../src/providers/answer-key.js';
import { decodeValue, encodeValue } from '../../src/providers/plugin/wire-values.js';
import {
  boolValue,
  identical,
  mapValue,
  nullValue,
  objectValue,
  stringValue,
  tupleValue,
  types,
  unknownValue,
  type Type,
  type Value,
} from '../../src/values/index.js';
import { valueOf } from './harness.js';

it('has the message code that its .proto files generate', () => {
  const args = ['--import', 'tsx', 'scripts/protocol.ts', '--check'];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({ status: 0, stderr: '' });
});

const hex = (value: Value, slot: Type): string => Buffer.from(encodeValue(value, slot)).toString('hex');

it.each([
  { value: unknownValue(types.string), slot: types.string, want: 'd40000' },
  { value: unknownValue(), slot: types.dynamic, want: 'd40000' },
  { value: nullValue(types.bool), slot: types.dynamic, want: '92c40622626f6f6c22c0' },
  { value: valueOf('0.1'), slot: types.number, want: 'a3302e31' },
  { value: valueOf('4294967296'), slot: types.number, want: 'cf0000000100000000' },
  { value: valueOf('{}'), slot: types.object(new Map([['a', types.bool]])), want: '81a161c0' },
  {
    value: mapValue(new Map([['__proto__', boolValue(true)]]), types.bool),
    slot: types.map(types.bool),
    want: '81a95f5f70726f746f5f5fc3',
  },
])('encodes as the protocol says: $want', ({ value, slot, want }) => {
  expect(hex(value, slot)).toBe(want);
});

const text = fc.string({ unit: fc.constantFrom('a', '1', ':', '~', 'é'), maxLength: 2 });
const { value: anyValue } = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom<Value>(nullValue(), nullValue(types.string), unknownValue(), unknownValue(types.number)),
    fc.constantFrom('true', '1', '-7', '0.1', '1e30', '-9007199254740991').map(valueOf),
    text.map(stringValue),
    fc.array(tie('value'), { maxLength: 2 }).map(tupleValue),
    fc.array(fc.tuple(text, tie('value')), { maxLength: 2 }).map((entries) => objectValue(new Map(entries))),
  ),
}));

it('reads back what it writes', () => {
  const survives = (value: Value): boolean =>
    identical(decodeValue(encodeValue(value, types.dynamic), types.dynamic), value);
  fc.assert(fc.property(anyValue, survives), { seed: 1, numRuns: 500 });
});

it('gives one key only to questions that a plugin could not tell apart', () => {
  const slot = types.object(new Map([['a', types.dynamic]]));
  const seen = new Map<string, Value>();
  for (const inner of fc.sample(anyValue, { seed: 1, numRuns: 3000 })) {
    const key = answerKey('managed', 'thing', [{ value: objectValue(new Map([['a', inner]])), slot }]);
    expect(identical(seen.get(key) ?? inner, inner)).toBe(true);
    seen.set(key, inner);
  }
  expect(seen.size).toBeGreaterThan(500);
});
