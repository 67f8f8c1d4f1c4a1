import type { Num } from './float.js';
import { isContainer, isWhollyKnown } from './inspect.js';
import * as num from './number.js';
import type { MappingValue, Value } from './value.js';

const FIRST_SURROGATE = 0xd800;
/** Members of a set sort by their text, so these characters affect the order. */
const BRACKETS = { list: '[]', set: '[]', map: '{}', tuple: '<>', object: '<>' };
const SORTING_DIGITS = 10;
const SMALLEST_PLAIN_EXPONENT = -4;

/** Orders by code point, as comparing UTF-8 bytes does. JavaScript's own `<` misplaces emoji. */
export function compareStrings(a: string, b: string): number {
  const length = Math.min(a.length, b.length);
  for (let index = 0; index < length; index++) {
    const x = a.charCodeAt(index);
    const y = b.charCodeAt(index);
    if (x === y) continue;
    return x < FIRST_SURROGATE || y < FIRST_SURROGATE
      ? x - y
      : (a.codePointAt(index) ?? x) - (b.codePointAt(index) ?? y);
  }
  return a.length - b.length;
}

export function sortedByKey<Item>(map: ReadonlyMap<string, Item>): [string, Item][] {
  return [...map].sort((a, b) => compareStrings(a[0], b[0]));
}

export function sortedEntries(value: MappingValue): [string, Value][] {
  return sortedByKey(value.entries);
}

/** The value as text, without its marks. Among wholly known values of one type, equal keys mean equal values. */
export function valueKey(value: Value): string {
  return asText(value, num.format);
}

function asText(value: Value, numberText: (number: Num) => string): string {
  switch (value.kind) {
    case 'unknown':
      return '?';
    case 'null':
      return '~';
    case 'bool':
      return value.value ? 'T' : 'F';
    case 'number':
      return numberText(value.value);
    case 'string':
      return JSON.stringify(value.value);
    case 'map':
    case 'object': {
      const entries = sortedEntries(value).map(
        ([key, entry]) => `${JSON.stringify(key)}:${asText(entry, numberText)};`,
      );
      return enclose(value.kind, entries);
    }
    default:
      return enclose(
        value.kind,
        value.items.map((item) => `${asText(item, numberText)};`),
      );
  }
}

function enclose(kind: keyof typeof BRACKETS, parts: readonly string[]): string {
  return BRACKETS[kind].charAt(0) + parts.join('') + BRACKETS[kind].charAt(1);
}

/** Inside a member of a set, a number sorts by its first ten digits, with an exponent when very large or small. */
function sortingText(number: Num): string {
  const [digits = '', power = '0'] = num
    .toFloat(number)
    .toExponential(SORTING_DIGITS - 1)
    .split('e');
  const exponent = Number(power);
  if (exponent >= SMALLEST_PLAIN_EXPONENT && exponent < SORTING_DIGITS) return String(Number(`${digits}e${power}`));
  return `${Number(digits)}e${power.charAt(0)}${power.slice(1).padStart(2, '0')}`;
}

interface Member {
  readonly value: Value;
  readonly key: string;
}

/** Known values come first, then unknowns, then null. */
function sortRank(value: Value): number {
  if (value.kind === 'null') return 2;
  return value.kind === 'unknown' ? 1 : 0;
}

/** Primitives have their natural order. Anything else sorts by its text, so `{a=10}` comes before `{a=9}`. */
function compareMembers({ value: a, key: aKey }: Member, { value: b, key: bKey }: Member): number {
  if (a.kind === 'string' && b.kind === 'string') return compareStrings(a.value, b.value);
  if (a.kind === 'number' && b.kind === 'number') return num.compare(a.value, b.value) || compareStrings(aKey, bKey);
  return sortRank(a) - sortRank(b) || compareStrings(aKey, bKey);
}

/** Sorts, and drops repeats. A member that is not wholly known might differ from any other, so it stays. */
export function asSetMembers(items: readonly Value[]): readonly Value[] {
  if (items.length < 2) return items;
  const seen = new Set<string>();
  const members: Member[] = [];
  for (const value of items) {
    const key = valueKey(value);
    if (seen.has(key) && isWhollyKnown(value)) continue;
    seen.add(key);
    members.push({ value, key: isContainer(value) ? asText(value, sortingText) : key });
  }
  return members.sort(compareMembers).map(({ value }) => value);
}
