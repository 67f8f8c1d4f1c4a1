// Whether one type converts to another, and which type several can all convert to. The two call each other.
import {
  failureAt,
  missingAttributes,
  mixedElements,
  wrongLength,
  wrongType,
  type ConversionFailure,
} from './mismatch.js';
import {
  childTypes,
  isCollectionType,
  isMappingType,
  isPrimitiveType,
  isSequenceType,
  mapValues,
  typesEqual,
} from './type-facts.js';
import { types, type CollectionType, type ObjectType, type TupleType, type Type } from './type.js';

/** Why no value of type `from` converts to `to`; nothing if some may. */
export function typeMismatch(from: Type, to: Type): ConversionFailure | undefined {
  if (from === to || from.kind === 'dynamic' || to.kind === 'dynamic') return undefined;
  if (isCollectionType(to)) return collectionMismatch(from, to);
  if (to.kind === 'object') return objectMismatch(from, to);
  if (to.kind === 'tuple') return tupleMismatch(from, to);
  const converts = isPrimitiveType(from) && (from.kind === to.kind || from.kind === 'string' || to.kind === 'string');
  return converts ? undefined : wrongType(from, to);
}

/** Maps are made from maps and objects; lists and sets from lists, sets and tuples. */
export function canFill(from: Type, to: CollectionType): boolean {
  return to.kind === 'map' ? isMappingType(from) : isSequenceType(from);
}

/** What the elements of `from` become in a collection: `any` stands for the one type that suits them all. */
export function elementTarget(from: Type, to: CollectionType): Type | undefined {
  const elements = childTypes(from);
  if (to.element.kind !== 'dynamic' || elements.length === 0) return to.element;
  const common = unify(elements);
  const losesTypes = common?.kind === 'dynamic' && elements.some((element) => element.kind !== 'dynamic');
  return losesTypes && to.kind !== 'map' ? undefined : common;
}

function collectionMismatch(from: Type, to: CollectionType): ConversionFailure | undefined {
  if (!canFill(from, to)) return wrongType(from, to);
  const target = elementTarget(from, to);
  if (!target) return mixedElements(to.kind);
  if (from.kind === 'object') return firstMismatch(from.attributes, () => target);
  if (from.kind === 'tuple') return firstMismatch(from.elements.entries(), () => target);
  return childTypes(from).some((element) => typeMismatch(element, target)) ? wrongType(from, to) : undefined;
}

function objectMismatch(from: Type, to: ObjectType): ConversionFailure | undefined {
  const target = (name: string): Type | undefined => to.attributes.get(name);
  if (from.kind === 'object') return missingAttributes(from.attributes, to) ?? firstMismatch(from.attributes, target);
  if (from.kind !== 'map') return wrongType(from, to);
  const given = mapValues(to.attributes, () => from.element);
  return firstMismatch(given, (name) => (to.optional?.has(name) ? undefined : target(name)));
}

function tupleMismatch(from: Type, to: TupleType): ConversionFailure | undefined {
  if (from.kind !== 'tuple') return wrongType(from, to);
  if (from.elements.length !== to.elements.length) return wrongLength(from.elements.length, to.elements.length);
  return firstMismatch(from.elements.entries(), (index) => to.elements[index]);
}

function firstMismatch<Step extends string | number>(
  children: Iterable<readonly [Step, Type]>,
  targetOf: (step: Step) => Type | undefined,
): ConversionFailure | undefined {
  for (const [step, child] of children) {
    const mismatch = typeMismatch(child, targetOf(step) ?? types.dynamic);
    if (mismatch) return failureAt(step, mismatch);
  }
  return undefined;
}

/** The one type that all of these convert to, if there is one. */
export function unify(all: readonly Type[]): Type | undefined {
  const [first] = all;
  if (!first || all.every((type) => typesEqual(type, first))) return first;
  const kinds = new Set(all.map((type) => type.kind));
  const someDynamic = kinds.delete('dynamic');
  if (kinds.size === 1 && !all.some(isPrimitiveType)) return someDynamic ? types.dynamic : unifyOneKind(first, all);
  if (kinds.has('object') && kinds.has('tuple')) return undefined;
  const merged = kinds.size === 2 && !someDynamic ? unifyWithCollection(all, kinds) : undefined;
  return merged ?? [...new Set(all)].sort(byPreference).find((candidate) => suitsAll(candidate, all));
}

/** Whether two types clash whatever their dynamic parts turn out to be, and however long their sequences are. */
export function neverUnify(a: Type, b: Type): boolean {
  if (a.kind === 'dynamic' || b.kind === 'dynamic') return false;
  if (isPrimitiveType(a) || isPrimitiveType(b)) return !unify([a, b]);
  if (isSequenceType(a) !== isSequenceType(b)) return true;
  if (a.kind !== 'object' || b.kind !== 'object') return false;
  return sameShape(a, b) && [...a.attributes].some(([name, type]) => neverUnify(type, b.attributes.get(name) ?? type));
}

function suitsAll(candidate: Type, all: readonly Type[]): boolean {
  return all.every((type) => !typeMismatch(type, candidate));
}

function unifyOneKind(first: Type, all: readonly Type[]): Type | undefined {
  if (isCollectionType(first)) return unifyAsCollection(first.kind, all);
  const fallback = first.kind === 'object' ? 'map' : 'list';
  if (!all.every((type) => sameShape(type, first))) return unifyAsCollection(fallback, all);
  const unified = first.kind === 'object' ? unifyAttributes(first, all) : unifyPositions(first, all);
  return unified && (suitsAll(unified, all) ? unified : unifyAsCollection(fallback, all));
}

function sameShape(a: Type, b: Type): boolean {
  if (a.kind !== 'object' || b.kind !== 'object') return childTypes(a).length === childTypes(b).length;
  return a.attributes.size === b.attributes.size && [...a.attributes.keys()].every((name) => b.attributes.has(name));
}

function unifyAttributes(first: ObjectType, all: readonly Type[]): Type | undefined {
  const attributes = new Map<string, Type>();
  for (const name of first.attributes.keys()) {
    const unified = unify(all.flatMap((type) => (type.kind === 'object' && type.attributes.get(name)) || []));
    if (!unified) return undefined;
    attributes.set(name, unified);
  }
  return types.object(attributes);
}

function unifyPositions(first: Type, all: readonly Type[]): Type | undefined {
  const elements = childTypes(first).map((_, index) => unify(all.flatMap((type) => childTypes(type)[index] ?? [])));
  return elements.every((element) => element !== undefined) ? types.tuple(elements) : undefined;
}

function unifyAsCollection(kind: CollectionType['kind'], all: readonly Type[]): Type | undefined {
  const element = unify(all.flatMap(childTypes));
  const collection = element && types[kind](element);
  return collection && suitsAll(collection, all) ? collection : undefined;
}

/** Tuples among lists, or objects among maps, first become one such collection themselves. */
function unifyWithCollection(all: readonly Type[], kinds: ReadonlySet<Type['kind']>): Type | undefined {
  const kind = kinds.has('map') ? 'map' : 'list';
  if (!kinds.has(kind) || !kinds.has(kind === 'map' ? 'object' : 'tuple')) return undefined;
  const structures = all.filter((type) => type.kind !== kind);
  const merged = unifyAsCollection(kind, structures);
  return merged && unify([merged, ...all.filter((type) => type.kind === kind)]);
}

/** The order in which types are tried as the common one: the most general first, and `dynamic` last. */
const PREFERENCE: Readonly<Record<Type['kind'], number>> = {
  string: 0,
  list: 0,
  map: 0,
  set: 1,
  number: 2,
  bool: 2,
  tuple: 2,
  object: 2,
  dynamic: 3,
};

function byPreference(a: Type, b: Type): number {
  if (isCollectionType(a) && a.kind === b.kind) return byPreference(a.element, b.element);
  return PREFERENCE[a.kind] - PREFERENCE[b.kind];
}
