import type { Dialect } from '../../config/index.js';
import type { ResourceVertex } from '../../graph/index.js';
import { mapMembers, topOf, type BlockSchema, type SchemaPlace } from '../../providers/index.js';
import { MARK, withMarks, type Value } from '../../values/index.js';
import { deprecatedBy, ephemeralMark, trustedSchema } from '../references/resource-value.js';

/** An instance's value, marked where its schema says that a part is sensitive or deprecated. */
export function withSchemaMarks(value: Value, vertex: ResourceVertex, dialect: Dialect): Value {
  const schema = trustedSchema(vertex);
  const owner = dialect.tracksDeprecatedValues ? vertex.resource.type : undefined;
  const marked = withMarks(schema ? markMembers(value, topOf(schema), owner) : value, ephemeralMark(vertex));
  return owner === undefined ? marked : deprecatedBy(schema, owner, marked);
}

/** A block's value, marked where its schema says that a part is sensitive. */
export function withSensitiveParts(value: Value, schema: BlockSchema): Value {
  return markMembers(value, topOf(schema), undefined);
}

/** `owner` names the block in the text of a deprecation. Without one, deprecations are left out. */
function markMembers(bodies: Value, place: SchemaPlace, owner: string | undefined): Value {
  if (!place.inner || !hasMarks(place.inner.block)) return bodies;
  return mapMembers(bodies, place, (value, at) => {
    const { attribute, inner } = at;
    const name = owner && `${owner}.${at.name}`;
    // A set would take on its members' marks, and one deprecated attribute is no reason to warn of them all.
    const inside = markMembers(value, at, inner?.nesting === 'set' ? undefined : name);
    const marked = withMarks(inside, attribute?.sensitive ? MARK.sensitive : MARK.none);
    return name === undefined ? marked : deprecatedBy(attribute ?? inner?.block, name, marked);
  });
}

function hasMarks({ attributes, blocks }: BlockSchema): boolean {
  for (const { sensitive, deprecated, nested } of attributes.values()) {
    if (sensitive || deprecated || nested) return true;
  }
  return blocks.size > 0;
}
