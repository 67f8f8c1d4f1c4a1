import type { Range } from '../diagnostics/index.js';
import type { Path, Value } from '../values/index.js';
import type { PlannedInstance } from './plan.js';

/** An instance whose arguments are decoded, and whose value is still to be planned. */
export interface InstanceDraft extends Omit<PlannedInstance, 'value'> {
  /** An `import` block names it. */
  readonly isImported: boolean;
  /** What its `replace_triggered_by` names. */
  readonly triggers: readonly ReplacementTrigger[];
  /** Of a data source: the managed instances whose changes put its reading off until apply. */
  waitsFor(): readonly PlannedInstance[];
}

export interface ReplacementTrigger {
  readonly range: Range;
  /** Undefined when it is not known which instances are meant. */
  readonly instances: readonly PlannedInstance[] | undefined;
  /** The attribute that is watched. Empty for the instance as a whole. */
  readonly path: Path;
}

export interface Planning {
  /** The value of an object that is new, or of a data source in a first plan. Reports what the provider refuses. */
  create(): Promise<Value>;
}

/**
 * Gives the value that references to an instance read. It is called once for each instance of every mode, after the
 * instances that it depends on, and also when `config` is unknown. The walk adds the marks that the schema calls for.
 */
export type InstancePlanner = (draft: InstanceDraft, planning: Planning) => Promise<Value>;
