import { enforceLimit } from '../diagnostics/index.js';
import type { Num } from './float.js';
import { deepMarks, deprecationsOf, isContainer, isSequence, isWhollyKnown } from './inspect.js';
import { asSetMembers } from './order.js';
import { mapValues } from './type-facts.js';
import { types, type Type } from './type.js';
import {
  MARK,
  type BoolValue,
  type Contents,
  type MappingValue,
  type Marks,
  type NullValue,
  type NumberValue,
  type Refinement,
  type SequenceValue,
  type StringValue,
  type UnknownValue,
  type Value,
} from './value.js';

const ALL_MARKS: Marks = ~MARK.none;
// Normalizing changes no text that stays below the first combining mark.
const MAY_NEED_NORMALIZING = /[\u0300-\uffff]/;
const TRUE: BoolValue = { kind: 'bool', type: types.bool, marks: MARK.none, value: true };
const FALSE: BoolValue = { kind: 'bool', type: types.bool, marks: MARK.none, value: false };

export function nullValue(type: Type = types.dynamic): NullValue {
  return { kind: 'null', type, marks: MARK.none };
}

/** An unknown of no known type takes no refinement. */
export function unknownValue(type: Type = types.dynamic, refinement?: Refinement): UnknownValue {
  const kept = type.kind === 'dynamic' ? undefined : refinement;
  return { kind: 'unknown', type, marks: MARK.none, refinement: kept, untilApply: false, standsFor: undefined };
}

export const UNKNOWN = unknownValue();

/** Unicode normal form C, which every string and every key is in. */
export function normalizeText(text: string): string {
  return MAY_NEED_NORMALIZING.test(text) ? text.normalize('NFC') : text;
}

export function stringValue(text: string): StringValue {
  enforceLimit('stringLength', text.length);
  return { kind: 'string', type: types.string, marks: MARK.none, value: normalizeText(text) };
}

export function numberValue(value: Num): NumberValue {
  return { kind: 'number', type: types.number, marks: MARK.none, value };
}

export function boolValue(value: boolean): BoolValue {
  return value ? TRUE : FALSE;
}

/** Size and depth are limited here, so every other operation on values can safely recurse. */
function summarize(children: { forEach(visit: (child: Value) => void): void }): Contents {
  const contents = { nestedMarks: 0, hasUnknown: false, hasUnknownToUs: false, hasAnonymous: false, size: 0, depth: 1 };
  children.forEach((child) => {
    contents.nestedMarks |= child.marks;
    contents.size++;
    if (child.kind === 'unknown') {
      contents.hasUnknown = true;
      contents.hasUnknownToUs ||= !child.untilApply;
      contents.hasAnonymous ||= !child.standsFor;
    } else if (isContainer(child)) {
      contents.nestedMarks |= child.nestedMarks;
      contents.hasUnknown ||= child.hasUnknown;
      contents.hasUnknownToUs ||= child.hasUnknownToUs;
      contents.hasAnonymous ||= child.hasAnonymous;
      contents.size += child.size;
      contents.depth = Math.max(contents.depth, child.depth + 1);
    }
  });
  enforceLimit('valueSize', contents.size);
  enforceLimit('nesting', contents.depth);
  return contents;
}

// The fields are listed, not spread, because containers are built all the time.
function sequence(kind: SequenceValue['kind'], type: Type, items: readonly Value[]): SequenceValue {
  const { nestedMarks, hasUnknown, hasUnknownToUs, hasAnonymous, size, depth } = summarize(items);
  return { kind, type, marks: MARK.none, items, nestedMarks, hasUnknown, hasUnknownToUs, hasAnonymous, size, depth };
}

function mapping(kind: MappingValue['kind'], type: Type, entries: ReadonlyMap<string, Value>): MappingValue {
  const { nestedMarks, hasUnknown, hasUnknownToUs, hasAnonymous, size, depth } = summarize(entries);
  return { kind, type, marks: MARK.none, entries, nestedMarks, hasUnknown, hasUnknownToUs, hasAnonymous, size, depth };
}

function typeOf(value: Value): Type {
  return value.type;
}

export function listValue(items: readonly Value[], elementType: Type): SequenceValue {
  return sequence('list', types.list(elementType), items);
}

/** No path leads to a single member of a set, so the members' marks move to the set itself. */
export function setValue(items: readonly Value[], elementType: Type): SequenceValue {
  const { nestedMarks } = summarize(items);
  const plain = nestedMarks === MARK.none ? items : items.map((item) => withoutMarksDeep(item));
  const set = withMarks(sequence('set', types.set(elementType), asSetMembers(plain)), nestedMarks);
  return nestedMarks & MARK.deprecated ? withDeprecation(set, ...items.flatMap(deprecationsOf)) : set;
}

export function tupleValue(items: readonly Value[]): SequenceValue {
  return sequence('tuple', types.tuple(items.map(typeOf)), items);
}

export function mapValue(entries: ReadonlyMap<string, Value>, elementType: Type): MappingValue {
  return mapping('map', types.map(elementType), entries);
}

export function objectValue(entries: ReadonlyMap<string, Value>): MappingValue {
  return mapping('object', types.object(mapValues(entries, typeOf)), entries);
}

/** Rebuilds a container, marks kept, from changed children. Any other value is returned as it is. */
export function mapChildren(value: Value, change: (child: Value, step: string | number) => Value): Value {
  if (!isContainer(value) || value.size === 0) return value;
  if (isSequence(value)) {
    const items = value.items.map((item, index) => change(item, index));
    if (value.kind === 'tuple') return withMarksOf(tupleValue(items), value);
    return withMarksOf((value.kind === 'list' ? listValue : setValue)(items, elementTypeOf(items)), value);
  }
  const entries = mapValues(value.entries, change);
  const changed = value.kind === 'object' ? objectValue(entries) : mapValue(entries, elementTypeOf(entries.values()));
  return withMarksOf(changed, value);
}

export function mapUnknowns(value: Value, change: (unknown: UnknownValue) => Value): Value {
  if (value.kind === 'unknown') return change(value);
  return isWhollyKnown(value) ? value : mapChildren(value, (child) => mapUnknowns(child, change));
}

/** The type of a collection's elements, going by the first that has one. */
export function elementTypeOf(elements: Iterable<Value>): Type {
  for (const { type } of elements) if (type.kind !== 'dynamic') return type;
  return types.dynamic;
}

/** Adds marks. */
export function withMarks<Marked extends Value>(value: Marked, marks: Marks): Marked {
  return (marks & ~value.marks) === MARK.none ? value : { ...value, marks: value.marks | marks };
}

/** Adds the marks that `source` has on itself, with its reasons for being deprecated. */
export function withMarksOf<Marked extends Value>(value: Marked, source: Value): Marked {
  const marked = withMarks(value, source.marks);
  return source.deprecations ? withDeprecation(marked, ...source.deprecations) : marked;
}

/** Marks a value deprecated. A reason is a sentence that names what is deprecated. */
export function withDeprecation<Marked extends Value>(value: Marked, ...reasons: readonly string[]): Marked {
  const deprecations = [...new Set([...(value.deprecations ?? []), ...reasons])];
  return { ...value, marks: value.marks | MARK.deprecated, deprecations };
}

/** Takes marks, by default all, off the value itself but not off what it holds. */
export function withoutMarks<Marked extends Value>(value: Marked, marks: Marks = ALL_MARKS): Marked {
  if ((marks & value.marks) === MARK.none) return value;
  const left = { ...value, marks: value.marks & ~marks };
  return value.deprecations && marks & MARK.deprecated ? { ...left, deprecations: undefined } : left;
}

export function withoutMarksDeep(value: Value, marks: Marks = ALL_MARKS): Value {
  if ((deepMarks(value) & marks) === MARK.none) return value;
  if (!isContainer(value) || (value.nestedMarks & marks) === MARK.none) return withoutMarks(value, marks);
  const strip = (child: Value): Value => withoutMarksDeep(child, marks);
  const nestedMarks = value.nestedMarks & ~marks;
  return isSequence(value)
    ? { ...withoutMarks(value, marks), nestedMarks, items: value.items.map(strip) }
    : { ...withoutMarks(value, marks), nestedMarks, entries: mapValues(value.entries, strip) };
}
