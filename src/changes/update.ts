import type { InstanceDraft, PlannedInstance } from '../plan/index.js';
import type { Planned } from '../providers/index.js';
import { isMapping, mapChildren, nullValue, type Path, type Value } from '../values/index.js';
import { argumentsOf, inSchemaOf, remarkedArguments, withoutIgnoredChanges } from './arguments.js';
import { childAt, type Differences } from './differences.js';
import { withPendingFlagged } from './unknowns.js';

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
  readonly unanswered?: string;
}

/** One object, as it is and as the head would have it. */
interface Sides {
  readonly draft: InstanceDraft;
  readonly prior: Value;
  readonly before: Value;
  readonly after: Value;
  readonly differences: Differences;
}

const NO_PLANNING = 'tfwalk does not plan with this provider, so it cannot tell an update from a replacement.';

export async function planUpdate(
  stored: PlannedInstance,
  draft: InstanceDraft,
  differences: Differences,
): Promise<Update> {
  const prior = inSchemaOf(draft, stored, stored.value);
  const before = inSchemaOf(draft, stored, argumentsOf(stored));
  const after = withoutIgnoredChanges(before, argumentsOf(draft), draft.resource);
  const settings =
    stored.provider && draft.provider && differences.relate(stored.provider.config, draft.provider.config);
  const isAsBefore = differences.relate(before, after) === 'same';
  const unchanged: Update = { action: 'none', sure: true, paths: [], value: prior };
  let update =
    isAsBefore && settings === 'same' ? unchanged : await askProvider({ draft, prior, before, after, differences });
  if (isAsBefore && update.unanswered !== undefined) update = unchanged;
  const remarked = remarkedArguments(before, after, draft.schema);
  if (update.action !== 'none' || remarked.length === 0) return update;
  const value = mapChildren(
    prior,
    (was, name) => (remarked.includes(String(name)) ? childAt(after, name) : undefined) ?? was,
  );
  return { action: 'update', sure: true, paths: remarked.map((name) => [name]), value };
}

/** Asks about the most that may have changed, and about the least. The action is sure when the two agree. */
async function askProvider(sides: Sides): Promise<Update> {
  const { prior, before, after, differences } = sides;
  const most = await ask(sides, after);
  if (typeof most === 'string') {
    return {
      action: 'replace',
      sure: false,
      paths: changedArguments(sides).map((name) => [name]),
      value: prior,
      unanswered: most,
    };
  }
  const leastChanged = differences.leastChanged(before, after);
  const least = differences.relate(leastChanged, after) === 'same' ? most : await ask(sides, leastChanged);
  const { value, changed, requiresReplace } = most;
  if (requiresReplace.length > 0) {
    const forced =
      typeof least === 'string' ? [] : least.requiresReplace.filter((path) => !wasLeftToProvider(sides, path));
    return { action: 'replace', sure: forced.length > 0, paths: forced.length > 0 ? forced : requiresReplace, value };
  }
  if (changed.length === 0) return { action: 'none', sure: true, paths: [], value: prior };
  const written = changedArguments(sides).filter((name) => changed.includes(name));
  const paths = (written.length > 0 ? written : changed).map((name) => [name]);
  return { action: 'update', sure: typeof least !== 'string' && least.changed.length > 0, paths, value };
}

function changedArguments({ before, after, differences }: Sides, config = after): string[] {
  const names = new Set([before, config].flatMap((side) => (isMapping(side) ? [...side.entries.keys()] : [])));
  const argument = (side: Value, name: string): Value => childAt(side, name) ?? (isMapping(side) ? nullValue() : side);
  return [...names].filter((name) => differences.relate(argument(before, name), argument(config, name)) !== 'same');
}

/** The provider's plan, or the reason why there is none. */
async function ask(sides: Sides, config: Value): Promise<Planned | string> {
  const { draft, prior, before, differences } = sides;
  const { mode, type } = draft.address;
  const { texts } = differences;
  if (!draft.provider?.provider.canPlan(mode, type)) return NO_PLANNING;
  if (!isMapping(config) || !isMapping(prior)) return 'The arguments have errors, in the base or in the head.';
  const changed = new Set<string | number>(changedArguments(sides, config));
  const answer = await draft.provider.provider.plan({
    mode,
    type,
    providerConfig: draft.provider.config,
    config: mapChildren(config, (argument, name) =>
      changed.has(name) ? texts.written(withPendingFlagged(argument)) : (childAt(before, name) ?? argument),
    ),
    prior: {
      value: mapChildren(prior, (attribute, name) => (changed.has(name) ? texts.written(attribute) : attribute)),
      isSame: (was, is) => differences.relate(was, is) === 'same',
    },
  });
  if (answer.kind === 'planned') return { ...answer, value: texts.restored(answer.value) };
  return answer.kind === 'unanswered' ? answer.reason : 'The provider refuses to plan it.';
}

/** Whether the base left an argument for the provider or the cloud to choose, which may have chosen just this value. */
function wasLeftToProvider({ prior, before }: Sides, path: Path): boolean {
  let [stored, written]: (Value | undefined)[] = [prior, before];
  for (const step of path) {
    if (stored?.kind === 'unknown') break;
    [stored, written] = [stored && childAt(stored, step), written && childAt(written, step)];
  }
  return stored?.kind === 'unknown' && written?.kind !== 'unknown';
}
