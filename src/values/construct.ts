import { enforceLimit } from '../diagnostics/index.js';
import type { Num } from './float.js';
import { deepMarks, isContainer, isSequence } from './inspect.js';
import { asSetMembers } from './order.js';
import { mapValues } from './type-facts.js';
import { types, type Type } from './type.js';
import {
  MARK,
  type BoolValue,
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
  return { kind: 'unknown', type, marks: MARK.none, refinement: kept, untilApply: false };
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

type Contents = Pick<SequenceValue, 'nestedMarks' | 'hasUnknown' | 'hasUnknownToUs' | 'size' | 'depth'>;

/** Bounding size and depth here is what lets every other operation on values be a plain recursion. */
function survey(children: { forEach(visit: (child: Value) => void): void }): Contents {
  const contents = { nestedMarks: 0, hasUnknown: false, hasUnknownToUs: false, size: 0, depth: 1 };
  children.forEach((child) => {
    contents.nestedMarks |= child.marks;
    contents.size++;
    if (child.kind === 'unknown') {
      contents.hasUnknown = true;
      contents.hasUnknownToUs ||= !child.untilApply;
    } else if (isContainer(child)) {
      contents.nestedMarks |= child.nestedMarks;
      contents.hasUnknown ||= child.hasUnknown;
      contents.hasUnknownToUs ||= child.hasUnknownToUs;
      contents.size += child.size;
      contents.depth = Math.max(contents.depth, child.depth + 1);
    }
  });
  enforceLimit('valueSize', contents.size);
  enforceLimit('nesting', contents.depth);
  return contents;
}

function sequence(kind: SequenceValue['kind'], type: Type, items: readonly Value[]): SequenceValue {
  const { nestedMarks, hasUnknown, hasUnknownToUs, size, depth } = survey(items);
  return { kind, type, marks: MARK.none, items, nestedMarks, hasUnknown, hasUnknownToUs, size, depth };
}

function mapping(kind: MappingValue['kind'], type: Type, entries: ReadonlyMap<string, Value>): MappingValue {
  const { nestedMarks, hasUnknown, hasUnknownToUs, size, depth } = survey(entries);
  return { kind, type, marks: MARK.none, entries, nestedMarks, hasUnknown, hasUnknownToUs, size, depth };
}

function typeOf(value: Value): Type {
  return value.type;
}

export function listValue(items: readonly Value[], elementType: Type): SequenceValue {
  return sequence('list', types.list(elementType), items);
}

/** Members have no address of their own, so their marks move to the set. */
export function setValue(items: readonly Value[], elementType: Type): SequenceValue {
  const { nestedMarks } = survey(items);
  const plain = nestedMarks === MARK.none ? items : items.map((item) => withoutMarksDeep(item));
  return withMarks(sequence('set', types.set(elementType), asSetMembers(plain)), nestedMarks);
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
    if (value.kind === 'tuple') return withMarks(tupleValue(items), value.marks);
    return withMarks((value.kind === 'list' ? listValue : setValue)(items, elementTypeOf(items)), value.marks);
  }
  const entries = mapValues(value.entries, change);
  const changed = value.kind === 'object' ? objectValue(entries) : mapValue(entries, elementTypeOf(entries.values()));
  return withMarks(changed, value.marks);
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

/** Takes marks, by default all, off the value itself but not off what it holds. */
export function withoutMarks<Marked extends Value>(value: Marked, marks: Marks = ALL_MARKS): Marked {
  return (marks & value.marks) === MARK.none ? value : { ...value, marks: value.marks & ~marks };
}

export function withoutMarksDeep(value: Value, marks: Marks = ALL_MARKS): Value {
  if ((deepMarks(value) & marks) === MARK.none) return value;
  if (!isContainer(value) || (value.nestedMarks & marks) === MARK.none) return withoutMarks(value, marks);
  const strip = (child: Value): Value => withoutMarksDeep(child, marks);
  const left = { marks: value.marks & ~marks, nestedMarks: value.nestedMarks & ~marks };
  return isSequence(value)
    ? { ...value, ...left, items: value.items.map(strip) }
    : { ...value, ...left, entries: mapValues(value.entries, strip) };
}
