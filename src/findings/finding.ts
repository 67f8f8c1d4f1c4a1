import { codeIs, detailWithNotes, shortened, type Diagnostic, type Fix, type Range } from '../diagnostics/index.js';
import type { Finding, FindingFix, Location } from './findings.js';
import { fingerprintOf, occurrenceDigest } from './fingerprints.js';
import { digestOfFile } from './fixes.js';
import { linesAround } from './lines.js';
import { locationOf } from './locations.js';
import type { Censor } from './redaction/censor.js';
import { snippetOf } from './snippets.js';

const LONGEST_MESSAGE = 4000;

/** A diagnostic as plain data, with its secrets taken out. */
export function findingOf(
  diagnostic: Diagnostic,
  censor: Censor,
  repositoryDirectory: string,
  locate: (range: Range) => Location,
): Finding {
  const { severity, code, stage = 'validate', subject, fix, related, instances, deployments, cycle } = diagnostic;
  const detail = censor.messageAbout(subject, detailWithNotes(diagnostic));
  // Our own titles stay whole, even when a secret happens to be one of their words.
  const summary = codeIs(code, 'titledByProvider')
    ? censor.messageOnValues(diagnostic.summary)
    : censor.addresses(diagnostic.summary);
  const wording = {
    severity,
    code,
    summary: shortened(summary, LONGEST_MESSAGE),
    detail: shortened(stage === 'validate' ? detail : censor.messageOnValues(detail), LONGEST_MESSAGE),
    snippet: snippetOf(diagnostic, censor),
  };
  return {
    ...wording,
    stage,
    location: locate(subject),
    fingerprint: fingerprintOf(wording, subject.file.path, repositoryDirectory),
    inBaseline: false,
    isApprovable: diagnostic.isApprovable,
    fix: fix && fixOf(fix, censor),
    related: related?.map(({ message, range }) => ({ message: censor.message(message), location: locate(range) })),
    instances: instances && [...new Set(instances.map((instance) => censor.addresses(instance)))],
    variableSets: deployments,
    occurrences: diagnostic.occurrences?.map(({ instance, wording: text = '', ...rest }) =>
      occurrenceDigest({ ...rest, instance: censor.addresses(instance), wording: censor.messageOnValues(text) }),
    ),
    cycle,
  };
}

/** A secret cannot be blanked in a fix, since the blank would be written into the file. */
function fixOf({ description, automatic, shape, edits: all }: Fix, censor: Censor): FindingFix | undefined {
  const edits = all.filter(
    ({ range, text }) => !censor.hides(range.file) && !censor.touches(range) && censor.message(text) === text,
  );
  if (edits.length < (shape === 'separate-edits' ? 1 : all.length)) return undefined;
  return {
    description: censor.message(description),
    automatic,
    shape,
    fileDigest: automatic && edits[0] ? digestOfFile(edits[0].range.file) : undefined,
    edits: edits.map(({ range, text }) => ({
      location: locationOf(range),
      text,
      ...(censor.touches(linesAround(range)) && { besideSecret: true }),
    })),
  };
}
