import { describeAddress } from '../plan/index.js';
import { childAt, isContainer, mapChildren, nullValue, unknownValue, type Value } from '../values/index.js';
import { withChild } from './arguments.js';
import { askForUpdate, type Existing } from './ask.js';
import { asExisting } from './unknowns.js';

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
  const { draft, prior, before } = existing;
  const { mode, type } = draft.address;
  if (!draft.provider) return undefined;
  const bare = mapChildren(written, (block) =>
    mapChildren(block, (part) => (isContainer(part) && part.size === 0 ? part : nullValue(part.type))),
  );
  const config = withChild(before, name, bare);
  const created = await draft.provider.provider.plan({ mode, type, config, providerConfig: draft.provider.config });
  const defaults = created.kind === 'planned' ? childAt(created.value, name) : undefined;
  if (!defaults) return undefined;
  // Only a provider that fills the block in can have reason to overlook that it is missing from the configuration.
  const removal = await askForUpdate(
    { ...existing, prior: withChild(prior, name, asExisting(defaults, name)) },
    before,
  );
  if (removal.kind !== 'planned' || removal.changed.includes(name)) return undefined;
  const isWritten = (step: string | number): boolean => childAt(childAt(written, 0) ?? written, step)?.kind !== 'null';
  const filled = mapChildren(defaults, (block) =>
    mapChildren(block, (part, step) => (part.kind === 'null' && isWritten(step) ? unknownValue(part.type) : part)),
  );
  return asExisting(filled, `${name} of ${describeAddress(draft.address)}`);
}
