import { isPrimitiveType, unknownValue, type Value } from '../../values/index.js';
import { mapMembers, topOf, type SchemaPlace } from './place.js';
import type { AttributeSchema, BlockSchema } from './schema.js';

/**
 * In the older SDK, a provider's argument is required in the schema until its environment variable is set, as vault's
 * `address` is without VAULT_ADDR. Nothing in the protocol tells it from one that is always required, and we cannot
 * see the environment where the configuration runs. So leaving out such an argument proves no mistake.
 */
function mayComeFromEnvironment({ required, type }: AttributeSchema): boolean {
  return required && isPrimitiveType(type);
}

export function withEnvironmentArgumentsOptional(schema: BlockSchema): BlockSchema {
  const attributes = [...schema.attributes].map(([name, attribute]): [string, AttributeSchema] => [
    name,
    mayComeFromEnvironment(attribute)
      ? { ...attribute, required: false, optional: true, mayComeFromEnvironment: true }
      : attribute,
  ]);
  const blocks = [...schema.blocks].map(
    ([name, nested]) => [name, { ...nested, block: withEnvironmentArgumentsOptional(nested.block) }] as const,
  );
  return { ...schema, attributes: new Map(attributes), blocks: new Map(blocks) };
}

/** So that the plugin's own validator does not miss them either. `schema` is as the plugin gave it. */
export function withEnvironmentArgumentsUnknown(body: Value, schema: BlockSchema): Value {
  const fill = (value: Value, at: SchemaPlace): Value => {
    if (at.attribute === undefined) return mapMembers(value, at, fill);
    return value.kind === 'null' && mayComeFromEnvironment(at.attribute) ? unknownValue(at.attribute.type) : value;
  };
  return mapMembers(body, topOf(schema), fill);
}
