import type { Side } from '../../comparison/index.js';
import type { Module } from '../../config/index.js';
import { hasUnreadPart } from '../../plan/index.js';
import type { DeploymentInputs } from '../inputs.js';
import type { LoadedRoot } from '../root-evaluator.js';

/** One deployment of a root at one commit, ready to be planned. */
export interface DeployedSide extends Side {
  readonly root: LoadedRoot;
  readonly given: DeploymentInputs;
  readonly module: Module;
}

/** Where nothing gives a root values, it is its defaults that are compared. */
export async function sideOf(root: LoadedRoot, given: DeploymentInputs): Promise<DeployedSide> {
  const { configuration, evaluator } = await root.prepare(given);
  const { module } = configuration.root;
  return {
    root,
    given,
    module,
    evaluator,
    inputs: { ...root.planInputs(given, module), variableSet: given.variableSet },
  };
}

/** Its code could not be had, as when a unit's source does not download. Two empty plans would claim "no changes". */
export function isUnseen(module: Module): boolean {
  return module.resources.size + module.calls.size === 0 && hasUnreadPart(module);
}
