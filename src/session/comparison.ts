import type { Root } from '../deployments/index.js';

/** A root that may be compared with what it was in the base. */
export interface ComparedRoot extends Root {
  readonly former?: {
    /** Undefined for a new root. */
    readonly root: Root | undefined;
    /** For each deployment that the base has too, its name now and its name then. */
    readonly deploymentNames: readonly (readonly [now: string, before: string])[];
  };
}
