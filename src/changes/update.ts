import type { InstanceChange, ObjectVersion, StoredObject } from '../plan/index.js';
import { cannotPlan, type Unanswered } from '../providers/index.js';
import { childAt, holdsPending, mapChildren, type Path, type Value } from '../values/index.js';
import { argumentsOf, remarkedArguments, withChild, withoutIgnoredChanges } from './arguments.js';
import { askForMove, askForUpdate, changedArguments, type Existing } from './ask.js';
import { planCreation } from './creation.js';
import { asReadAgain, withDefaultBlocks, withoutProviderSettings } from './defaults.js';
import type { Differences } from './differences.js';
import type { InstanceDraft, PlanMode } from './draft.js';
import { forcedInDynamicBlocks } from './dynamic-blocks.js';
import { asExisting } from './existing-values.js';
import { inSchemaOf, withGainedAttributes } from './in-schema.js';

/** What the provider makes of an object's new arguments. */
interface Verdict extends Pick<InstanceChange, 'sure' | 'changed' | 'causes' | 'unanswered'> {
  readonly action: 'none' | 'update' | 'replace';
  /** The object's value, unless it is replaced. */
  readonly value: Value;
}

const NOT_ASKED = cannotPlan('Its provider was not asked.');

/** What a plan does to an object that stays in the configuration. */
export async function planUpdate(
  stored: StoredObject,
  draft: InstanceDraft,
  differences: Differences,
  { asks }: PlanMode,
): Promise<InstanceChange & { readonly after: ObjectVersion }> {
  const { identity } = stored;
  const before = inSchemaOf(draft, stored, stored.arguments);
  const object = { draft, identity, before, differences };
  const read = inSchemaOf(draft, stored, asks === 'nothing' ? stored.value : await asReadAgain(stored, object));
  const prior = withGainedAttributes(read, stored, draft.resource.type);
  const existing = { ...object, prior };
  const written = withoutIgnoredChanges(before, argumentsOf(draft), draft.resource);
  const after = withoutProviderSettings(existing, written, stored.provider?.config);
  const isAsBefore = differences.relate(before, after) === 'same';
  const keepsProvider =
    stored.schema === draft.schema &&
    (!stored.provider ||
      !draft.provider ||
      differences.relate(stored.provider.config, draft.provider.config) === 'same');
  let verdict = unchanged(prior);
  if (asks === 'nothing') {
    if (!isAsBefore || !keepsProvider) verdict = inDoubt(existing, after, NOT_ASKED);
  } else if (!isAsBefore || !keepsProvider || draft.isPlannedAfresh) {
    const answered = await (stored.isComplete ? askProvider : askOfIncomplete)(existing, after);
    if (!isAsBefore || !answered.unanswered || answered.unanswered.failed) verdict = answered;
  }
  if (verdict.action === 'none') verdict = withNewMarks(existing, after);
  const { value, ...outcome } = verdict;
  const move = asks === 'nothing' ? undefined : await askForMove(stored, draft);
  return {
    ...outcome,
    ...(move?.kind === 'unanswered' && { unanswered: move }),
    ...(move?.kind === 'refused' && { refusedMove: move.summary }),
    address: draft.address,
    type: draft.resource.type,
    stored,
    before: { value: prior, arguments: before },
    after: { value, arguments: after },
  };
}

function unchanged(value: Value): Verdict {
  return { action: 'none', sure: true, changed: [], causes: [], value };
}

function inDoubt(existing: Existing, after: Value, unanswered: Unanswered): Verdict {
  const changed = changedArguments(existing, after);
  return { action: 'replace', sure: false, changed, causes: asPaths(changed), value: existing.prior, unanswered };
}

function asPaths(names: readonly string[]): Path[] {
  return names.map((name) => [name]);
}

function withNewMarks({ draft, before, prior }: Existing, after: Value): Verdict {
  const changed = remarkedArguments(before, after, draft.schema);
  if (changed.length === 0) return unchanged(prior);
  const value = changed.reduce((whole, name) => withChild(whole, name, childAt(after, name) ?? after), prior);
  return { action: 'update', sure: true, changed, causes: asPaths(changed), value };
}

/** The provider's defaults are worked out only now. What reads the object has not seen them, and so must not now. */
async function askOfIncomplete(existing: Existing, after: Value): Promise<Verdict> {
  const { draft, before, prior, identity, differences } = existing;
  const created = await planCreation(
    { ...draft, config: before, create: () => Promise.resolve(prior) },
    differences.texts,
  );
  const verdict = await askProvider({ ...existing, prior: asExisting(created, identity) }, after);
  const isNew = (part: Value, name: string | number): boolean =>
    verdict.changed.includes(String(name)) || holdsPending(part);
  const value = mapChildren(verdict.value, (part, name) => (isNew(part, name) ? part : (childAt(prior, name) ?? part)));
  return { ...verdict, value };
}

/** Asks about the most that may have changed, and about the least. The action is sure when the two agree. */
async function askProvider(given: Existing, after: Value): Promise<Verdict> {
  const existing = { ...given, prior: await withDefaultBlocks(given, after) };
  const { prior, before, differences } = existing;
  const leastChanged = differences.leastChanged(before, after);
  const most = await askForUpdate(existing, differences.mostChanged(before, after));
  if (most.kind === 'unanswered') return inDoubt(existing, after, most);
  const least = differences.relate(leastChanged, after) === 'same' ? most : await askForUpdate(existing, leastChanged);
  const { value, changed, requiresReplace } = most;
  if (requiresReplace.length > 0) {
    const forced = least.kind === 'planned' ? surelyForcing(existing, least.requiresReplace) : [];
    const sure = forced.length > 0;
    return { action: 'replace', sure, changed, causes: sure ? forced : requiresReplace, value };
  }
  const mayForce = await forcedInDynamicBlocks(existing, after);
  if (mayForce.length > 0) return { action: 'replace', sure: false, changed, causes: mayForce, value };
  if (changed.length === 0) return unchanged(prior);
  const written = changedArguments(existing, after).filter((name) => changed.includes(name));
  const sure = least.kind === 'planned' && least.changed.length > 0;
  return { action: 'update', sure, changed, causes: asPaths(written.length > 0 ? written : changed), value };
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
