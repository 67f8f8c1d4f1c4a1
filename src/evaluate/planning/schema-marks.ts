import type { Dialect } from '../../config/index.js';
import type { ResourceVertex } from '../../graph/index.js';
import type { BlockSchema } from '../../providers/index.js';
import { mapChildren, MARK, withMarks, type Value } from '../../values/index.js';
import { deprecatedBy, ephemeralMark, trustedSchema } from '../references/resource-value.js';
import { mapBodies } from './planned-value.js';

/** An instance's value, marked where its schema says that a part is sensitive or deprecated. */
export function withSchemaMarks(value: Value, vertex: ResourceVertex, dialect: Dialect): Value {
  const schema = trustedSchema(vertex);
  const owner = dialect.tracksDeprecatedValues ? vertex.resource.type : undefined;
  const marked = withMarks(schema ? markBlock(value, schema, owner) : value, ephemeralMark(vertex));
  return owner === undefined ? marked : deprecatedBy(schema, owner, marked);
}

/** A block's value, marked where its schema says that a part is sensitive. */
export function withSensitiveParts(value: Value, schema: BlockSchema): Value {
  return markBlock(value, schema, undefined);
}

/** `owner` names the block in the text of a deprecation. Without one, deprecations are left out. */
function markBlock(block: Value, schema: BlockSchema, owner: string | undefined): Value {
  if (!hasMarks(schema)) return block;
  return mapChildren(block, (value, step) => {
    const attribute = schema.attributes.get(String(step));
    const nested = attribute ? attribute.nested : schema.blocks.get(String(step));
    const name = owner && `${owner}.${step}`;
    // A set would take on its members' marks, and one deprecated attribute is no reason to warn of them all.
    const inner = nested
      ? mapBodies(value, nested, (body, inside) => markBlock(body, inside, nested.nesting === 'set' ? undefined : name))
      : value;
    const marked = withMarks(inner, attribute?.sensitive ? MARK.sensitive : MARK.none);
    return name === undefined ? marked : deprecatedBy(attribute ?? nested?.block, name, marked);
  });
}

function hasMarks({ attributes, blocks }: BlockSchema): boolean {
  for (const { sensitive, deprecated, nested } of attributes.values()) {
    if (sensitive || deprecated || nested) return true;
  }
  return blocks.size > 0;
}
