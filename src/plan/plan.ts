import type { InstanceChange, PlannedOutput } from './change.js';
import type { PlannedTree } from './instances.js';
import type { State } from './state.js';

/**
 * What one deployment would do to a state. Rules, reports and comparisons read it, and nothing changes it. Against an
 * unknown state, every object is taken to be created.
 */
export interface Plan extends PlannedTree {
  readonly state: State;
  /** One for each managed instance, each object that goes, and each data source that waits. Those of `instances` come first. */
  readonly changes: readonly InstanceChange[];
  readonly outputs: readonly PlannedOutput[];
}
