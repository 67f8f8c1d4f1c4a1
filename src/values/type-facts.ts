import { enforceLimit } from '../diagnostics/index.js';
import { types, type CollectionType, type PrimitiveType, type Type } from './type.js';

export function isPrimitiveType(type: Type): type is PrimitiveType {
  return type.kind === 'string' || type.kind === 'number' || type.kind === 'bool';
}

export function isCollectionType(type: Type): type is CollectionType {
  return type.kind === 'list' || type.kind === 'set' || type.kind === 'map';
}

export function isSequenceType({ kind }: Type): boolean {
  return kind === 'list' || kind === 'set' || kind === 'tuple';
}

export function isMappingType({ kind }: Type): boolean {
  return kind === 'map' || kind === 'object';
}

/** The element type of a list, set or map. Any other type gives `dynamic`. */
export function elementOf(type: Type): Type {
  return isCollectionType(type) ? type.element : types.dynamic;
}

/** The types directly inside: a collection's element type, or one for each element or attribute. */
export function childTypes(type: Type): readonly Type[] {
  if (isCollectionType(type)) return [type.element];
  if (type.kind === 'tuple') return type.elements;
  return type.kind === 'object' ? [...type.attributes.values()] : [];
}

/** The same keys with new values. */
export function mapValues<From, To>(
  map: ReadonlyMap<string, From>,
  change: (value: From, key: string) => To,
): Map<string, To> {
  const result = new Map<string, To>();
  map.forEach((value, key) => result.set(key, change(value, key)));
  return result;
}

/** Which attributes are optional makes no difference. */
export function typesEqual(a: Type, b: Type): boolean {
  if (a === b) return true;
  switch (a.kind) {
    case 'list':
    case 'set':
    case 'map':
      return b.kind === a.kind && typesEqual(a.element, b.element);
    case 'tuple':
      return (
        b.kind === 'tuple' &&
        a.elements.length === b.elements.length &&
        a.elements.every((element, index) => equalsIfPresent(element, b.elements[index]))
      );
    case 'object':
      if (b.kind !== 'object' || a.attributes.size !== b.attributes.size) return false;
      for (const [name, type] of a.attributes) if (!equalsIfPresent(type, b.attributes.get(name))) return false;
      return true;
    default:
      return a.kind === b.kind;
  }
}

function equalsIfPresent(a: Type, b: Type | undefined): boolean {
  return b !== undefined && typesEqual(a, b);
}

interface Facts {
  hasDynamic: boolean;
  hasOptional: boolean;
  size: number;
  depth: number;
}

const PRIMITIVE: Readonly<Facts> = { hasDynamic: false, hasOptional: false, size: 0, depth: 0 };
const DYNAMIC: Readonly<Facts> = { ...PRIMITIVE, hasDynamic: true };
// Types share their parts, so a walk that remembered nothing could take exponential time.
const knownFacts = new WeakMap<Type, Facts>();
const plainTypes = new WeakMap<Type, Type>();

function factsOf(type: Type): Readonly<Facts> {
  if (isPrimitiveType(type)) return PRIMITIVE;
  if (type.kind === 'dynamic') return DYNAMIC;
  const known = knownFacts.get(type);
  if (known) return known;
  const facts = { hasDynamic: false, hasOptional: type.kind === 'object' && !!type.optional?.size, size: 0, depth: 1 };
  for (const child of childTypes(type)) {
    const inner = factsOf(child);
    facts.hasDynamic ||= inner.hasDynamic;
    facts.hasOptional ||= inner.hasOptional;
    facts.size += inner.size + 1;
    facts.depth = Math.max(facts.depth, inner.depth + 1);
  }
  knownFacts.set(type, facts);
  return facts;
}

export function hasDynamic(type: Type): boolean {
  return factsOf(type).hasDynamic;
}

/** The type of an unknown can grow without building any value, so the limits on values do not catch it. */
export function enforceTypeLimits(type: Type): void {
  const { size, depth } = factsOf(type);
  enforceLimit('valueSize', size);
  enforceLimit('nesting', depth);
}

/** The type that a value has once it meets this constraint. */
export function withoutOptional(type: Type): Type {
  if (!factsOf(type).hasOptional) return type;
  const plain = plainTypes.get(type) ?? rebuildWithoutOptional(type);
  plainTypes.set(type, plain);
  return plain;
}

function rebuildWithoutOptional(type: Type): Type {
  if (isCollectionType(type)) return types[type.kind](withoutOptional(type.element));
  if (type.kind === 'tuple') return types.tuple(type.elements.map(withoutOptional));
  return type.kind === 'object' ? types.object(mapValues(type.attributes, withoutOptional)) : type;
}

/** A tuple counts, since it may hold one. */
export function holdsObject(type: Type): boolean {
  return isCollectionType(type) ? holdsObject(type.element) : type.kind === 'object' || type.kind === 'tuple';
}
