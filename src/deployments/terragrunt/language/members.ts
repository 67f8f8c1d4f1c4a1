import { asKeyword, evaluate, type Expression } from '../../../hcl/index.js';
import {
  isMapping,
  isSequence,
  objectValue,
  tupleValue,
  UNKNOWN,
  withMarks,
  type Value,
} from '../../../values/index.js';
import { unsuitableValue } from '../messages.js';
import { asLiteral, type Field } from './field.js';
import type { Members, UnitReading } from './reading.js';

export const NO_MEMBERS: Members = { byName: new Map(), isOpen: false };

/** Finds where each entry of an object is written. Of a `merge` with an unknown, what comes after that is still known. */
export function membersOf(field: Field | undefined, reading: UnitReading): Members {
  if (!field || field.value.kind === 'null') return NO_MEMBERS;
  const { value, expression } = field;
  const known = reading.membersOf.get(value);
  if (known) return known;
  const earlier = reading.writtenIn.get(value);
  if (earlier && earlier.expression !== expression) return membersOf(earlier, reading);
  if (expression.kind === 'parentheses' || expression.kind === 'lone-interpolation') {
    return membersOf({ ...field, expression: expression.inner, value: { ...value } }, reading);
  }
  if (expression.kind === 'call' && expression.name === 'merge' && !expression.expandsLast) {
    const parts = expression.args.map((argument) => membersOf(partOf(field, argument, reading), reading));
    return parts.reduce((merged, part) => mergeMembers(merged, part, 'shallow'), NO_MEMBERS);
  }
  if (!isMapping(value)) {
    if (value.kind !== 'unknown') field.diagnostics.push(unsuitableValue(field.name, 'an object', expression.range));
    return { byName: new Map(), isOpen: true };
  }
  const items = expression.kind === 'object' ? expression.items : [];
  const written = new Map(items.map((item) => [keyOf(item.key, field, reading), item]));
  const members = Array.from(value.entries, ([name, entry]): [string, Field] => {
    const item = written.get(name);
    const place = item
      ? { nameRange: item.key.range, expression: item.value }
      : { nameRange: expression.range, expression: asLiteral(entry, expression) };
    return [name, { ...field, name, value: withMarks(entry, value.marks), ...place }];
  });
  return { byName: new Map(members), isOpen: false };
}

/** Its problems were reported when the whole was evaluated. */
export function partOf(whole: Field, expression: Expression, { budget }: UnitReading): Field {
  return { ...whole, expression, value: evaluate(expression, whole.scope, [], { budget }), diagnostics: [] };
}

function keyOf(key: Expression, field: Field, reading: UnitReading): string | undefined {
  const keyword = key.kind === 'json-string' ? key.text : asKeyword(key);
  const value = keyword === undefined ? partOf(field, key, reading).value : undefined;
  return value?.kind === 'string' ? value.value : keyword;
}

export function mergeMembers(under: Members, over: Members, strategy: 'shallow' | 'deep'): Members {
  // What we do not know may replace anything that lies under it.
  const byName = new Map(
    Array.from(under.byName, ([name, field]) => [name, over.isOpen ? { ...field, value: UNKNOWN } : field]),
  );
  for (const [name, field] of over.byName) {
    const lower = under.byName.get(name)?.value ?? (under.isOpen ? UNKNOWN : undefined);
    const value = strategy === 'deep' && lower ? mergeDeeply(lower, field.value) : field.value;
    byName.set(
      name,
      value === field.value ? field : { ...field, value, expression: asLiteral(value, field.expression) },
    );
  }
  return { byName, isOpen: under.isOpen || over.isOpen };
}

/** Lists are joined, objects are merged key by key, and anything else is replaced. */
export function mergeDeeply(under: Value, over: Value): Value {
  const marks = under.marks | over.marks;
  if (!isSequence(over) && !isMapping(over)) return over;
  if (under.kind === 'unknown') return withMarks(UNKNOWN, marks);
  if (isSequence(under) && isSequence(over)) return withMarks(tupleValue([...under.items, ...over.items]), marks);
  if (!isMapping(under) || !isMapping(over)) return over;
  const entries = new Map(under.entries);
  for (const [key, value] of over.entries) {
    const lower = entries.get(key);
    entries.set(key, lower ? mergeDeeply(lower, value) : value);
  }
  return withMarks(objectValue(entries), marks);
}

/** The object that the members make. `membersOf` gives them back for it. */
export function objectOf(members: Members, reading: UnitReading): Value {
  const entries = new Map(Array.from(members.byName, ([name, { value }]) => [name, value]));
  const object = members.isOpen ? { ...UNKNOWN } : objectValue(entries);
  reading.membersOf.set(object, members);
  return object;
}
