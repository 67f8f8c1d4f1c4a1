import { expect } from 'vitest';
import { EXTRA, NO_PLACE, REASON, SECOND_TITLE } from './lines.js';

/**
 * Holds the whole list of findings, each in the form of `lineOf`, to a recorded verdict.
 * Both sides are sets, since the recording has each title once for each place.
 */
export function expectVerdict(findings: readonly string[], verdict: readonly string[]): void {
  const extras = verdict.filter((line) => line.startsWith(EXTRA));
  const recorded = verdict.filter((line) => !line.startsWith(EXTRA) && !line.startsWith(SECOND_TITLE));
  expect(
    extras.filter((line) => !REASON.test(line)),
    'extras with no reason',
  ).toEqual([]);
  const wanted = [...recorded, ...extras.map((line) => line.slice(EXTRA.length).replace(REASON, ''))].map(comparable);
  const got = [...new Set(findings)].map((line) => {
    const unplaced = comparable(line.replace(/^\S+/, NO_PLACE));
    return !wanted.includes(line) && wanted.includes(unplaced) ? unplaced : line;
  });
  expect([...new Set(got)].sort()).toEqual([...new Set(wanted)].sort());
}

/** What has no place, such as a cycle, is compared up to the colon after its title. */
function comparable(line: string): string {
  return line.startsWith(NO_PLACE) ? line.replace(/(?<! warning):.*/s, '') : line;
}
