import type { InstanceDraft } from '../changes/index.js';
import type { ProviderConfig } from '../config/index.js';
import type { Callable } from '../hcl/index.js';
import type { Address, PlannedInstance, PlannedProvider } from '../plan/index.js';
import type { Value } from '../values/index.js';
import type { OuterNames } from './scope/outer-names.js';

/**
 * What a test puts around a module. A walk under a harness is an ordinary plan with parts swapped out: providers,
 * whole modules, and the functions that tell the time. It also goes as the real tools go, and not as a check does: what
 * needs a vertex that failed is left out, since a test may expect that failure and no other.
 */
export interface Harness {
  /** Built-in functions that have a result in this walk, by name. */
  readonly functions: ReadonlyMap<string, Callable>;
  /** With any, only these blocks and what they need are walked. */
  readonly targets: readonly Address[];
  /** What the settings of a provider block see, if the test wrote it. */
  namesIn(block: ProviderConfig): OuterNames | undefined;
  handlingOf(instance: Omit<PlannedInstance, 'value' | 'createsBeforeDestroy'>): InstanceHandling;
  /** An object of the outputs that the test gives an instance of a module. Undefined when it does not override it. */
  outputsOf(module: Address): Value | undefined;
  /** The value that an output keeps from the plan which this walk applies. */
  keptOutput(module: Address, name: string): Value | undefined;
}

export interface InstanceHandling extends Pick<InstanceDraft, 'mustBeReplaced' | 'isPlannedAfresh'> {
  /** In place of the one that its block names. Undefined when that could not be had. */
  readonly provider: PlannedProvider | undefined;
}
