import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  boolValue,
  compareStrings,
  equals,
  identical,
  MARK,
  setValue,
  stringValue,
  types,
  unknownValue,
  withMarks,
} from '../../src/values/index.js';
import { concreteTypes, valuesOf } from './arbitraries.js';

const RUNS = { seed: 3, numRuns: 300 };
const members = concreteTypes.chain((type) => fc.tuple(fc.constant(type), fc.array(valuesOf(type), { maxLength: 6 })));

describe('sets', () => {
  it('do not depend on the order or the repeats of what they are made from', () => {
    fc.assert(
      fc.property(members, ([type, items]) =>
        identical(setValue(items, type), setValue([...items, ...items].reverse(), type)),
      ),
      RUNS,
    );
  });

  it('hold exactly one member equal to each item', () => {
    fc.assert(
      fc.property(members, ([type, items]) => {
        const set = setValue(items, type);
        return items.every(
          (item) => set.items.filter((member) => equals(member, item) === boolValue(true)).length === 1,
        );
      }),
      RUNS,
    );
  });

  it('keep every unknown member', () => {
    const unknown = unknownValue(types.string);
    expect(setValue([unknown, stringValue('a'), unknown], types.string).items).toEqual([
      stringValue('a'),
      unknown,
      unknown,
    ]);
  });

  it('take over the marks of their members', () => {
    const set = setValue([withMarks(stringValue('a'), MARK.sensitive)], types.string);
    expect(set).toMatchObject({ marks: MARK.sensitive, nestedMarks: MARK.none, items: [stringValue('a')] });
  });

  it('order strings as their UTF-8 bytes are ordered', () => {
    const texts = fc.string({ unit: fc.constantFrom('a', 'é', '\uffff', '😀', '😁', '𠀀') });
    fc.assert(
      fc.property(
        texts,
        texts,
        (a, b) => Math.sign(compareStrings(a, b)) === Buffer.compare(Buffer.from(a), Buffer.from(b)),
      ),
      RUNS,
    );
  });
});
