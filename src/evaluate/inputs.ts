import type { InstanceDraft } from '../changes/index.js';
import type { VariableSet } from '../config/index.js';
import type { Value } from '../values/index.js';
import type { Harness } from './harness.js';

/** What one deployment gives a root. */
export interface Inputs {
  /** With none, the root's variables are unknown, even those with defaults. */
  readonly variableSet: VariableSet | undefined;
  /** The variables that are unknown, whatever their defaults and `variableSet` say. */
  readonly openVariables?: ReadonlySet<string> | undefined;
  readonly workspace: string | undefined;
  /** Absolute. Where Terraform is started, if that is known: the value of `path.cwd`. */
  readonly workingDirectory?: string | undefined;
  /** The folder is a module that is checked alone, so its outputs would go to a caller. */
  readonly isModule: boolean;
  /** Its outputs are saved nowhere, so they may be ephemeral. */
  readonly takesEphemeralOutputs?: boolean;
  readonly harness?: Harness;
  /** A required variable with no value is an error, and not merely unknown. */
  readonly requireVars: boolean;
  /** Adds to a data source's value what is known of it from elsewhere, such as the outputs of another root. */
  readonly completeData?: ((draft: InstanceDraft, value: Value) => Value) | undefined;
}
