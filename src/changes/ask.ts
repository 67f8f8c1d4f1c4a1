import type { StoredObject } from '../plan/index.js';
import { cannotPlan, type MoveAnswer, type Planned, type Unanswered } from '../providers/index.js';
import {
  childAt,
  isAbsent,
  isMapping,
  mapChildren,
  nullValue,
  withPendingFlagged,
  type ObjectIdentity,
  type Value,
} from '../values/index.js';
import type { Differences } from './differences.js';
import type { InstanceDraft } from './draft.js';

/** An object that exists, and the instance of the head that takes it over. */
export interface Existing {
  readonly draft: InstanceDraft;
  readonly identity: ObjectIdentity;
  readonly prior: Value;
  /** The arguments that it was made with. */
  readonly before: Value;
  readonly differences: Differences;
}

/** What the provider plans for a new object with these arguments. Undefined when it does not say. */
export async function askForCreation(
  { resource, provider }: InstanceDraft,
  config: Value,
  isYetToBeMade = false,
): Promise<Value | undefined> {
  const { mode, type } = resource;
  const answer = await provider?.provider.plan({ mode, type, config, providerConfig: provider.config, isYetToBeMade });
  return answer?.kind === 'planned' ? answer.value : undefined;
}

/** Whether the provider can turn an object into the instance's type. Undefined when it has that type already. */
export async function askForMove(
  { type, schema, value, provider: former }: StoredObject,
  { resource, provider }: InstanceDraft,
): Promise<MoveAnswer | Unanswered | undefined> {
  if (type === resource.type) return undefined;
  if (!provider || !former || !schema) {
    return cannotPlan('A provider could not be had, so the move to another type was not tried.');
  }
  const from = { provider: former.address, type, schema, value };
  return provider.provider.move({ type: resource.type, providerConfig: provider.config, from });
}

/** What the provider plans for the object with these arguments. */
export async function askForUpdate(existing: Existing, config: Value): Promise<Planned | Unanswered> {
  const { draft, prior, before, differences } = existing;
  const { mode, type } = draft.resource;
  const { texts } = differences;
  if (!draft.provider) {
    return cannotPlan('Its provider could not be had, so an update cannot be told from a replacement.');
  }
  if (!isMapping(config) || !isMapping(prior)) {
    return cannotPlan('Its arguments have errors, in the base or in the head.');
  }
  const changed = new Set<string | number>(changedArguments(existing, config));
  const answer = await draft.provider.provider.plan({
    mode,
    type,
    providerConfig: draft.provider.config,
    config: mapChildren(config, (argument, name) =>
      changed.has(name) ? texts.written(withPendingFlagged(argument)) : (childAt(before, name) ?? argument),
    ),
    prior: {
      value: mapChildren(prior, (attribute, name) => (changed.has(name) ? texts.written(attribute) : attribute)),
      config: before,
      isSame: (was, is) => differences.relate(was, is) === 'same',
    },
  });
  if (answer.kind === 'rejected') return cannotPlan('The provider refuses to plan it.');
  if (answer.kind !== 'planned') return answer;
  // An argument that is written as before can only seem to change, since part of the prior object is made up.
  const mayChange = (name: string | number = ''): boolean => changed.has(name) || isAbsent(childAt(config, name));
  return {
    kind: 'planned',
    value: texts.restored(answer.value),
    changed: answer.changed.filter((name) => mayChange(name)),
    requiresReplace: answer.requiresReplace.filter(([name]) => mayChange(name)),
  };
}

/** The names of the arguments that are not surely as they were. */
export function changedArguments({ before, differences }: Existing, config: Value): string[] {
  if (!isMapping(before) || !isMapping(config)) return [];
  const names = new Set([...before.entries.keys(), ...config.entries.keys()]);
  const argument = (side: Value, name: string): Value => childAt(side, name) ?? nullValue();
  return [...names].filter((name) => differences.relate(argument(before, name), argument(config, name)) !== 'same');
}
