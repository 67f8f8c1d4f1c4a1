import { hash } from 'node:crypto';
import { groupBy, quote, startOf } from '../diagnostics/index.js';
import {
  conclude,
  locationOf,
  mayDestroy,
  type ApprovalItem,
  type Finding,
  type Location,
  type NotPredicted,
  type RootReport,
  type RunReport,
} from '../findings/index.js';
import { absolutePath } from '../host/index.js';
import type { GateLevel, Settings } from '../options/index.js';

// The gate holds a change that a person must look at first. It works on finished reports and fails closed: what only may
// happen counts, and so does all that keeps the prediction from being whole. Each thing that it holds is an item with a
// key, so that an approval can be for just what was shown.

/** The findings that say that the predicted changes may not be all. */
const DOUBTS = new Set(['state-changed', 'shared-state', 'target-changed', 'check-switched-off']);
const MOST_ITEMS_NAMED = 10;
const NO_BASE = { reason: 'the comparison with a base is off.' };

/** Adds a finding to each root that has something which needs approval. */
export function withGate(report: RunReport, settings: Settings): RunReport {
  const { gate } = settings;
  // An ignore that the change itself brings lifts nothing.
  const trustsIgnores =
    gate === 'data-loss' &&
    !report.roots.some(({ findings }) => findings.some(({ code }) => code === 'check-switched-off'));
  const ofRoots = report.roots.flatMap((root) => [
    ...(gate === 'off' ? [] : heldIn(root, gate, trustsIgnores)),
    ...approvableIn(root),
  ]);
  const unpredicted =
    gate === 'off' ? [] : (report.notPredicted ?? [NO_BASE]).map((each) => notPredictedItem(each, report));
  const all = [...ofRoots, ...unpredicted];
  if (all.length === 0) return report;

  const byRoot = groupBy(
    all.filter(({ hasOwnFinding }) => !hasOwnFinding),
    ({ item }) => item.root,
  );
  const roots = [...report.roots];
  for (const [name, held] of byRoot) {
    const at = roots.findIndex(({ root }) => root === name);
    const root = roots[at] ?? emptyReport(name, settings);
    roots[at < 0 ? roots.length : at] = { ...root, findings: [needsApproval(root, held, settings), ...root.findings] };
  }
  return conclude(settings, { ...report, roots, approval: { items: all.map(({ item }) => item) } });
}

/** The report once someone has approved every item. */
export function approved(report: RunReport, givenBy: string, settings: Settings): RunReport {
  const lifted = (finding: Finding): Finding[] => {
    if (finding.code === 'needs-approval') return [];
    return [finding.isApprovable ? { ...finding, severity: 'warning', isApproved: true } : finding];
  };
  const roots = report.roots.map((root) => ({ ...root, findings: root.findings.flatMap(lifted) }));
  return conclude(settings, { ...report, roots, approval: { items: report.approval?.items ?? [], givenBy } });
}

interface Held {
  readonly item: ApprovalItem;
  readonly location: Location | undefined;
  /** An error says so already. */
  readonly hasOwnFinding?: boolean;
}

function heldIn(
  { root, changes = [], findings, ignored = [], deployments }: RootReport,
  level: GateLevel,
  trustsIgnores: boolean,
): Held[] {
  const waived = new Set(
    ignored.flatMap(({ code, instances = [] }) => (trustsIgnores && code === 'data-loss' ? instances : [])),
  );
  const destructions = changes
    .filter(mayDestroy)
    .flatMap(({ action, atWorst = action, address, deployment, loses, isRoutine, location }) => {
      const isHeld = level === 'destroy' ? !isRoutine : loses !== undefined && !waived.has(address);
      const text = `${action === 'unknown' ? 'may ' : ''}${atWorst} ${address}${deployments.length > 1 ? ` in ${deployment}` : ''}`;
      return isHeld
        ? { item: { root, deployment, text, key: keyOf(root, deployment, atWorst, address) }, location }
        : [];
    });
  const doubts = findings.flatMap(({ code, summary, fingerprint, location, variableSets = [] }) =>
    DOUBTS.has(code)
      ? (variableSets.length > 0 ? variableSets : [undefined]).map((deployment) => ({
          item: { root, deployment, text: `${summary} [${code}]`, key: keyOf(root, deployment ?? '', fingerprint) },
          location,
        }))
      : [],
  );
  return [...destructions, ...doubts];
}

function approvableIn({ root, findings }: RootReport): Held[] {
  return findings.flatMap(({ isApprovable, inBaseline, summary, fingerprint, instances = [], location }) =>
    isApprovable && !inBaseline
      ? { item: { root, text: summary, key: keyOf(root, fingerprint, ...instances) }, location, hasOwnFinding: true }
      : [],
  );
}

function notPredictedItem({ root, reason }: NotPredicted, { roots }: RunReport): Held {
  const text = `whatever the change does${root === undefined ? '' : ' here'}, which was not predicted because ${reason.replace(/\.$/, '')}`;
  return {
    item: { root: root ?? roots[0]?.root ?? '.', text, key: keyOf(root ?? '', 'not predicted'), isOpenEnded: true },
    location: undefined,
  };
}

function keyOf(...parts: readonly string[]): string {
  return hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 12);
}

function needsApproval({ root, directory }: RootReport, held: readonly Held[], { approvalLabel }: Settings): Finding {
  const texts = [...new Set(held.map(({ item }) => item.text))];
  const lines = texts.slice(0, MOST_ITEMS_NAMED).map((text) => `- ${text}`);
  if (texts.length > lines.length) lines.push(`- and ${texts.length - lines.length} more`);
  const how =
    approvalLabel === undefined
      ? 'To let it pass, run without the gate.'
      : `To approve this, someone with write access adds the label ${quote(approvalLabel)} to the pull request.`;
  return {
    severity: 'error',
    code: 'needs-approval',
    stage: 'change',
    summary: 'Needs approval',
    detail: ['The gate holds this change:', ...lines, how].join('\n'),
    location: held.find(({ location }) => location)?.location ?? locationOf(startOf(directory)),
    snippet: { context: undefined, code: '', startLine: 1, highlightStart: 0, highlightEnd: 0, values: [] },
    fingerprint: `${hash('sha256', `needs-approval ${root}`).slice(0, 32)}:1`,
    inBaseline: false,
  };
}

/** For what is held and lies in no folder that was checked. */
function emptyReport(root: string, { workingDirectory }: Settings): RootReport {
  const nothing = { deployments: [], findings: [], providers: [], unchecked: [] };
  return { root, directory: absolutePath(workingDirectory, root), dialect: 'terraform', role: undefined, ...nothing };
}
