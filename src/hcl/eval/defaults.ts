import {
  convert,
  isCollectionType,
  isContainer,
  isMapping,
  isNotNull,
  isSequence,
  mapValues,
  NOT_NULL,
  objectValue,
  refine,
  resultOfForm,
  tupleValue,
  types,
  withMarksOf,
  type ConversionFailure,
  type MappingValue,
  type Type,
  type Value,
} from '../../values/index.js';

/** The defaults of optional attributes, in a tree that follows the type. Branches with none are left out. */
export interface Defaults {
  /** For an object: the default of each attribute that has one. */
  readonly values?: ReadonlyMap<string, Value>;
  /** For an object or a tuple: by attribute or position. */
  readonly children?: ReadonlyMap<string | number, Defaults>;
  /** For a collection. */
  readonly element?: Defaults;
}

export interface TypeConstraint {
  readonly type: Type;
  readonly defaults: Defaults | undefined;
}

export const ANY_CONSTRAINT: TypeConstraint = { type: types.dynamic, defaults: undefined };

/** Fills in the defaults of optional attributes, then converts. */
export function conform(value: Value, { type, defaults }: TypeConstraint): Value | ConversionFailure {
  return convert(applyDefaults(value, defaults), type);
}

function defaultsAt(step: string | number, defaults: Defaults): Defaults | undefined {
  return defaults.element ?? defaults.children?.get(step);
}

export function applyDefaults(value: Value, defaults: Defaults | undefined): Value {
  if (!defaults) return value;
  if (value.kind === 'unknown') return withDefaultsInTerm(value, defaults);
  if (isMapping(value)) return likeOriginal(objectValue(filledEntries(value, defaults)), value);
  if (!isSequence(value)) return value;
  const items = value.items.map((item, index) => applyDefaults(item, defaultsAt(index, defaults)));
  return likeOriginal(tupleValue(items), value);
}

/** The defaults may fill in any part of an unknown, so a comparison must see it change when they do. */
export function withDefaultsInTerm(unknown: Value, defaults: Defaults | undefined): Value {
  if (!defaults || unknown.kind !== 'unknown' || !unknown.standsFor) return unknown;
  return resultOfForm('optional', [unknown, asValue(defaults)], { ...unknown, standsFor: undefined });
}

/** In the shape of what they fill in, so that reading one attribute rests on the defaults of that one alone. */
function asValue({ values, children, element }: Defaults): Value {
  if (element) return tupleValue([asValue(element)]);
  const entries = new Map(Array.from(children ?? [], ([step, inner]) => [String(step), asValue(inner)]));
  for (const [name, fallback] of values ?? []) {
    const inner = entries.get(name);
    entries.set(name, inner ? tupleValue([fallback, inner]) : fallback);
  }
  return objectValue(entries);
}

/** An attribute that is null takes its default just as a missing one does. */
function filledEntries(value: MappingValue, defaults: Defaults): Map<string, Value> {
  const entries = mapValues(value.entries, (entry, name) => applyDefaults(entry, defaultsAt(name, defaults)));
  for (const [name, fallback] of defaults.values ?? []) {
    const given = entries.get(name);
    if (!given || given.kind === 'null') entries.set(name, applyDefaults(fallback, defaultsAt(name, defaults)));
    else if (isNotNull(fallback)) entries.set(name, refine(orElse(given, fallback), NOT_NULL));
  }
  return entries;
}

/** An unknown that may be null may become the default, so its term must include the default. */
export function orElse(given: Value, fallback: Value): Value {
  if (given.kind !== 'unknown' || isNotNull(given)) return given;
  return resultOfForm('default', [given, fallback], { ...given, standsFor: undefined });
}

/** A collection stays one if its filled elements still share a type. If not, the later conversion decides. */
function likeOriginal(filled: Value, original: Value): Value {
  const { type } = original;
  if (!isCollectionType(type)) return withMarksOf(filled, original);
  if (isContainer(filled) && filled.size === 0) return original;
  const collection = convert(filled, types[type.kind](types.dynamic));
  return withMarksOf(collection.kind === 'failure' ? filled : collection, original);
}
