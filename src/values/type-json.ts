import { sortedByKey } from './order.js';
import { types, type Type } from './type.js';

/** A type as plugins and plan files write it: `"string"`, `["list", "number"]`, `["object", {"a": "bool"}]`. */
export type TypeJson =
  | 'string'
  | 'number'
  | 'bool'
  | 'dynamic'
  | readonly ['list' | 'set' | 'map', TypeJson]
  | readonly ['tuple', readonly TypeJson[]]
  | readonly ['object', Readonly<Record<string, TypeJson>>, (readonly string[])?];

function isArray(json: unknown): json is readonly unknown[] {
  return Array.isArray(json);
}

/** Takes parsed JSON, and throws if that is not a type. */
export function typeFromJson(json: unknown): Type {
  if (json === 'string' || json === 'number' || json === 'bool' || json === 'dynamic') return types[json];
  const [kind, inner, optional] = isArray(json) ? json : [];
  if (kind === 'list' || kind === 'set' || kind === 'map') return types[kind](typeFromJson(inner));
  if (kind === 'tuple' && isArray(inner)) return types.tuple(inner.map(typeFromJson));
  if (kind === 'object' && typeof inner === 'object' && inner !== null) {
    const attributes = new Map(Object.entries(inner).map(([name, type]) => [name, typeFromJson(type)]));
    return types.object(attributes, isArray(optional) ? new Set(optional.map(String)) : undefined);
  }
  throw new Error(`${JSON.stringify(json)} does not describe a type`);
}

/** Gives data for `JSON.stringify`. */
export function typeToJson(type: Type): TypeJson {
  switch (type.kind) {
    case 'list':
    case 'set':
    case 'map':
      return [type.kind, typeToJson(type.element)];
    case 'tuple':
      return ['tuple', type.elements.map(typeToJson)];
    case 'object': {
      const sorted = sortedByKey(type.attributes);
      const attributes = Object.fromEntries(sorted.map(([name, inner]) => [name, typeToJson(inner)]));
      return type.optional?.size ? ['object', attributes, [...type.optional].sort()] : ['object', attributes];
    }
    default:
      return type.kind;
  }
}
