import type { Code, Diagnostic } from '../diagnostics/index.js';
import type { InstallProblems } from './options.js';

/** The codes that say "we tried and could not", rather than "the configuration is wrong" or "left out by choice". */
const FAILURE_CODES = new Set<Code>(['provider-unavailable', 'module-unavailable']);

/** Thrown to end the search for one dependency with a diagnostic of its own. */
export class Refusal extends Error {
  readonly diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    super(diagnostic.detail);
    this.diagnostic = diagnostic;
  }
}

/** Reports why a dependency is missing, and that it went unchecked. */
export function reportMissing(what: string, diagnostic: Diagnostic, problems: InstallProblems): void {
  const { code, detail: reason, subject } = diagnostic;
  problems.diagnostics.push(diagnostic);
  problems.unchecked.push({ what, reason, subject, failed: FAILURE_CODES.has(code) });
}
