import {
  blockAt,
  describeAddress,
  EMPTY_STATE,
  hasAddress,
  isDestructive,
  isGuardedAt,
  previousAddressOf,
  resourceAt,
  type Address,
  type InstanceChange,
  type KnownState,
  type Plan,
  type PlannedInstance,
  type PlannedOutput,
  type PlannedTree,
  type State,
  type StateGap,
  type StoredObject,
} from '../plan/index.js';
import { compareStrings, nullValue, tupleValue, type Value } from '../values/index.js';
import { isSensitive } from './arguments.js';
import type { Differences } from './differences.js';
import type { MovedState } from './moved-state.js';
import { gapsIn } from './state-after.js';

interface Before {
  readonly state: State;
  readonly stored: MovedState;
  readonly differences: Differences;
}

type Decided = InstanceChange & { readonly instance: PlannedInstance };

const NO_CAUSES = { changed: [], causes: [] } as const;

/** Adds what can be told only once every instance is known: which are imported or moved, and which objects go. */
export function completePlan(tree: PlannedTree, decided: readonly Decided[], before: Before): Plan {
  const { state, stored, differences } = before;
  const known = state === 'unknown' ? EMPTY_STATE : state;
  const imported = new Set(tree.imports.map(({ to }) => describeAddress(to)));
  const taken = new Set(decided.map(({ address }) => (known.objects.length > 0 ? stored.at(address) : undefined)));
  const changes = [
    ...decided.flatMap((change) => sparing(finished(change, imported, differences), tree)),
    ...[...stored.addresses].flatMap(([object, address]) =>
      taken.has(object) ? [] : removalOf(object, address, tree, stored),
    ),
    ...(state === 'unknown' ? [] : changesInUnloadedModules(state.gaps, gapsIn(tree), differences)),
  ];
  return {
    ...tree,
    state,
    changes: changes.map((change) => withGuard(change, tree)),
    outputs: plannedOutputs(known, tree, differences),
  };
}

function finished(change: Decided, imported: ReadonlySet<string>, differences: Differences): InstanceChange {
  const { address, instance, stored, action } = change;
  if (stored && mayLoseInstances(stored.openCounts, instance.openCounts, differences)) {
    return { ...change, action: 'destroy', sure: false };
  }
  if (action === 'none') return previousAddressOf(change) ? { ...change, action: 'move' } : change;
  // While walking, all that is told is that some instance of a block is imported.
  const isCreated = action === 'import' && !imported.has(describeAddress(address));
  // A number of instances that is not known may be zero.
  return { ...change, action: isCreated ? 'create' : action, sure: change.sure && instance.certain };
}

/** With `destroy = false`, an object that would go is forgotten. A replacement is then that and a creation. */
function sparing(change: InstanceChange, { dialect }: PlannedTree): InstanceChange[] {
  const { address, type, action, sure, instance, stored, before } = change;
  if (instance?.resource.destroys !== false) return [change];
  if (action === 'destroy') return [{ ...change, action: 'forget' }];
  if (action !== 'replace' || !dialect.forgetsReplacedObjects) return [change];
  return [
    { address, type, action: 'forget', sure, stored, before, ...NO_CAUSES },
    { ...change, action: 'create', stored: undefined, before: undefined },
  ];
}

function withGuard(change: InstanceChange, { root }: PlannedTree): InstanceChange {
  return isDestructive(change) && isGuardedAt(root, change.address) ? { ...change, guard: 'sure' } : change;
}

function mayLoseInstances(before: readonly Value[], after: readonly Value[], differences: Differences): boolean {
  return differences.relate(tupleValue(before), tupleValue(after)) !== 'same';
}

function removalOf(
  stored: StoredObject,
  address: Address,
  { root }: PlannedTree,
  { moves, unreadModules }: MovedState,
): InstanceChange {
  const resource = resourceAt(root.node, address);
  const byRemovedBlock = resource ? undefined : moves.forgets(address);
  const action = (byRemovedBlock ?? (resource?.destroys === false || stored.skipsDestroy)) ? 'forget' : 'destroy';
  const isDeletedBeside = (_: unknown, at: number): boolean =>
    unreadModules.has(describeAddress(address.slice(0, at))) && !blockAt(root.node, address.slice(0, at + 1));
  const isGone = hasAddress(root, address) === false || address.some(isDeletedBeside);
  const sure = isGone && (stored.certain || byRemovedBlock === true);
  return { address, type: stored.type, action, sure, stored, before: stored, ...NO_CAUSES };
}

/** Nothing is known of the objects in a module that could not be loaded, so any change to its call may do anything. */
function changesInUnloadedModules(
  before: readonly StateGap[],
  after: readonly StateGap[],
  differences: Differences,
): InstanceChange[] {
  const byAddress = (gaps: readonly StateGap[]): Map<string, StateGap> =>
    new Map(gaps.flatMap((gap) => (gap.call ? [[describeAddress(gap.address), gap]] : [])));
  const [were, are] = [byAddress(before), byAddress(after)];
  return [...new Map([...were, ...are])].flatMap(([key, { address }]): InstanceChange[] => {
    const [was, is] = [were.get(key)?.call, are.get(key)?.call];
    if (was && is && differences.relate(was, is) === 'same') return [];
    return [{ address, type: 'module', action: was ? 'destroy' : 'create', sure: false, ...NO_CAUSES }];
  });
}

/** A state holds no output that is null. */
function plannedOutputs(state: KnownState, { root }: PlannedTree, differences: Differences): PlannedOutput[] {
  return [...new Set([...state.outputs.keys(), ...root.node.module.outputs.keys()])]
    .sort(compareStrings)
    .map((name) => {
      const [before, after] = [state.outputs.get(name), root.outputs.get(name)];
      const relation = before ? differences.relate(before, after ?? nullValue()) : 'differs';
      const isGone = after === undefined || after.kind === 'null';
      const isRemarked = before && after && isSensitive(before) !== isSensitive(after);
      if (isGone) return { name, action: before ? 'destroy' : 'none', sure: true, before, after };
      const action = !before ? 'create' : relation === 'same' && !isRemarked ? 'none' : 'update';
      return { name, action, sure: relation !== 'unsure', before, after };
    });
}
