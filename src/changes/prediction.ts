import type { ModuleNode } from '../config/index.js';
import type { Diagnostic, Unchecked } from '../diagnostics/index.js';
import type { PlanResult } from '../evaluate/index.js';
import { describeAddress, type InstancePlanner, type Plan } from '../plan/index.js';
import { changeOf, removalOf } from './changes.js';
import type { Change } from './comparison.js';
import type { DataReader } from './data-sources.js';
import type { Differences } from './differences.js';
import { HeadPlanner } from './head-planner.js';
import type { Moves } from './moves.js';
import { objectsOf, type PlannedObject } from './objects.js';
import type { State, StoredObject } from './state.js';

/** What stays the same while the head is planned against one state after another. */
export interface Setting {
  readonly base: Plan | undefined;
  readonly root: ModuleNode;
  readonly moves: Moves;
  readonly differences: Differences;
  readonly readData: DataReader;
  readonly walkHead: (planner: InstancePlanner) => Promise<PlanResult>;
}

/** One plan of the head against one state. */
export interface Prediction {
  readonly head: Plan;
  /** The instances of the head that change. */
  readonly kept: readonly {
    readonly object: PlannedObject;
    readonly stored: StoredObject | undefined;
    readonly change: Change;
  }[];
  /** The objects that the head has no instance for. */
  readonly lost: readonly { readonly stored: StoredObject; readonly change: Change }[];
  readonly diagnostics: readonly Diagnostic[];
  readonly privateKeys: readonly string[];
  readonly unchecked: readonly Unchecked[];
}

export async function predict(
  { base, root, moves, differences, readData, walkHead }: Setting,
  state: State,
): Promise<Prediction> {
  const planner = new HeadPlanner(root, state, differences, readData);
  const { plan: head, diagnostics, privateKeys } = await walkHead(planner.plan);
  const planned = objectsOf(head).flatMap((object) => {
    const outcome = planner.outcomeAt(object.steps);
    return outcome ? [{ object, outcome }] : [];
  });
  // While walking, all that is told is that some instance of a block is imported.
  const imported = new Set(head.imports.map(({ to }) => describeAddress(to)));
  const kept = planned.flatMap(({ object, outcome }) => {
    const isCreated = outcome.action === 'import' && !imported.has(describeAddress(object.instance.address));
    const change = changeOf(object, isCreated ? { ...outcome, action: 'create' } : outcome, differences);
    return change ? [{ object, stored: outcome.stored, change }] : [];
  });
  const found = new Set(planned.map(({ outcome }) => outcome.stored));
  const lost = state.objects.flatMap((stored) =>
    base && !found.has(stored) ? [{ stored, change: removalOf(stored, base, head, moves) }] : [],
  );
  const unchecked = planned.flatMap(({ object: { instance }, outcome: { unanswered } }) => {
    if (!unanswered) return [];
    const { address, header: subject } = instance.resource;
    const { reason, isTransient } = unanswered;
    return [{ what: `What the change does to ${address}`, reason, subject, failed: false, isTransient }];
  });
  return { head, kept, lost, diagnostics, privateKeys, unchecked };
}
