import type { Configuration } from '../config/index.js';
import type { Evaluator, Inputs } from '../evaluate/index.js';
import type { InstancePlanner, Plan } from '../plan/index.js';
import { compareStrings } from '../values/index.js';
import { idOf, stepsOf } from './address.js';
import type { Comparison } from './comparison.js';
import { readNow } from './data-sources.js';
import { Differences } from './differences.js';
import { withCopiedAttributes } from './known-attributes.js';
import { findLookAlikes } from './look-alikes.js';
import { Moves } from './moves.js';
import { predict, type Setting } from './prediction.js';
import { renamesOf } from './renames.js';
import { State } from './state.js';
import { asExisting } from './unknowns.js';

/** One deployment, at one commit. */
export interface Side {
  readonly configuration: Configuration;
  readonly evaluator: Evaluator;
  readonly inputs: Inputs;
}

/** What a plan of the head would do once the base is applied. With no base, the deployment is new. */
export async function compareDeployment(baseSide: Side | undefined, headSide: Side): Promise<Comparison> {
  const differences = new Differences();
  const base = baseSide && (await apply(baseSide, differences));
  const { root } = headSide.configuration;
  const moves = new Moves(root);
  // What is unknown until apply is then certain to be so, as it is in an empty state.
  const inputs = { ...headSide.inputs, emptyState: true };
  const setting: Setting = {
    base,
    root,
    moves,
    differences,
    walkHead: (planner) => headSide.evaluator.plan({ ...inputs, planner }),
  };
  const state = State.of(base, moves);
  const prediction = await predict(setting, state);
  const { head, kept, lost, diagnostics, unchecked } = prediction;
  return {
    changes: [...kept, ...lost].map(({ change }) => change).sort((a, b) => compareStrings(a.address, b.address)),
    renames: base ? renamesOf(await findLookAlikes(setting, state, prediction), base, head) : [],
    diagnostics: base ? diagnostics.filter(({ code }) => code === 'unknown-until-apply') : [],
    unchecked,
  };
}

/** Walks the base as if every object in it had been made. */
async function apply({ configuration, evaluator, inputs }: Side, differences: Differences): Promise<Plan> {
  const planner: InstancePlanner = async (draft, planning) => {
    const { mode, type } = draft.address;
    if (mode !== 'managed') return readNow(draft, planning, differences.texts);
    const name = idOf(stepsOf(draft, configuration.root));
    differences.noteObject(name, type);
    return withCopiedAttributes(asExisting(await planning.create(), name), type);
  };
  return (await evaluator.plan({ ...inputs, planner })).plan;
}
