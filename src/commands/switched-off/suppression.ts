import type { ConfigFile, Discovery, Root, Survey } from '../../deployments/index.js';
import type { Range } from '../../diagnostics/index.js';
import type { Change, HiddenFinding, RootReport } from '../../findings/index.js';
import type { Base } from '../base/base.js';
import type { RetiredPolicies } from '../policies/team-policies.js';

/** A change that has been checked, for the finders of suppressions to look at. */
export interface CheckedChange {
  readonly base: Base;
  readonly discovery: Discovery;
  /** Of the repository that the base is a commit of. */
  readonly survey: Survey;
  /** What .tfwalk.hcl says in the base. */
  readonly formerConfig: ConfigFile;
  readonly reports: readonly RootReport[];
  /** Undefined unless the change removes or edits some. */
  readonly retired: RetiredPolicies | undefined;
  /**
   * Checks some roots as another discovery has them, which is this one with a suppression undone. It gives what the
   * reports lack. Roots that the change does nothing else to are left out: they were checked before they were merged.
   */
  readonly recheck: (discovery: Discovery, roots: readonly Root[]) => Promise<Hidden>;
}

/** One thing that a change does to have less checked. */
export interface Suppression {
  /** Its line, which for something that is taken away lies in the base's version of the file. */
  readonly subject: Range;
  /** Follows the words "The change". */
  readonly act: string;
  readonly hidden: Hidden;
  /** It is mostly done for another reason, so it is worth a word only if it hides a finding or a destruction. */
  readonly isRoutine?: boolean;
}

export interface Hidden {
  /** The names of the roots that are no longer checked at all. */
  readonly roots?: readonly string[];
  readonly findings: readonly HiddenFinding[];
  /** What the change destroys or replaces there, or may. */
  readonly destructions?: readonly (Change & { readonly root: string })[];
}

export type SuppressionFinder = (change: CheckedChange) => Suppression[] | Promise<Suppression[]>;
