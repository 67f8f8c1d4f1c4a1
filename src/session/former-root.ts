import { isDeepStrictEqual } from 'node:util';
import type { Deployment, Root } from '../deployments/index.js';

/** What a root was in the base. */
export interface FormerRoot {
  /** Undefined for a new root. */
  readonly root: Root | undefined;
  /** For each deployment that is not simply new. A root with none has one called `default`. */
  readonly pairs: readonly DeploymentPair[];
  /** The change touches a file that is no configuration. */
  readonly changesData?: boolean;
  /** It is a module for other repositories to call, and its own files have changed. */
  readonly isChangedLibrary?: boolean;
}

export interface DeploymentPair {
  readonly deployment: string;
  /** What the base calls it. Where that is not `sure`, it may be any of these, or new. */
  readonly formerNames: readonly string[];
  readonly sure: boolean;
  /** Another deployment that now writes the same state, and did not before. */
  readonly sharesStateWith?: string | undefined;
}

/** A root that may be compared with what it was in the base. */
export interface ComparedRoot extends Root {
  readonly former?: FormerRoot;
  /** Its result is to hold the JSON plan of each deployment. */
  readonly wantsPlans?: boolean;
}

/** Whether the base deploys the folder in the same ways, so that only its files could make a difference. */
export function isDeployedAsBefore(root: Root, { root: former, pairs }: FormerRoot): boolean {
  const before = new Map(former?.deployments.map((deployment) => [deployment.name, inputsOf(deployment)]));
  return (
    former?.directory === root.directory &&
    pairs.every(({ sharesStateWith }) => sharesStateWith === undefined) &&
    // A folder with no deployment is compared at its defaults, which may read files that its check did not.
    root.deployments.length > 0 &&
    root.deployments.every((deployment) => isDeepStrictEqual(before.get(deployment.name), inputsOf(deployment)))
  );
}

function inputsOf({ varFiles, workspace, values = [] }: Deployment): unknown {
  return [varFiles, workspace, values.map(({ name, text }) => [name, text])];
}
