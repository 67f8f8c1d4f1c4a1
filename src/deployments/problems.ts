import type { Diagnostic, Range, Unchecked } from '../diagnostics/index.js';
import type { Place } from './model.js';

export interface DiscoveryDiagnostic extends Diagnostic {
  /** What is named here and is not there. A change that deletes it brings the problem. */
  readonly absentPath?: string;
}

/** What is wrong with the declarations and the search, and so with no one root. */
export interface DiscoveryProblems {
  readonly diagnostics: DiscoveryDiagnostic[];
  readonly unchecked: Unchecked[];
}

export function placeOf({ file, start, end }: Range): Place {
  return { path: file.path, start, end };
}
