import { childAt, isWhollyKnown, mapChildren, withPendingFlagged, type Value } from '../values/index.js';
import { askForCreation } from './ask.js';
import type { InstanceDraft } from './draft.js';
import type { Texts } from './texts.js';

/**
 * The value of a new object, or of a data source that needs no service. The provider gets text for each string that a
 * real plan knows, and so leaves open just what it would leave open there.
 */
export async function planCreation(draft: InstanceDraft, texts: Texts, isYetToBeMade = false): Promise<Value> {
  const { resource, config, provider } = draft;
  if (!provider?.provider.canPlan(resource.mode, resource.type)) return draft.create();
  const created = await askForCreation(draft, texts.written(withPendingFlagged(config), true), isYetToBeMade);
  return created ? withWrittenUnknowns(texts.restored(created), config) : draft.create();
}

/**
 * A provider may keep an argument in capitals or as a digest, and no token can be found again in that. It may also take
 * the members of a set for one, since it cannot read their tokens.
 */
function withWrittenUnknowns(planned: Value, written: Value | undefined): Value {
  if (!written || isWhollyKnown(written)) return planned;
  if (written.kind === 'set') {
    return planned.kind === 'set' && planned.items.length < written.items.length ? written : planned;
  }
  if (written.kind === 'unknown') return planned.kind === 'string' ? written : planned;
  return mapChildren(planned, (part, step) => withWrittenUnknowns(part, childAt(written, step)));
}
