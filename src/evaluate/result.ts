import type { Diagnostic, Range, Unchecked } from '../diagnostics/index.js';

interface ToldOnce {
  /** Of all in a root that share a topic, only the first is told. It is for what says that a check was not made. */
  readonly topic?: string | undefined;
}

export interface WalkUnchecked extends Unchecked, ToldOnce {}

/** What one mistake fails with differs by instance, so its text cannot identify it. */
export interface WalkDiagnostic extends Diagnostic, ToldOnce {
  /** A failed condition. Authors put one that cannot hold in a block whose `count` is the real test. */
  readonly isGuard?: true;
  /** The name of the `check` block that it lies in, where a real plan takes any problem for a warning. */
  readonly check?: string | undefined;
  /** For a lookup that fails on a key made from the workspace's name, that name. */
  readonly workspaceOfMissingKey?: string | undefined;
  /** It goes away when the workspace is not known. */
  readonly comesWithWorkspace?: boolean | undefined;
  /** The root's variable whose given value breaks its type, or a rule that reads nothing else. No other input can mend it. */
  readonly refusedInput?: string | undefined;
}

/** A rule or a condition that came to an unknown. */
export interface OpenCondition {
  /** Of the instance that it belongs to. */
  readonly address: string;
  readonly check: string | undefined;
  readonly range: Range;
  /** A real plan does not know it either. */
  readonly untilApply: boolean;
}

/** What a walk found, with one diagnostic for each instance that meets a problem. */
export interface WalkResult {
  readonly diagnostics: readonly WalkDiagnostic[];
  readonly unchecked: readonly WalkUnchecked[];
  /** The text of sensitive values, which must show in no report. */
  readonly secretTexts: readonly string[];
  /** The instance keys that come from a private `for_each`. Addresses hold them, and reports must not. */
  readonly privateKeys: readonly string[];
}
