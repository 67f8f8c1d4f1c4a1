import type { Resource } from '../config/index.js';
import type { Step } from '../hcl/index.js';
import type { PlannedInstance } from '../plan/index.js';
import type { BlockSchema } from '../providers/index.js';
import {
  childAt,
  deepMarks,
  isMapping,
  mapChildren,
  mapValue,
  MARK,
  nullValue,
  num,
  operandsIn,
  withMarksOf,
  type Path,
  type Value,
} from '../values/index.js';

/** The arguments as an object, also where there is no schema to decode them by. Unknown when they have errors. */
export function argumentsOf({ config, schema }: Pick<PlannedInstance, 'config' | 'schema'>): Value {
  if (!schema) return operandsIn('body', config)?.[0] ?? config;
  // The state holds no write-only argument, so a new value changes nothing.
  return mapChildren(config, (argument, name) =>
    schema.attributes.get(String(name))?.writeOnly ? nullValue(argument.type) : argument,
  );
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
