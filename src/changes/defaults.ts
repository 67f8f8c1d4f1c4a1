import type { StoredObject } from '../plan/index.js';
import {
  childAt,
  childValues,
  isAbsent,
  isContainer,
  isSequence,
  mapChildren,
  mapValues,
  nullValue,
  objectValue,
  settled,
  standingFor,
  tupleValue,
  unknownValue,
  withMarksOf,
  type Value,
} from '../values/index.js';
import { withChild } from './arguments.js';
import { askForCreation, askForUpdate, type Existing } from './ask.js';
import { asExisting } from './existing-values.js';

/**
 * An object that names no region or zone gets its provider's, which the plan of its creation may not show. Writing that
 * very value out then changes nothing. This gives the head's arguments without those.
 */
export function withoutProviderSettings(existing: Existing, after: Value, settings: Value | undefined): Value {
  const { prior, before, differences } = existing;
  return mapChildren(after, (argument, name) => {
    const [was, setting] = [childAt(before, name), childAt(settings, name)];
    const wasLeftOpen = was?.kind === 'null' && childAt(prior, name)?.kind === 'unknown';
    return wasLeftOpen && setting && differences.relate(setting, argument) === 'same' ? was : argument;
  });
}

/**
 * A new version of a provider reads an object back before it plans, and so fills in the attributes that it has added or
 * no longer computes. This gives the stored value with those, as that version would create them.
 */
export async function asReadAgain(stored: StoredObject, existing: Omit<Existing, 'prior'>): Promise<Value> {
  const { draft, before, identity } = existing;
  if (!stored.schema || draft.schema === stored.schema || draft.resource.type !== stored.type) return stored.value;
  const created = await askForCreation(draft, before);
  return completed(stored.value, created && asExisting(created, identity));
}

function completed(stored: Value, created: Value | undefined): Value {
  if (!created || created.kind === 'unknown') return stored;
  if (stored.kind === 'unknown') return !isAbsent(created) ? stored : created;
  if (stored.kind === 'object' && created.kind === 'object') {
    const entries = mapValues(created.entries, (part, name) => completed(childAt(stored, name) ?? part, part));
    return withMarksOf(objectValue(entries), stored);
  }
  const [were, are] = [childValues(stored), childValues(created)];
  if (!isSequence(stored) || were.length !== are.length || (stored.kind === 'set' && were.length > 1)) return stored;
  return were[0]?.kind === 'object'
    ? withMarksOf(tupleValue(were.map((block, at) => completed(block, are[at]))), stored)
    : stored;
}

/**
 * A provider may fill in a block that was left out when it reads the object back, which its plan does not show. Writing
 * that block out then changes nothing. This gives the prior object with such blocks, where the head writes one.
 */
export async function withDefaultBlocks(existing: Existing, after: Value): Promise<Value> {
  let { prior } = existing;
  for (const name of existing.draft.schema?.blocks.keys() ?? []) {
    const [stored, written] = [childAt(prior, name), childAt(after, name)];
    if (!stored || !written || !isContainer(stored) || stored.size > 0) continue;
    const block =
      written.kind === 'list' && written.items.length === 1 ? await defaultBlock(existing, name, written) : undefined;
    if (block) prior = withChild(prior, name, block);
  }
  return prior;
}

async function defaultBlock(existing: Existing, name: string, written: Value): Promise<Value | undefined> {
  const { draft, prior, before, identity } = existing;
  const bare = mapChildren(written, (block) =>
    mapChildren(block, (part) => (isContainer(part) && part.size === 0 ? part : nullValue(part.type))),
  );
  const defaults = childAt(await askForCreation(draft, withChild(before, name, bare)), name);
  if (!defaults) return undefined;
  const storedBlock = (block: Value): Value =>
    settled(standingFor(block, { kind: 'attribute', object: identity, path: [name] }));
  // Only a provider that fills the block in can have reason to overlook that it is missing from the configuration.
  const removal = await askForUpdate({ ...existing, prior: withChild(prior, name, storedBlock(defaults)) }, before);
  if (removal.kind !== 'planned' || removal.changed.includes(name)) return undefined;
  const isWritten = (step: string | number): boolean => childAt(childAt(written, 0) ?? written, step)?.kind !== 'null';
  const filled = mapChildren(defaults, (block) =>
    mapChildren(block, (part, step) => (part.kind === 'null' && isWritten(step) ? unknownValue(part.type) : part)),
  );
  return storedBlock(filled);
}
