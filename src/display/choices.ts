import {
  childAt,
  factsOf,
  isMapping,
  mapValues,
  nullValue,
  operandsIn,
  operandsOf,
  partOfUnknown,
  termOf,
  types,
  type Value,
} from '../values/index.js';

/** An unknown that is one of several values, and the unknown that says which. */
export interface Choices {
  readonly key: Value;
  readonly byKey: ReadonlyMap<string, Value>;
  /** The keys are `true` and `false`. */
  readonly isCondition: boolean;
}

/** For `settings[terraform.workspace].size`, the size in each workspace. Undefined for any other kind of value. */
export function choicesIn(value: Value): Choices | undefined {
  const term = termOf(value);
  const [condition, whenTrue, whenFalse] = operandsIn('conditional', value) ?? [];
  if (condition && whenTrue && whenFalse) {
    return { key: condition, byKey: new Map(Object.entries({ true: whenTrue, false: whenFalse })), isCondition: true };
  }
  const [table, key] =
    term?.kind === 'part' || (term && factsOf(term).handsOn === 'chosen-element') ? operandsOf(term) : [];
  if (!table || !key) return undefined;
  if (key.kind === 'unknown') return isMapping(table) ? { key, byKey: table.entries, isCondition: false } : undefined;
  const outer = key.kind === 'string' ? choicesIn(table) : undefined;
  if (!outer || key.kind !== 'string') return undefined;
  return {
    ...outer,
    byKey: mapValues(
      outer.byKey,
      (each) =>
        childAt(each, key.value) ?? (each.kind === 'unknown' ? partOfUnknown(each, key, types.dynamic) : nullValue()),
    ),
  };
}
