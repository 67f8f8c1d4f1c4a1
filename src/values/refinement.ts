import { graphemes, LIMITS } from '../diagnostics/index.js';
import {
  listValue,
  mapValue,
  numberValue,
  setValue,
  unknownValue,
  withMarks,
  withMarksOf,
  withoutMarks,
} from './construct.js';
import type { Num } from './float.js';
import { hasKnownLength, isContainer, isSequence } from './inspect.js';
import * as num from './number.js';
import { partOfUnknown } from './terms.js';
import { isCollectionType } from './type-facts.js';
import { types, type Type } from './type.js';
import type { Bound, Refinement, UnknownValue, Value } from './value.js';

export const NOT_NULL: Refinement = { notNull: true };

/** Punctuation that nothing after it combines with. */
const SAFE_ENDING = /[-_:;/\\,.(){}[\]|?!~ \t@#$%^&*+"']$/;
/** Longer than any grapheme, and short enough to segment quickly. */
const ENDING_LENGTH = 64;

/** Adds to what is known about an unknown value, which becomes known when only one value is left. */
export function refine(value: Value, facts: Refinement): Value {
  if (value.kind !== 'unknown' || value.type.kind === 'dynamic') return value;
  const refinement = value.refinement ? combined(value.refinement, facts) : facts;
  const only = refinement.notNull ? onlyValue(value.type, refinement, withoutMarks(value)) : undefined;
  return only ? withMarksOf(only, value) : { ...value, refinement };
}

/** Keeps the same object when `NOT_NULL` adds nothing, since the evaluator's memo compares refinements by identity. */
function combined(earlier: Refinement, facts: Refinement): Refinement {
  return facts === NOT_NULL && earlier.notNull ? earlier : Object.assign({}, earlier, facts);
}

/** The one value that the refinement allows, if there is just one. */
function onlyValue(type: Type, refinement: Refinement, origin: UnknownValue): Value | undefined {
  const { min, max, minLength = 0, maxLength } = refinement;
  if (min?.inclusive && max?.inclusive && num.compare(min.value, max.value) === 0) return numberValue(min.value);
  if (!isCollectionType(type) || minLength !== maxLength || minLength > LIMITS.valueSize.most) return undefined;
  if (type.kind === 'map') return minLength === 0 ? mapValue(new Map(), type.element) : undefined;
  const items = Array.from({ length: minLength }, (_, index) =>
    partOfUnknown(origin, numberValue(index), type.element),
  );
  if (type.kind === 'list') return listValue(items, type.element);
  return minLength <= 1 ? setValue(items, type.element) : undefined;
}

/** The part of `text` that still starts the string whatever follows: an accent could change its last character. */
export function safePrefix(text: string): string {
  if (SAFE_ENDING.test(text)) return text;
  const last = graphemes(text.slice(-ENDING_LENGTH)).at(-1) ?? '';
  return text.slice(0, text.length - last.length);
}

export function isNotNull(value: Value): boolean {
  return value.kind === 'unknown' ? value.refinement?.notNull === true : value.kind !== 'null';
}

interface LengthRange {
  readonly minLength: number;
  /** `Infinity` when there is no bound. */
  readonly maxLength: number;
}

/** How many elements a container, known or not, may have. */
export function lengthRange(value: Value): LengthRange {
  if (isContainer(value)) {
    const length = isSequence(value) ? value.items.length : value.entries.size;
    return { minLength: hasKnownLength(value) ? length : 1, maxLength: length };
  }
  const { type } = value;
  if (type.kind === 'tuple') return { minLength: type.elements.length, maxLength: type.elements.length };
  if (type.kind === 'object') return { minLength: type.attributes.size, maxLength: type.attributes.size };
  const refinement = value.kind === 'unknown' ? value.refinement : undefined;
  return { minLength: refinement?.minLength ?? 0, maxLength: refinement?.maxLength ?? Infinity };
}

/** The number of elements, unknown but bounded where it cannot be told. */
export function lengthOf(value: Value): Value {
  const { minLength, maxLength } = lengthRange(value);
  if (minLength === maxLength) return withMarks(numberValue(minLength), value.marks);
  const min = { value: minLength, inclusive: true };
  const max = { value: maxLength, inclusive: true };
  return withMarks(unknownValue(types.number, { notNull: true, min, max }), value.marks);
}

/** The least and the most that a number, known or not, may be. */
export function numberRange(value: Value): { readonly min: Bound; readonly max: Bound } {
  const at = (bound: Num): Bound => ({ value: bound, inclusive: true });
  if (value.kind === 'number') return { min: at(value.value), max: at(value.value) };
  const refinement = value.kind === 'unknown' ? value.refinement : undefined;
  return { min: refinement?.min ?? at(-Infinity), max: refinement?.max ?? at(Infinity) };
}

/** Whether what is known about `unknown` shows that it will not be `known`. */
export function rulesOut(unknown: UnknownValue, known: Value): boolean {
  if (!unknown.refinement) return false;
  if (known.kind === 'null') return isNotNull(unknown);
  if (known.kind === 'string') return !known.value.startsWith(unknown.refinement.prefix ?? '');
  if (known.kind === 'number') {
    const { min, max } = numberRange(unknown);
    return isBeyond(num.compare(min.value, known.value), min) || isBeyond(num.compare(known.value, max.value), max);
  }
  if (!isContainer(known)) return false;
  const [allowed, actual] = [lengthRange(unknown), lengthRange(known)];
  return actual.maxLength < allowed.minLength || actual.minLength > allowed.maxLength;
}

function isBeyond(order: number, bound: Bound): boolean {
  return order > 0 || (order === 0 && !bound.inclusive);
}
