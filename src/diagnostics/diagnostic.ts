import { codeIs, type Code, type RuleCode } from './codes/index.js';
import type { Note } from './notes.js';
import { placeKey, type Range } from './source.js';

export type Severity = 'error' | 'warning';

/**
 * Which command of the reference tools would meet the problem. `change` is for what applying a change would do, and
 * `drift` for a change in the world.
 */
export type Stage = 'validate' | 'plan' | 'apply' | 'test' | 'change' | 'drift';

/** Tags the few problems that other code handles specially, so that it need not read their messages. */
export type Cause = 'no-common-type' | 'template-depth' | 'work-limit';

export interface Edit {
  readonly range: Range;
  readonly text: string;
}

export interface Fix {
  readonly description: string;
  readonly edits: readonly Edit[];
  /** True only when it cannot change what the configuration means, so that `--fix` may apply it. */
  readonly automatic: boolean;
  /**
   * `separate-edits`: each edit is right without the others.
   * `new-blocks`: its one edit adds top-level blocks, which may as well stand elsewhere in the module.
   */
  readonly shape?: 'separate-edits' | 'new-blocks';
}

/** Another place that explains a diagnostic, such as the line where a bad value was written. */
export interface RelatedPlace {
  readonly message: string;
  readonly range: Range;
}

/** One value that took part in a failure: `var.size` `is 3`. */
export interface ValueNote {
  readonly traversal: string;
  readonly statement: string;
}

/** One way in which a problem comes about. A baseline excuses a finding only if it has each of these too. */
export interface Occurrence {
  readonly deployment?: string | undefined;
  readonly instance: string;
  /** A digest of the values that decide it, apart from secret ones. */
  readonly values?: string;
  /** Its own title and detail, since the diagnostic shows only those of the first occurrence. */
  readonly wording?: string | undefined;
}

export interface Diagnostic {
  readonly severity: Severity;
  /** Stable and kebab-case: users put it in `ignore`. */
  readonly code: Code | RuleCode;
  /** The reference tool's title, since people search for it. */
  readonly summary: string;
  /** Our own words: what is wrong here, and what to do. */
  readonly detail: string;
  readonly notes?: readonly Note[] | undefined;
  readonly subject: Range;
  /** `validate` when absent. */
  readonly stage?: Stage;
  /** Tells apart problems of one code and place, such as two rules on one value. The others are merged. */
  readonly identity?: string;
  readonly cause?: Cause;
  /**
   * True when a private value was involved: reports then hide its wording and show only a title of our own.
   * False when the code that made it has made sure that the wording holds no such value.
   */
  readonly mayQuotePrivate?: boolean;
  readonly fix?: Fix;
  readonly related?: readonly RelatedPlace[];
  readonly values?: readonly ValueNote[];
  /** The addresses of the instances for which a plan-time finding holds. */
  readonly instances?: readonly string[];
  /** The names of the variable sets for which it holds. */
  readonly deployments?: readonly string[];
  readonly occurrences?: readonly Occurrence[];
  /** For a cycle, its members in order: each refers to the next, and the last to the first. */
  readonly cycle?: readonly string[];
  /** What a declaration names and is not there. A change that deletes it brings the problem. */
  readonly absentPath?: string;
  /** A provider's error that an object does not get once it exists. */
  readonly isOnlyIfNew?: true | undefined;
  /** An error that the approval of the change lifts. */
  readonly isApprovable?: true;
}

/** The collector that is passed down: a problem is pushed, and work goes on. */
export type Diagnostics = Diagnostic[];

export type Extras = Omit<Diagnostic, 'severity' | 'code' | 'summary' | 'detail' | 'subject'>;

export function error(code: Code, summary: string, detail: string, subject: Range, extras?: Extras): Diagnostic {
  return { severity: 'error', code, summary, detail, subject, ...extras };
}

export function warning(code: Code, summary: string, detail: string, subject: Range, extras?: Extras): Diagnostic {
  return { severity: 'warning', code, summary, detail, subject, ...extras };
}

export function isError(diagnostic: { readonly severity: Severity }): boolean {
  return diagnostic.severity === 'error';
}

export function stopsEveryPlan(diagnostic: { readonly severity: Severity; readonly code: string }): boolean {
  return isError(diagnostic) && codeIs(diagnostic.code, 'stopsPlan');
}

/** Something that was not checked. It is reported, so that a pass never hides a gap. */
export interface Unchecked {
  /** What was left out: `module.vpc`, `registry.terraform.io/hashicorp/aws`, a file. */
  readonly what: string;
  readonly reason: string;
  readonly subject: Range;
  /** True when we tried and failed, so the run cannot pass. False when it was left out by choice. */
  readonly failed: boolean;
  /** Another run may well check it, as after a time-out. */
  readonly isTransient?: boolean | undefined;
}

/** The collector for work that may also leave something unchecked. */
export interface Problems {
  readonly diagnostics: Diagnostics;
  readonly unchecked: Unchecked[];
}

export function noProblems(): Problems {
  return { diagnostics: [], unchecked: [] };
}

export function addProblems(problems: Problems, more: Problems): void {
  for (const diagnostic of more.diagnostics) problems.diagnostics.push(diagnostic);
  for (const unchecked of more.unchecked) problems.unchecked.push(unchecked);
}

/**
 * What makes two diagnostics of one root the same problem, whichever walk or instance met them. Between roots and
 * commits it is a finding's fingerprint that tells.
 */
export function problemKey({ subject, code, identity = '' }: Diagnostic): string {
  return `${placeKey(subject)} ${code} ${identity}`;
}
