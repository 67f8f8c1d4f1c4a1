import { deepMarks, isMapping, isSequence, MARK, SECRET_MARKS, type Value } from '../values/index.js';
import type { BlockSchema, Nesting } from './schema/schema.js';

/** Whether a plugin that is given this value learns a secret. An unknown one tells it nothing. */
export function holdsSecret(value: Value): boolean {
  if ((value.marks & (SECRET_MARKS | MARK.writeOnly)) !== MARK.none) return isKnown(value);
  return childrenOf(value).some(holdsSecret);
}

/** Not even the hash of such a value is stored: a short one could be found from it by trial. */
export function holdsPrivate(value: Value): boolean {
  return (deepMarks(value) & MARK.private) !== MARK.none;
}

/** As `holdsSecret`, also counting what is written in an argument that the provider calls sensitive. */
export function configHoldsSecret(config: Value, schema: BlockSchema): boolean {
  return holdsSecret(config) || setsSensitiveArgument(config, schema);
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
  return nesting === 'single' || nesting === 'group' ? [value] : childrenOf(value);
}

function childrenOf(value: Value): readonly Value[] {
  if (isSequence(value)) return value.items;
  return isMapping(value) ? [...value.entries.values()] : [];
}

function isKnown(value: Value): boolean {
  return value.kind !== 'null' && value.kind !== 'unknown';
}
