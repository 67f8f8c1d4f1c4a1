import { childValues, deepMarks, isMapping, MARK, SECRET_MARKS, type Value } from '../values/index.js';
import { isOneBody, type BlockSchema, type Nesting } from './schema/schema.js';

/** Whether a plugin that is given this value learns a secret. An unknown one tells it nothing. */
export function revealsSecret(value: Value): boolean {
  const marks = SECRET_MARKS | MARK.writeOnly;
  if ((value.marks & marks) !== MARK.none) return isKnown(value);
  return (deepMarks(value) & marks) !== MARK.none && childValues(value).some(revealsSecret);
}

/** As `revealsSecret`, also counting what is written in an argument that the provider calls sensitive. */
export function configRevealsSecret(config: Value, schema: BlockSchema): boolean {
  return revealsSecret(config) || setsSensitiveArgument(config, schema);
}

function setsSensitiveArgument(config: Value, schema: BlockSchema): boolean {
  if (!isMapping(config)) return false;
  return [...config.entries].some(([name, value]) => {
    const attribute = schema.attributes.get(name);
    if (attribute?.sensitive || attribute?.writeOnly) return isKnown(value);
    const inner = attribute?.nested ?? schema.blocks.get(name);
    return inner && bodiesOf(value, inner.nesting).some((body) => setsSensitiveArgument(body, inner.block));
  });
}

function bodiesOf(value: Value, nesting: Nesting): readonly Value[] {
  return isOneBody(nesting) ? [value] : childValues(value);
}

function isKnown(value: Value): boolean {
  return value.kind !== 'null' && value.kind !== 'unknown';
}
