import type { VariableSet } from '../config/index.js';
import type { InstancePlanner } from '../plan/index.js';

/** What one deployment gives a root. */
export interface Inputs {
  /** With none, the root's variables are unknown, even those with defaults. */
  readonly variableSet: VariableSet | undefined;
  readonly workspace: string | undefined;
  /** Absolute. Where Terraform is started, if that is known: the value of `path.cwd`. */
  readonly workingDirectory?: string | undefined;
  /** The folder is a module that is checked alone, so its outputs would go to a caller. */
  readonly isModule: boolean;
  /** A required variable with no value is an error, and not merely unknown. */
  readonly requireVars: boolean;
  readonly emptyState: boolean;
  /** By default, each instance is created. */
  readonly planner?: InstancePlanner | undefined;
}
