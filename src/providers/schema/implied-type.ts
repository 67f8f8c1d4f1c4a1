import { hasDynamic, types, withoutOptional, type ObjectType, type Type } from '../../values/index.js';
import { isOneBody, type BlockSchema, type NestedBlockSchema, type Nesting } from './schema.js';

const impliedTypes = new WeakMap<BlockSchema, ObjectType>();

/** The type of the value that a body of this schema decodes to. */
export function impliedType(block: BlockSchema): ObjectType {
  const known = impliedTypes.get(block);
  if (known !== undefined) return known;
  const attributes = new Map<string, Type>();
  for (const [name, { type }] of block.attributes) attributes.set(name, withoutOptional(type));
  for (const [name, nested] of block.blocks) attributes.set(name, nestedBlockType(nested));
  const type = types.object(attributes);
  impliedTypes.set(block, type);
  return type;
}

function nestedBlockType({ nesting, block }: NestedBlockSchema): Type {
  const element = impliedType(block);
  // Such blocks may differ in type from one another, so they make a tuple or an object.
  if ((nesting === 'list' || nesting === 'map') && hasDynamic(element)) return types.dynamic;
  return nest(nesting, element);
}

/** The constraint on an argument made of nested attributes: all but the required ones may be left out. */
export function nestedAttributeType(nesting: Nesting, block: BlockSchema): Type {
  const attributes = new Map<string, Type>();
  const optional = new Set<string>();
  for (const [name, attribute] of block.attributes) {
    attributes.set(name, attribute.type);
    if (!attribute.required) optional.add(name);
  }
  return nest(nesting, types.object(attributes, optional.size > 0 ? optional : undefined));
}

function nest(nesting: Nesting, element: ObjectType): Type {
  return isOneBody(nesting) ? element : types[nesting](element);
}
