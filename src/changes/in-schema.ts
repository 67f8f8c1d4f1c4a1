import type { StoredObject } from '../plan/index.js';
import { factsOfType, impliedType, type BlockSchema } from '../providers/index.js';
import {
  childAt,
  childValues,
  convert,
  isMapping,
  isSequence,
  mapChildren,
  mapValues,
  nullValue,
  objectValue,
  tupleValue,
  typesEqual,
  unknownValue,
  withMarksOf,
  type Value,
} from '../values/index.js';
import type { InstanceDraft } from './draft.js';
import { attributedTo } from './existing-values.js';

/** An object of the base in the head's schema, which differs with the provider's version or after a move to another type. */
export function inSchemaOf({ schema, resource }: InstanceDraft, stored: StoredObject, value: Value): Value {
  if (!schema || schema === stored.schema || !isMapping(value)) return value;
  if (stored.type === resource.type) return conformed(value, schema);
  const { takesOver } = factsOfType(resource.type);
  const entries = new Map(value.entries);
  if (takesOver?.type === stored.type) {
    for (const [from, to] of Object.entries(takesOver.arguments)) {
      const argument = entries.get(from) ?? nullValue();
      entries.set(to, isMapping(argument) ? withMarksOf(objectValue(argument.entries), argument) : argument);
    }
  }
  return conformed(objectValue(entries), schema);
}

/** After a move, the provider fills in what only the new type has, from the old attributes or from the cloud. */
export function withGainedAttributes(prior: Value, stored: StoredObject, type: string): Value {
  if (stored.type === type || factsOfType(type).takesOver?.type === stored.type) return prior;
  const gained = mapChildren(prior, (part, name) => (childAt(stored.value, name) ? part : unknownValue(part.type)));
  return attributedTo(gained, stored.identity);
}

function conformed(block: Value, schema: BlockSchema): Value {
  if (!isMapping(block)) return block;
  const entries = mapValues(impliedType(schema).attributes, (type, name) => {
    const nested = schema.blocks.get(name) ?? schema.attributes.get(name)?.nested;
    const isCollection = schema.blocks.has(name) && nested?.nesting !== 'single';
    const given = block.entries.get(name) ?? (isCollection ? tupleValue([]) : nullValue());
    if (typesEqual(given.type, type)) return given;
    if (given.kind === 'null') return withMarksOf(nullValue(type), given);
    const items = (each: BlockSchema): Value => tupleValue(childValues(given).map((item) => conformed(item, each)));
    const shaped = nested ? (isSequence(given) ? items(nested.block) : conformed(given, nested.block)) : given;
    const converted = convert(shaped, type);
    return converted.kind === 'failure' ? unknownValue(type) : converted;
  });
  return withMarksOf(objectValue(entries), block);
}
