import { types, type Type, type Value } from '../../values/index.js';

/** A value with the type that the schema gives to its place. */
export interface TypedValue {
  readonly value: Value;
  readonly slot: Type;
}

/** The type that a schema gives to one child of a container of type `parent`. */
export function slotType(parent: Type, step: string | number): Type {
  if (parent.kind === 'object') return parent.attributes.get(String(step)) ?? types.dynamic;
  if (parent.kind === 'tuple') return parent.elements[Number(step)] ?? types.dynamic;
  return 'element' in parent ? parent.element : types.dynamic;
}

/** Where a schema takes any type, a plugin is told the value's own along with the value. */
export function carriesItsType(value: Value, slot: Type): boolean {
  return slot.kind === 'dynamic' && value.type.kind !== 'dynamic';
}
