import type { Diagnostic } from './diagnostic.js';

/** Marks a diagnostic as an echo when the mistake behind it has been reported already. */
export function echoIf(alreadyReported: boolean, diagnostic: Diagnostic): Diagnostic {
  return alreadyReported ? { ...diagnostic, echo: true } : diagnostic;
}
