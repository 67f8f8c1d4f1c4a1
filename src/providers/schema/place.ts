// A value and its schema are walked together by carrying a `SchemaPlace` along: start at `topOf` the schema, and take
// each step into the value with `placeIn` too. The place hides whether bodies come alone or in a collection, and whether
// they are blocks or nested attributes.
import { mapChildren, type Value } from '../../values/index.js';
import { isOneBody, type AttributeSchema, type BlockSchema, type Nesting } from './schema.js';

/** Where a value lies in a schema. */
export interface SchemaPlace {
  /** Of the nearest attribute or block type. */
  readonly name: string;
  /** The nearest attribute, unless a block type is nearer. */
  readonly attribute: AttributeSchema | undefined;
  /** The schema of the body that lies here, or of each body in the collection that does. */
  readonly inner: { readonly nesting: Nesting; readonly block: BlockSchema } | undefined;
}

export function topOf(block: BlockSchema): SchemaPlace {
  return { name: '', attribute: undefined, inner: { nesting: 'single', block } };
}

export function isBody({ inner }: SchemaPlace): boolean {
  return inner !== undefined && isOneBody(inner.nesting);
}

export function placeIn(parent: SchemaPlace, step: string | number): SchemaPlace {
  if (parent.inner === undefined) return parent;
  const { block } = parent.inner;
  if (!isBody(parent)) return { ...parent, inner: { nesting: 'single', block } };
  const name = String(step);
  const attribute = block.attributes.get(name);
  return { name, attribute, inner: attribute ? attribute.nested : block.blocks.get(name) };
}

/**
 * Changes each attribute and block type of the body at a place, or of each body in the collection there. To go deeper,
 * `change` calls this again. A value with no bodies in it stays as it is.
 */
export function mapMembers(value: Value, place: SchemaPlace, change: (member: Value, at: SchemaPlace) => Value): Value {
  if (place.inner === undefined) return value;
  return mapChildren(value, (part, step) => {
    const at = placeIn(place, step);
    return isBody(place) ? change(part, at) : mapMembers(part, at, change);
  });
}
