import { childEntries, childValues, deepMarks, MARK, SECRET_MARKS, type Value } from '../values/index.js';
import { placeIn, topOf, type SchemaPlace } from './schema/place.js';
import type { AttributeSchema, BlockSchema } from './schema/schema.js';

/** Whether a plugin that is given this value learns a secret. An unknown one tells it nothing. */
export function revealsSecret(value: Value): boolean {
  const marks = SECRET_MARKS | MARK.writeOnly;
  if ((value.marks & marks) !== MARK.none) return isKnown(value);
  return (deepMarks(value) & marks) !== MARK.none && childValues(value).some(revealsSecret);
}

/** As `revealsSecret`, also counting what is written in an argument that the provider calls sensitive. */
export function configRevealsSecret(config: Value, schema: BlockSchema): boolean {
  return revealsSecret(config) || setsSensitiveArgument(config, topOf(schema));
}

function setsSensitiveArgument(value: Value, place: SchemaPlace): boolean {
  if (isSecretAttribute(place.attribute)) return isKnown(value);
  if (place.inner === undefined) return false;
  return childEntries(value).some(([step, part]) => setsSensitiveArgument(part, placeIn(place, step)));
}

export function isSecretAttribute(attribute: AttributeSchema | undefined): boolean {
  return attribute !== undefined && (attribute.sensitive || attribute.writeOnly);
}

function isKnown(value: Value): boolean {
  return value.kind !== 'null' && value.kind !== 'unknown';
}
