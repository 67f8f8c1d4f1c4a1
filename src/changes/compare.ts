import type { Configuration } from '../config/index.js';
import type { Evaluator, Inputs, PlanResult } from '../evaluate/index.js';
import type { FileSystem } from '../host/index.js';
import type { InstancePlanner } from '../plan/index.js';
import { compareStrings } from '../values/index.js';
import { idOf, stepsOf } from './address.js';
import type { Comparison } from './comparison.js';
import { planCreation } from './creation.js';
import { dataReader } from './data-sources.js';
import { Differences } from './differences.js';
import { withCopiedAttributes } from './known-attributes.js';
import { findLookAlikes } from './look-alikes.js';
import { Moves } from './moves.js';
import { predict, type Setting } from './prediction.js';
import { renamesOf } from './renames.js';
import { State } from './state.js';
import { changesInUnloadedModules } from './unloaded-modules.js';
import { asApplied, asExisting } from './unknowns.js';

/** One deployment, at one commit. */
export interface Side {
  readonly configuration: Configuration;
  readonly evaluator: Evaluator;
  readonly inputs: Inputs;
  readonly files: FileSystem;
}

/** What a plan of the head would do once the base is applied. With no base, the deployment is new. */
export async function compareDeployment(baseSide: Side | undefined, headSide: Side): Promise<Comparison> {
  const differences = new Differences();
  const applied = baseSide && (await apply(baseSide, differences));
  const base = applied?.plan;
  const { root } = headSide.configuration;
  const moves = new Moves(root);
  const state = State.of(base, moves);
  const setting: Setting = {
    base,
    root,
    moves,
    differences,
    readData: dataReader(headSide.files, root.module.directory, differences.texts),
    // Here as in an empty state, what is unknown until apply is sure to be so.
    walkHead: (planner) => headSide.evaluator.plan({ ...headSide.inputs, emptyState: true, planner }),
  };
  const prediction = await predict(setting, state);
  const { head, kept, lost, diagnostics, unchecked } = prediction;
  const changes = [...kept, ...lost]
    .map(({ change }) => change)
    .concat(changesInUnloadedModules(base, head, differences));
  const privateKeys = [...(applied?.privateKeys ?? []), ...prediction.privateKeys];
  const { pairs, spared } = await findLookAlikes(setting, state, prediction);
  const renames = base ? renamesOf(pairs, base, head, new Set(privateKeys)) : [];
  return {
    changes: changes.sort((a, b) => compareStrings(a.address, b.address)),
    renames,
    sparedByRenames: renames.length > 0 ? spared : [],
    diagnostics: base ? diagnostics.filter(({ code }) => code === 'unknown-until-apply') : [],
    unchecked,
    privateKeys,
  };
}

/** Walks the base as if every object in it had been made. */
function apply(
  { configuration: { root }, evaluator, inputs, files }: Side,
  differences: Differences,
): Promise<PlanResult> {
  const readData = dataReader(files, root.module.directory, differences.texts);
  const planner: InstancePlanner = async (draft, planning) => {
    const { mode, type } = draft.address;
    if (mode !== 'managed') return readData(draft, planning);
    const name = idOf(stepsOf(draft, root));
    differences.noteObject(name, type);
    const value = await planCreation({ ...draft, config: asApplied(draft.config, name) }, planning, differences.texts);
    return withCopiedAttributes(asExisting(value, name), type);
  };
  return evaluator.plan({ ...inputs, planner });
}
