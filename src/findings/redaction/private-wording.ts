import { codeIs, isError, type Diagnostic } from '../../diagnostics/index.js';
import { REGISTRY } from '../../rules/index.js';
import type { Censor } from './censor.js';

const OF_VALUE = 'The details are not shown, since they involve a private value.';
const OF_FILE = 'The details are not shown, since git does not track this file, which makes it private.';

/**
 * Words a diagnostic from its code alone if a private value had a part in it, or if it lies in a private file.
 * Searching the text would not do: a function can turn a value into any other.
 */
export function withoutPrivateWording(diagnostic: Diagnostic, censor: Censor): Diagnostic {
  const { code, subject, values, occurrences } = diagnostic;
  const inPrivateFile = censor.hides(subject.file);
  // The reason for a failed download comes from the network, so it quotes nothing of the file.
  if (!(diagnostic.mayQuotePrivate ?? (inPrivateFile && !codeIs(code, 'incomplete')))) return diagnostic;
  const meaning = REGISTRY.find((entry) => entry.code === code)?.meaning.replaceAll('`', '"');
  return {
    ...diagnostic,
    summary: safeTitle(diagnostic, inPrivateFile),
    detail: [meaning ?? [], inPrivateFile ? OF_FILE : OF_VALUE].flat().join(' '),
    notes: undefined,
    fix: undefined,
    values: inPrivateFile ? undefined : values,
    occurrences: occurrences?.map((occurrence) => ({ ...occurrence, wording: undefined })),
  };
}

function safeTitle(diagnostic: Diagnostic, inPrivateFile: boolean): string {
  if (codeIs(diagnostic.code, 'titledByProvider')) {
    return isError(diagnostic) ? 'Value rejected by the provider' : 'Warning about a value';
  }
  return inPrivateFile ? diagnostic.summary.replace(/".*"/, '(private)') : diagnostic.summary;
}
