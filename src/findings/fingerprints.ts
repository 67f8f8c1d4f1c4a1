import { hash } from 'node:crypto';
import { groupBy, type Occurrence } from '../diagnostics/index.js';
import type { Finding, RootReport } from './findings.js';
import { shownPath } from './locations.js';

/** What a detail says that changes while the problem stays: places, versions and guesses. */
const INCIDENTAL = /[^\s"]+:\d+|\bv?\d+\.\d+\.\d+\S*| Did you mean "[^"]*"\?/g;

type Wording = Pick<Finding, 'severity' | 'code' | 'summary' | 'detail' | 'snippet'>;

/** What a problem is, wherever it stands and however its lines are laid out. */
export function identityOf({ severity, code, summary, detail, snippet }: Wording): string {
  const subject = snippet.code.slice(snippet.highlightStart, snippet.highlightEnd).replace(/\s+/g, '');
  // Fingerprints are stored, and this is how they were made for a finding in a private file.
  const words = detail.replace('git does not track this file', 'git ignores this file').replace(INCIDENTAL, '');
  return JSON.stringify([severity, code, summary, words, snippet.context, subject]);
}

export function occurrenceDigest({ deployment, instance, values, wording }: Occurrence): string {
  const facts = JSON.stringify([deployment, instance, values, wording?.replace(INCIDENTAL, '')]);
  return hash('sha256', facts).slice(0, 16);
}

/** It is made from what the report shows, so it cannot be used to guess a secret. */
export function fingerprintOf(finding: Wording, path: string, repositoryDirectory: string): string {
  return hash('sha256', `${shownPath(repositoryDirectory, path)}\n${identityOf(finding)}`).slice(0, 32);
}

/**
 * Numbers the copies of one problem in one file. They are counted over all the roots,
 * so that a number means the same place in each, even when a root meets only some of them.
 */
export function numberCopies(reports: readonly RootReport[]): RootReport[] {
  const numbers = new Map<Finding, number>();
  const all = reports.flatMap(({ findings }) => findings);
  for (const copies of groupBy(all, ({ fingerprint }) => fingerprint).values()) {
    const places = new Set<number>();
    for (const copy of copies.sort((a, b) => a.location.start.byte - b.location.start.byte)) {
      numbers.set(copy, places.add(copy.location.start.byte).size);
    }
  }
  const numbered = (finding: Finding): Finding => ({
    ...finding,
    fingerprint: `${finding.fingerprint}:${numbers.get(finding) ?? 1}`,
  });
  return reports.map((report) => ({ ...report, findings: report.findings.map(numbered) }));
}
