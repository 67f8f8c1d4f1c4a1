import type { Resource } from '../config/index.js';
import type { Step } from '../hcl/index.js';
import type { PlannedInstance, StoredObject } from '../plan/index.js';
import { impliedType, type BlockSchema } from '../providers/index.js';
import {
  childAt,
  childValues,
  convert,
  deepMarks,
  isMapping,
  isSequence,
  mapChildren,
  mapValue,
  mapValues,
  MARK,
  nullValue,
  num,
  objectValue,
  operandsIn,
  tupleValue,
  typesEqual,
  unknownValue,
  withMarksOf,
  type Path,
  type Value,
} from '../values/index.js';
import type { InstanceDraft } from './draft.js';

/** The arguments as an object, also where there is no schema to decode them by. Unknown when they have errors. */
export function argumentsOf({ config, schema }: Pick<PlannedInstance, 'config' | 'schema'>): Value {
  if (!schema) return operandsIn('body', config)?.[0] ?? config;
  // The state holds no write-only argument, so a new value changes nothing.
  return mapChildren(config, (argument, name) =>
    schema.attributes.get(String(name))?.writeOnly ? nullValue(argument.type) : argument,
  );
}

/** An object of the base in the head's schema, which differs with the provider's version or after a move to another type. */
export function inSchemaOf({ schema, resource }: InstanceDraft, stored: StoredObject, value: Value): Value {
  if (!schema || schema === stored.schema || !isMapping(value)) return value;
  const isFromNull = stored.type === 'null_resource' && resource.type === 'terraform_data';
  const triggers = isFromNull ? value.entries.get('triggers') : undefined;
  if (!triggers) return conformed(value, schema);
  const triggersReplace = isMapping(triggers) ? withMarksOf(objectValue(triggers.entries), triggers) : triggers;
  return conformed(objectValue(new Map(value.entries).set('triggers_replace', triggersReplace)), schema);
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

export function withChild(value: Value, step: string | number, child: Value): Value {
  return mapChildren(value, (other, at) => (at === step ? child : other));
}

/** The head's arguments, with the base's in the places that `ignore_changes` names. */
export function withoutIgnoredChanges(before: Value, after: Value, { ignoreChanges }: Resource): Value {
  if (ignoreChanges === 'all') return before;
  return ignoreChanges.reduce((value, { root, steps }) => keeping(before, value, [root, ...steps.map(stepOf)]), after);
}

function stepOf(step: Step): string | number {
  if (step.kind === 'attribute') return step.name;
  if (step.key.kind === 'number') return num.toFloat(step.key.value);
  return step.key.kind === 'string' ? step.key.value : '';
}

function keeping(before: Value, after: Value, [step, ...rest]: Path): Value {
  if (step === undefined) return before;
  const was = childAt(before, step);
  if (after.type.kind === 'map' && rest.length === 0 && after.kind !== 'unknown' && before.kind !== 'unknown') {
    const entries = new Map(isMapping(after) ? after.entries : []);
    if (was) entries.set(String(step), was);
    else entries.delete(String(step));
    const isUnset = entries.size === 0 && (before.kind === 'null' || after.kind === 'null');
    return isUnset ? nullValue(after.type) : withMarksOf(mapValue(entries, after.type.element), after);
  }
  return was ? mapChildren(after, (child, at) => (at === step ? keeping(was, child, rest) : child)) : after;
}

/** The state records which values are sensitive, so marking one is an update. */
export function remarkedArguments(before: Value, after: Value, schema: BlockSchema | undefined): string[] {
  const names = isMapping(after) && isMapping(before) ? [...after.entries.keys()] : [];
  return names.filter(
    (name) =>
      !schema?.attributes.get(name)?.sensitive &&
      isSensitive(childAt(before, name)) !== isSensitive(childAt(after, name)),
  );
}

export function isSensitive(value: Value | undefined): boolean {
  return value !== undefined && (deepMarks(value) & MARK.sensitive) !== 0;
}
