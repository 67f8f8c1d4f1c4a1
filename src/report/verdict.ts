import { counted, isError } from '../diagnostics/index.js';
import { mayDestroy, type RunReport } from '../findings/index.js';
import { distinctFindings, distinctUnchecked, type DistinctFinding } from './distinct.js';
import { changesOf, countChanges, isRisky } from './prediction/counts.js';
import { isDeployed } from './prediction/labels.js';
import { verdictOnTests } from './tests.js';
import { countFindings, nounFor } from './wording.js';

/** Whether there is anything that a reviewer should read before merging. */
export function needsCare(report: RunReport): boolean {
  const { errorCount, warningCount, notPredicted = [], noLongerManaged = [] } = report;
  return (
    errorCount + warningCount + notPredicted.length + noLongerManaged.length > 0 || changesOf(report).some(isRisky)
  );
}

/** The outcome of a run in one line, the worst first. It holds none of the users' text. */
export function verdictOf(report: RunReport): string {
  const findings = distinctFindings(report);
  const isHeld = findings.some(({ code }) => code === 'needs-approval');
  const problems = findings.filter(({ code }) => code !== 'needs-approval');
  const [prediction, validation] = [
    describePrediction(report),
    [...describeProblems(problems, report), ...verdictOnTests(report)],
  ];
  const hasErrors = problems.some((finding) => isError(finding) && !finding.inBaseline);
  const approval = isHeld ? ['needs approval'] : [];
  const clauses = hasErrors ? [...validation, ...approval, ...prediction] : [...approval, ...prediction, ...validation];
  const line = [...clauses, ...(report.approval?.givenBy === undefined ? [] : ['approved'])].join('; ');
  return line.charAt(0).toUpperCase() + line.slice(1);
}

function describePrediction(report: RunReport): string[] {
  const { roots, notPredicted = [], noLongerManaged = [] } = report;
  const counts = countChanges(
    changesOf(report),
    roots.flatMap(({ outputChanges = [] }) => outputChanges),
  );
  const isBlind = notPredicted.some(({ root }) => root === undefined);
  const gap = isBlind ? 'changes not predicted' : `${counted(notPredicted.length, 'root')} not fully predicted`;
  const parts = [
    ...(counts === '' ? [] : [counts]),
    ...(noLongerManaged.length > 0 ? [`${counted(noLongerManaged.length, 'deployment')} no longer managed`] : []),
    ...(notPredicted.length > 0 ? [gap] : []),
  ];
  if (parts.length > 0) return [parts.join(', ')];
  const isProven =
    roots.some((root) => isDeployed(root) && root.changes) && roots.every(({ caveats = [] }) => caveats.length === 0);
  return isProven ? ['no changes'] : [];
}

function describeProblems(findings: readonly DistinctFinding[], report: RunReport): string[] {
  if (report.roots.length === 0) return ['no roots to validate'];
  const counting = findings.filter(({ inBaseline }) => !inBaseline);
  const known = findings.length - counting.length;
  const brought = counting.filter(({ isOld }) => !isOld).length;
  const unchecked = distinctUnchecked(report).length;
  const troubled = new Set(counting.flatMap(({ roots }) => roots)).size;
  const share = troubled > 0 && troubled < report.roots.length ? `${troubled} of ` : '';
  const isCalm = !needsCare(report) && !changesOf(report).some(mayDestroy);
  const counts = countFindings(counting) || (isCalm ? (known > 0 ? 'no new problems' : 'no problems') : '');
  const parts = [
    ...(counts === '' ? [] : [`${counts} in ${share}${counted(report.roots.length, nounFor(report))}`]),
    ...(brought < counting.length ? [`${brought || 'none'} from this change`] : []),
    ...(known > 0 ? [`${known} already in the baseline`] : []),
    ...(unchecked > 0 ? [`${counted(unchecked, 'item')} not checked`] : []),
  ];
  return parts.length > 0 ? [parts.join(', ')] : [];
}
