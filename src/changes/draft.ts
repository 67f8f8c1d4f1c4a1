import type { Range } from '../diagnostics/index.js';
import type { PlannedInstance } from '../plan/index.js';
import type { Path, Value } from '../values/index.js';

/** An instance whose arguments are decoded, and whose value is still to be planned. */
export interface InstanceDraft extends Omit<PlannedInstance, 'value'> {
  /** An `import` block names it, or another instance of its block. */
  readonly isImported: boolean;
  /** An object that exists is replaced whatever has changed, as with `-replace`. */
  readonly mustBeReplaced?: boolean;
  /** Its provider may plan other values for it although its arguments are as they were. */
  readonly isPlannedAfresh?: boolean;
  /** What its `replace_triggered_by` names. */
  readonly triggers: readonly ReplacementTrigger[];
  /** Of a data source: the managed instances whose changes put its reading off until apply. */
  waitsFor(): readonly PlannedInstance[];
  /** The value of an object that is new, or of a data source in a first plan. Reports what the provider refuses. */
  create(): Promise<Value>;
}

export interface ReplacementTrigger {
  readonly range: Range;
  /** Undefined when it is not known which instances are meant. */
  readonly instances: readonly PlannedInstance[] | undefined;
  /** The attribute that is watched. Empty for the instance as a whole. */
  readonly path: Path;
}

/** How a walk goes about planning. */
export interface PlanMode {
  /** Each object is made as soon as it is planned, so that what reads it sees one that exists, as in `apply`. */
  readonly applies: boolean;
  /**
   * What providers are asked: their validators and their plans, their plans alone, or neither. With neither, any
   * difference is a change that may be a replacement, so a plan with no changes is still a proof.
   */
  readonly asks: 'everything' | 'plans' | 'nothing';
  /** `plantimestamp()` gives the present time. Two plans that must agree leave it unknown. */
  readonly knowsTime?: boolean;
}
