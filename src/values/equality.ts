import { boolValue, unknownValue, withMarks } from './construct.js';
import { childValues, deepMarks, isContainer, isMapping, isSequence } from './inspect.js';
import * as num from './number.js';
import { sortedEntries } from './order.js';
import { NOT_NULL, rulesOut } from './refinement.js';
import { childTypes, hasDynamic, typesEqual } from './type-facts.js';
import { types, type Type } from './type.js';
import type { MappingValue, SequenceValue, UnknownValue, Value } from './value.js';

/** Undefined when it depends on something unknown. */
type Verdict = boolean | undefined;

/** The `==` operator: a bool, perhaps unknown, with every mark of both sides. Nothing is converted. */
export function equals(a: Value, b: Value): Value {
  const verdict = compare(a, b);
  const result = verdict === undefined ? unknownValue(types.bool, NOT_NULL) : boolValue(verdict);
  return withMarks(result, deepMarks(a) | deepMarks(b));
}

function compare(a: Value, b: Value): Verdict {
  if (a.kind === 'unknown') return b.kind === 'unknown' ? undefined : compareWithUnknown(b, a);
  if (b.kind === 'unknown') return compareWithUnknown(a, b);
  if (a.kind === 'null' || b.kind === 'null') return a.kind === b.kind;
  if (!isContainer(a) || !isContainer(b)) return isSamePrimitive(a, b);
  if (hasUntypedUnknown(a) || hasUntypedUnknown(b)) {
    return fits(a.type, b.type) || fits(b.type, a.type) ? undefined : false;
  }
  return typesEqual(a.type, b.type) && compareContents(a, b);
}

export function isSamePrimitive(a: Value, b: Value): boolean {
  if (a.kind === 'number') return b.kind === 'number' && num.equal(a.value, b.value);
  return (a.kind === 'string' || a.kind === 'bool') && b.kind === a.kind && a.value === b.value;
}

function compareWithUnknown(known: Value, unknown: UnknownValue): Verdict {
  if (rulesOut(unknown, known)) return false;
  return known.kind === 'null' || fits(known.type, unknown.type) ? undefined : false;
}

function compareContents(a: SequenceValue | MappingValue, b: SequenceValue | MappingValue): Verdict {
  if (a.kind === 'set' && (a.hasUnknown || b.hasUnknown)) return undefined;
  const pairs = pairChildren(a, b);
  if (!pairs) return false;
  // The first pair that is not plainly equal decides, even if it is unknown and a later one differs.
  for (const [left, right] of pairs) {
    const verdict = right !== undefined && compare(left, right);
    if (verdict !== true) return verdict;
  }
  return true;
}

/** Each child of `a` beside its counterpart in `b`, or nothing when the two differ in length. */
function pairChildren(a: Value, b: Value): [Value, Value | undefined][] | undefined {
  if (isSequence(a) && isSequence(b) && a.items.length === b.items.length) {
    return a.items.map((item, index) => [item, b.items[index]]);
  }
  if (isMapping(a) && isMapping(b) && a.entries.size === b.entries.size) {
    return sortedEntries(a).map(([key, entry]) => [entry, b.entries.get(key)]);
  }
  return undefined;
}

function hasUntypedUnknown(value: Value): boolean {
  if (value.kind === 'unknown') return hasDynamic(value.type);
  if (!isContainer(value) || !value.hasUnknown) return false;
  return childValues(value).some(hasUntypedUnknown);
}

/** Whether `type` is `pattern`, with anything in the place of its dynamic parts. */
function fits(type: Type, pattern: Type): boolean {
  if (pattern.kind === 'dynamic' || type === pattern) return true;
  if (type.kind !== pattern.kind) return false;
  const [children, patterns] = [childTypes(type), childTypes(pattern)];
  const matches = (child: Type | undefined, inner: Type): boolean => child !== undefined && fits(child, inner);
  if (children.length !== patterns.length) return false;
  if (type.kind === 'object' && pattern.kind === 'object') {
    return [...pattern.attributes].every(([name, inner]) => matches(type.attributes.get(name), inner));
  }
  return patterns.every((inner, index) => matches(children[index], inner));
}

/** The same in type, marks and content. Unlike with `equals`, two unknowns of one type count as the same. */
export function identical(a: Value, b: Value): boolean {
  return a === b || (typesEqual(a.type, b.type) && sameContent(a, b));
}

function sameContent(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind || a.marks !== b.marks) return false;
  if (a.kind === 'unknown' && b.kind === 'unknown') {
    return a.untilApply === b.untilApply && refinementKey(a) === refinementKey(b);
  }
  if (!isContainer(a)) return a.kind === 'null' || isSamePrimitive(a, b);
  return pairChildren(a, b)?.every(([left, right]) => right !== undefined && sameContent(left, right)) ?? false;
}

function refinementKey({ refinement = {} }: UnknownValue): string {
  const { notNull = false, prefix = '', min, max, minLength = 0, maxLength = Infinity } = refinement;
  const bounds = [min, max].map((bound) => bound && [num.format(bound.value), bound.inclusive]);
  return JSON.stringify([notNull, prefix, bounds, minLength, maxLength]);
}
