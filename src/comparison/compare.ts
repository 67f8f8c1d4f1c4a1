import { stateAfter, type PlanMode } from '../changes/index.js';
import type { Unchecked } from '../diagnostics/index.js';
import type { Evaluator, Inputs } from '../evaluate/index.js';
import { EMPTY_STATE, type InstanceChange, type KnownState, type Plan } from '../plan/index.js';
import { changesIn, type Comparison } from './comparison.js';
import { findLookAlikes } from './look-alikes.js';
import { renamesOf } from './renames.js';

/** One deployment, at one commit. */
export interface Side {
  readonly evaluator: Evaluator;
  readonly inputs: Inputs;
}

const NO_RENAMES = { renames: [], sparedByRenames: new Set<string>() };

/**
 * What a plan of the head would do once the base is applied. With no base, the deployment is new. The base is applied to
 * an empty state, which leaves objects whose ids and the like are unknown, and the head is planned against those. That is
 * first tried without any provider: most deployments are not changed by a given commit, and then need no plugin.
 */
export async function compareDeployment(base: Side | undefined, head: Side): Promise<Comparison> {
  const unchanged = base && (await proveUnchanged(base, head));
  return unchanged ?? withRenames(await compareInFull(base, head), head);
}

/** Undefined if some object may change. */
export async function proveUnchanged(base: Side, head: Side): Promise<Comparison | undefined> {
  const comparison = await compare(base, head, 'nothing');
  return comparison.changes.length === 0 && comparison.outputs.every(({ sure }) => sure) ? comparison : undefined;
}

export function compareInFull(base: Side | undefined, head: Side): Promise<Comparison> {
  return compare(base, head, 'plans');
}

export async function withRenames(comparison: Comparison, { evaluator, inputs }: Side): Promise<Comparison> {
  const { plan, privateKeys } = comparison;
  const { state } = plan;
  if (state === 'unknown') return comparison;
  const replan = async (moved: KnownState): Promise<Plan> =>
    (await evaluator.plan(inputs, moved, { applies: false, asks: 'plans' })).plan;
  const { pairs, spared } = await findLookAlikes({ state, moves: evaluator.moves, replan }, plan);
  const renames = renamesOf(pairs, state, plan, new Set(privateKeys));
  return renames.length > 0 ? { ...comparison, renames, sparedByRenames: spared } : comparison;
}

async function compare(base: Side | undefined, head: Side, asks: PlanMode['asks']): Promise<Comparison> {
  const applied = await base?.evaluator.plan(base.inputs, EMPTY_STATE, { applies: true, asks });
  const state = applied ? stateAfter(applied.plan) : EMPTY_STATE;
  const planned = await head.evaluator.plan(head.inputs, state, { applies: false, asks });
  const { plan } = planned;
  const changes = changesIn(plan);
  const walks = applied ? [applied, planned] : [planned];
  return {
    plan,
    baseRoot: applied?.plan.root.node,
    basePlan: applied?.plan,
    isProof: asks === 'nothing',
    changes,
    outputs: plan.outputs.filter(({ action }) => action !== 'none'),
    ...NO_RENAMES,
    // All else that fails has been found without the base.
    diagnostics: base ? planned.diagnostics.filter(({ code }) => code === 'unknown-until-apply') : [],
    unchecked: changes.flatMap(unansweredIn),
    privateKeys: walks.flatMap(({ privateKeys }) => privateKeys),
    secretTexts: walks.flatMap(({ secretTexts }) => secretTexts),
  };
}

function unansweredIn({ instance, unanswered }: InstanceChange): Unchecked[] {
  if (!instance || !unanswered) return [];
  const { address, header: subject } = instance.resource;
  const { reason, failed, isTransient } = unanswered;
  return [{ what: `What the change does to ${address}`, reason, subject, failed, isTransient }];
}
