import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { prepareFunctions } from '../../../src/functions/index.js';
import {
  boolValue,
  deprecationsOf,
  holdsPrivate,
  identical,
  MARK,
  numberValue,
  objectValue,
  stringValue,
  tupleValue,
  types,
  unknownValue,
  withDeprecation,
  withMarks,
  withoutMarksDeep,
  type Value,
} from '../../../src/values/index.js';
import { functions, run } from './harness.js';

const SECRET = 'hunter2';

beforeAll(() => prepareFunctions(functions.keys()));

/** Values that between them suit nearly every parameter. Each is made with a way to mark it, at the top or inside. */
const SAMPLES: ((mark: (value: Value) => Value) => Value)[] = [
  ...[SECRET, `{"${SECRET}": 1}`, `\${${SECRET}}`, `%${SECRET}`, `(${SECRET}`, '10.0.0.0/8', 'aGk=', '1', 'UTF-8'].map(
    (text) => (mark: (value: Value) => Value) => mark(stringValue(text)),
  ),
  (mark) => mark(numberValue(1)),
  (mark) => mark(boolValue(true)),
  (mark) => mark(unknownValue(types.string)),
  (mark) => mark(unknownValue()),
  (mark) => mark(tupleValue([stringValue(SECRET)])),
  (mark) => mark(tupleValue([])),
  (mark) => tupleValue([mark(stringValue(SECRET)), stringValue('1')]),
  (mark) => tupleValue([mark(objectValue(new Map([[SECRET, numberValue(1)]])))]),
  (mark) => mark(objectValue(new Map([[SECRET, tupleValue([stringValue(SECRET)])]]))),
  (mark) => objectValue(new Map([['1', mark(stringValue(SECRET))]])),
];
const PUBLIC = ['"1"', '1', '"%s"', '"10.0.0.0/8"', '["1"]', '[["1"]]', '{ "1" = "a" }', 'true', 'null', 'var.s'];
const SYNTAX = [
  ...['+', '==', '<', '&&', '||'].flatMap((operator) => [`p ${operator} $`, `$ ${operator} p`]),
  ...[
    '!p',
    '-p',
    'p ? $ : $',
    '$ ? p : $',
    'true ? $ : p',
    '"a${p}"',
    '"%{for x in p}${x}%{endfor}"',
    '"%{if p}a%{endif}"',
  ],
  ...[
    '$[p]',
    '{ (p) = $ }',
    '[p, $]',
    'p[*]',
    '[for x in p : x]',
    '{ for k, v in p : k => $ }',
    '[for x in [1] : x if p]',
  ],
  ...['{ for x in [1, 2] : p => x }', '[for k, v in p : {}[k]]', '[for x in p : tonumber(x)]', 'try(p.hunter, $)'],
  ...[
    'try(tonumber(p), 0)',
    'can(tonumber(p))',
    'can(regex("^h", p))',
    'max(p...)',
    'convert(p, object({ hunter = bool }))',
  ],
];

const operand = fc.constantFrom(...PUBLIC);
const calls = (name: string): fc.Arbitrary<string> =>
  fc
    .tuple(fc.array(operand, { maxLength: 2 }), fc.nat(2))
    .map(([others, at]) => `${name}(${others.toSpliced(at, 0, 'p').join(', ')})`);
const forms = (form: string): fc.Arbitrary<string> => operand.map((other) => form.replace(/\$(?!\{)/g, other));

/** The mark stays on the result, keeps the value out of every message, and changes nothing else. */
function holdPrivacy(sources: fc.Arbitrary<string>, numRuns: number): void {
  const property = fc.property(sources, fc.constantFrom(...SAMPLES), (source, sample) => {
    const open = run(source, { p: sample((value) => value) });
    const p = sample((each) => withMarks(each, MARK.private));
    const { value, diagnostics } = run(source, { p });
    const texts = diagnostics.flatMap(({ detail, related = [] }) => [detail, ...related.map(({ message }) => message)]);
    expect(texts.join()).not.toContain(SECRET);
    expect(diagnostics.map(({ summary }) => summary)).toEqual(open.diagnostics.map(({ summary }) => summary));
    expect(identical(withoutMarksDeep(value, MARK.private), open.value)).toBe(true);
    const isUnread = source.startsWith('try(') && !source.startsWith('try(p') && !source.includes('(p)');
    // That a public object lacks a key tells nothing of the private values under its other keys.
    const missesPublicKey =
      source.startsWith('try(p.') && !(p.marks & MARK.private) && !JSON.stringify(open.value).includes(SECRET);
    if (diagnostics.length === 0 && !isUnread && !missesPublicKey) expect(holdsPrivate(value)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns });
}

describe('a private value', () => {
  it.each([...functions.keys()])('stays private through %s()', (name) => {
    holdPrivacy(calls(name), 100);
  });

  it.each(SYNTAX)('stays private through %s', (form) => {
    holdPrivacy(forms(form), 100);
  });

  it.each(['{ a = p, b = 1 }.b', '[p, 1][1]', '[{ a = p, b = 1 }][*].b', 'merge({ a = p }, { b = 1 }).b'])(
    'does not spread to %s',
    (source) => {
      expect(holdsPrivate(run(source, { p: withMarks(stringValue(SECRET), MARK.private) }).value)).toBe(false);
    },
  );
});

describe('a deprecated value', () => {
  const variables = { a: withDeprecation(stringValue('x'), 'A.'), b: withDeprecation(stringValue('y'), 'B.') };

  it.each([
    ['{ first = a, second = b }.first', ['A.']],
    ['[a, b][1]', ['B.']],
    ['upper(a)', ['A.']],
    ['"${a}-${b}"', ['A.', 'B.']],
    ['toset([a, "z"])', ['A.']],
    ['merge({ first = a }, { second = b }).second', ['B.']],
    ['[for each in [a, b] : lower(each)][0]', ['A.']],
  ])('gives its own reason in %s', (source, want) => {
    expect(deprecationsOf(run(source, variables).value)).toEqual(want);
  });
});
