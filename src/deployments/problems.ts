import type { Diagnostic, Unchecked } from '../diagnostics/index.js';

export interface DiscoveryDiagnostic extends Diagnostic {
  /** What is named here and is not there. A change that deletes it brings the problem. */
  readonly absentPath?: string;
}

/** The `Problems` of the declarations and the search, which belong to no one root. */
export interface DiscoveryProblems {
  readonly diagnostics: DiscoveryDiagnostic[];
  readonly unchecked: Unchecked[];
}
