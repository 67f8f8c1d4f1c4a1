import fc from 'fast-check';
import {
  boolValue,
  nullValue,
  num,
  numberValue,
  objectValue,
  stringValue,
  tupleValue,
  type Value,
} from '../../src/values/index.js';

const AWKWARD = [
  '$',
  '%',
  '{',
  '}',
  '${',
  '%{',
  '~',
  '"',
  '\\',
  '\n',
  '\r',
  '\t',
  '\0',
  ' ',
  'for',
  'null',
  'a',
  '-',
  '1',
  'é',
  '日',
  '😀',
  '__proto__',
];

const text = fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 6 });

/** Values of the kinds that a literal can spell, full of what needs escaping or quoting. */
export const literalValue: fc.Arbitrary<Value> = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text.map((each) => stringValue(each)),
    fc.boolean().map((each) => boolValue(each)),
    fc.constant(nullValue()),
    fc
      .tuple(fc.integer(), fc.integer({ min: -30, max: 30 }))
      .map(([digits, power]) => numberValue(num.parse(`${digits}e${power}`) ?? 0)),
    fc.array(tie('value'), { maxLength: 5 }).map((items) => tupleValue(items)),
    fc.array(fc.tuple(text, tie('value')), { maxLength: 5 }).map((entries) => objectValue(new Map(entries))),
  ),
})).value;

const INSERTIONS = ['', ...'" { } ( ) [ ] , = . ${ %{ ? : x * ... \\ => # /* ~ - 1 \n \r\n <<A\n'.split(' ')];

/** `source` with one slip: a character dropped, inserted or replaced. */
export function mutationOf(source: string): fc.Arbitrary<string> {
  return fc
    .tuple(fc.noBias(fc.nat(source.length - 1)), fc.nat(1), fc.noBias(fc.constantFrom(...INSERTIONS)))
    .map(([at, dropped, inserted]) => source.slice(0, at) + inserted + source.slice(at + dropped));
}
