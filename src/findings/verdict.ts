import { codeIs, isError } from '../diagnostics/index.js';
import type { FailOn, Settings } from '../options/index.js';
import type { Change, FailureReason, Finding, RootReport, RunReport } from './findings.js';

export function leavesRunIncomplete(finding: Pick<Finding, 'severity' | 'code'>): boolean {
  return isError(finding) && codeIs(finding.code, 'incomplete');
}

export function isIncomplete({ findings, unchecked }: RootReport): boolean {
  return findings.some(leavesRunIncomplete) || unchecked.some(({ failed }) => failed);
}

/** What the roots' reports add up to. A finding that several roots reach counts once, and one in the baseline not at all. */
export function conclude(
  { repositoryDirectory, failOn, shard, pluginLedger }: Settings,
  parts: Pick<RunReport, 'roots' | 'skippedRoots' | 'notes' | 'noLongerManaged' | 'notPredicted' | 'approval'>,
): RunReport {
  const fresh = parts.roots.flatMap(({ findings }) => findings).filter(({ inBaseline }) => !inBaseline);
  const distinct = [...new Map(fresh.map((finding) => [finding.fingerprint, finding])).values()];
  const errorCount = distinct.filter(isError).length;
  const problems = fresh.filter(({ code }) => code !== 'needs-approval');
  // The gate holds a change whatever `failOn` lets pass.
  const holding = problems.length < fresh.length ? 'needs-approval' : undefined;
  const failureReason = failureReasonOf(problems, failOn) ?? (parts.roots.some(isIncomplete) ? 'incomplete' : holding);
  const warningCount = distinct.length - errorCount;
  const pluginProtection = pluginLedger.protection;
  return {
    repositoryDirectory,
    ...parts,
    ...(shard && { isShard: true }),
    pluginProtection,
    errorCount,
    warningCount,
    failureReason,
  };
}

function failureReasonOf(findings: readonly Finding[], failOn: FailOn): FailureReason | undefined {
  if (failOn === 'never') return undefined;
  const failing = findings.filter((each) => (isError(each) || failOn === 'warning') && !leavesRunIncomplete(each));
  if (failing.length === 0) return undefined;
  return failing.some(({ stage }) => stage === 'drift') ? 'drift' : 'validate-failed';
}

export function destroys({ action }: Change): boolean {
  return action === 'destroy' || action === 'replace';
}

export function mayDestroy(change: Change): boolean {
  return destroys({ ...change, action: change.atWorst ?? change.action });
}
