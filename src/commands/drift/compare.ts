import { identityOf, leavesRunIncomplete, type Finding, type RootReport } from '../../findings/index.js';

/** Whether a report of the same files, made with other versions, has the finding too. */
export function hasFinding({ findings }: RootReport, finding: Finding): boolean {
  return findings.some((other) => isAlike(other, finding) && identityOf(other) === identityOf(finding));
}

/** What `after` finds and `before` does not. A problem that a new version only words differently is not new. */
export function newFindings(before: RootReport, after: RootReport): Finding[] {
  const count = ({ findings }: RootReport, finding: Finding): number =>
    findings.filter((other) => isAlike(other, finding)).length;
  return after.findings.filter(
    (finding) =>
      !leavesRunIncomplete(finding) && !hasFinding(before, finding) && count(after, finding) > count(before, finding),
  );
}

function isAlike(first: Finding, second: Finding): boolean {
  return (
    first.summary === second.summary &&
    first.severity === second.severity &&
    first.location.path === second.location.path &&
    first.location.start.byte === second.location.start.byte
  );
}
