import type { Range } from '../diagnostics/index.js';
import type { WalkResult } from '../evaluate/index.js';

/**
 * `fail` is a false assertion, and the file goes on. `error` is any other failure, after which the file's runs are
 * `skip`. `not-run` is ours alone: only the real tool could tell, so it is neither a pass nor a failure.
 */
export type TestStatus = 'pass' | 'fail' | 'error' | 'skip' | 'not-run';

/** How one block of a test file came out. */
export interface RunOutcome {
  readonly name: string;
  /** The block's header. */
  readonly range: Range;
  readonly status: TestStatus;
  /** For `skip` and `not-run`: why, and what would change that. */
  readonly reason?: string | undefined;
  /** Where the errors are that it failed with. */
  readonly causes: readonly Range[];
  /** In milliseconds, since 1970 and in all. Absent when it did not start. */
  readonly timing?: { readonly start: number; readonly duration: number } | undefined;
}

export interface SuiteResult extends WalkResult {
  readonly runs: readonly RunOutcome[];
  /** A plugin did not answer in time, and may do so another time. */
  readonly isTransient: boolean;
  /** Where the test files write secrets out. It takes a search. */
  secretRanges(): Range[];
}
