import { codeIs, type Diagnostic, type Problems } from '../diagnostics/index.js';

/** Thrown to end the search for one dependency with a diagnostic of its own. */
export class DiagnosticError extends Error {
  readonly diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    super(diagnostic.detail);
    this.diagnostic = diagnostic;
  }
}

/** Reports why a dependency is missing, and that it went unchecked. */
export function reportMissing(what: string, diagnostic: Diagnostic, problems: Problems): void {
  const { code, detail: reason, subject } = diagnostic;
  problems.diagnostics.push(diagnostic);
  problems.unchecked.push({ what, reason, subject, failed: codeIs(code, 'incomplete') });
}
