import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  convert,
  deepMarks,
  MARK,
  numberValue,
  objectValue,
  stringValue,
  tupleValue,
  typeFromJson,
  typeMismatch,
  types,
  typesEqual,
  typeToJson,
  unify,
  withMarks,
  type Value,
} from '../../src/values/index.js';
import { concreteTypes, valuesOf } from './arbitraries.js';

const RUNS = { seed: 2, numRuns: 1000 };
const values = concreteTypes.chain((type) => valuesOf(type, true));

function object(entries: Record<string, Value>): Value {
  return objectValue(new Map(Object.entries(entries)));
}

describe('convert', () => {
  it('gives the wanted type, keeps marks, and changes nothing the second time', () => {
    fc.assert(
      fc.property(values, concreteTypes, (value, type) => {
        const converted = convert(withMarks(value, MARK.sensitive), type);
        fc.pre(converted.kind !== 'failure');
        expect(typeToJson(converted.type)).toEqual(typeToJson(type));
        expect(deepMarks(converted)).toBe(MARK.sensitive);
        expect(convert(converted, type)).toBe(converted);
      }),
      { ...RUNS, numRuns: 300 },
    );
  });

  it('fails for every value when the types do not match', () => {
    fc.assert(
      fc.property(values, concreteTypes, (value, type) => {
        fc.pre(typeMismatch(value.type, type) !== undefined);
        expect(convert(value, type).kind).toBe('failure');
      }),
      RUNS,
    );
  });

  it('names the path of a failure', () => {
    const rules = tupleValue([object({ port: numberValue(80) }), object({ port: stringValue('http') })]);
    expect(convert(rules, typeFromJson(['list', ['object', { port: 'number' }]]))).toMatchObject({
      path: [1, 'port'],
      message: 'at [1].port, a number is required, and this string is not one',
    });
  });

  it('points out a misspelt required attribute', () => {
    expect(convert(object({ nmae: stringValue('a') }), typeFromJson(['object', { name: 'string' }]))).toMatchObject({
      message: 'the required attribute "name" is missing ("nmae" may be a misspelling)',
    });
  });

  it('keeps the keys of a sensitive map out of a failure', () => {
    const secret = withMarks(object({ hunter2: stringValue('x') }), MARK.sensitive);
    const failure = convert(tupleValue([secret]), types.list(types.map(types.number)));
    expect(failure.kind).toBe('failure');
    expect(JSON.stringify(failure)).not.toContain('hunter2');
  });
});

describe('unify', () => {
  it('gives a type that each of its inputs converts to', () => {
    fc.assert(
      fc.property(concreteTypes, concreteTypes, (a, b) => {
        const unified = unify([a, b]);
        return !unified || (!typeMismatch(a, unified) && !typeMismatch(b, unified));
      }),
      RUNS,
    );
  });
});

describe('types as JSON', () => {
  it('read back as the same type', () => {
    fc.assert(
      fc.property(concreteTypes, (type) =>
        typesEqual(typeFromJson(JSON.parse(JSON.stringify(typeToJson(type)))), type),
      ),
      RUNS,
    );
  });
});
