import type { InstanceDraft } from '../plan/index.js';
import type { Unanswered } from '../providers/index.js';
import { childAt, type Path, type Value } from '../values/index.js';
import { idOf } from './address.js';
import { argumentsOf, inSchemaOf, remarkedArguments, withChild, withoutIgnoredChanges } from './arguments.js';
import { askForUpdate, changedArguments, type Existing } from './ask.js';
import { asReadAgain, withDefaultBlocks, withoutProviderSettings } from './defaults.js';
import { type Differences } from './differences.js';
import { forcedInDynamicBlocks } from './dynamic-blocks.js';
import type { PlannedObject } from './objects.js';
import { asApplied } from './unknowns.js';

/** What a plan does to an object that stays in the configuration. */
export interface Update {
  readonly action: 'none' | 'update' | 'replace';
  /** When false, `action` is the most that can happen. */
  readonly sure: boolean;
  /** The arguments that cause it. */
  readonly paths: readonly Path[];
  /** Its value, unless it is replaced. */
  readonly value: Value;
  /** Why the provider did not say. */
  readonly unanswered?: Unanswered;
}

export async function planUpdate(
  { instance: stored, steps }: PlannedObject,
  draft: InstanceDraft,
  differences: Differences,
): Promise<Update> {
  const before = inSchemaOf(draft, stored, asApplied(argumentsOf(stored), idOf(steps)));
  const prior = inSchemaOf(draft, stored, await asReadAgain(stored, draft, before));
  const existing = { draft, prior, before, differences };
  const written = withoutIgnoredChanges(before, argumentsOf(draft), draft.resource);
  const after = withoutProviderSettings(existing, written, stored.provider?.config);
  const settings =
    stored.provider && draft.provider && differences.relate(stored.provider.config, draft.provider.config);
  const isAsBefore = differences.relate(before, after) === 'same';
  let update = unchanged(prior);
  if (!isAsBefore || settings !== 'same') {
    const planned = await askProvider({ ...existing, prior: await withDefaultBlocks(existing, after) }, after);
    if (!isAsBefore || !planned.unanswered) update = planned;
  }
  const remarked = remarkedArguments(before, after, draft.schema);
  if (update.action !== 'none' || remarked.length === 0) return update;
  const value = remarked.reduce((whole, name) => withChild(whole, name, childAt(after, name) ?? after), prior);
  return { action: 'update', sure: true, paths: remarked.map((name) => [name]), value };
}

function unchanged(value: Value): Update {
  return { action: 'none', sure: true, paths: [], value };
}

/** Asks about the most that may have changed, and about the least. The action is sure when the two agree. */
async function askProvider(existing: Existing, after: Value): Promise<Update> {
  const { prior, before, differences } = existing;
  const leastChanged = differences.leastChanged(before, after);
  const most = await askForUpdate(existing, differences.mostChanged(before, after));
  if (most.kind === 'unanswered') {
    const paths = changedArguments(existing, after).map((name) => [name]);
    return { action: 'replace', sure: false, paths, value: prior, unanswered: most };
  }
  const least = differences.relate(leastChanged, after) === 'same' ? most : await askForUpdate(existing, leastChanged);
  const { value, changed, requiresReplace } = most;
  if (requiresReplace.length > 0) {
    const forced = least.kind === 'planned' ? surelyForcing(existing, least.requiresReplace) : [];
    return { action: 'replace', sure: forced.length > 0, paths: forced.length > 0 ? forced : requiresReplace, value };
  }
  const mayForce = await forcedInDynamicBlocks(existing, after);
  if (mayForce.length > 0) return { action: 'replace', sure: false, paths: mayForce, value };
  if (changed.length === 0) return unchanged(prior);
  const written = changedArguments(existing, after).filter((name) => changed.includes(name));
  const paths = (written.length > 0 ? written : changed).map((name) => [name]);
  return { action: 'update', sure: least.kind === 'planned' && least.changed.length > 0, paths, value };
}

/** Not an argument that the base left for the provider or the cloud to choose, which may have chosen just this value. */
function surelyForcing({ prior, before }: Existing, paths: readonly Path[]): Path[] {
  return paths.filter((path) => {
    let [stored, written]: (Value | undefined)[] = [prior, before];
    for (const step of path) {
      if (stored?.kind === 'unknown') break;
      [stored, written] = [stored && childAt(stored, step), written && childAt(written, step)];
    }
    return stored?.kind !== 'unknown' || written?.kind === 'unknown';
  });
}
