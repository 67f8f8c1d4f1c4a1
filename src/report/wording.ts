import { counted, isError, listOf } from '../diagnostics/index.js';
import type { Finding, RunReport, UpgradePreview } from '../findings/index.js';
import { DEFAULT_DEPLOYMENT } from './coverage.js';
import type { DistinctFinding, FromRoots } from './distinct.js';
import { shortList, type Voice } from './voice.js';

/** A title on one line. A provider's can be a list of several errors, one to a line. */
export function titleLine(summary: string): string {
  return summary.trim().replace(/(:?)[^\S\n]*\n\s*(?:\* )?/g, (_, colon) => (colon ? ': ' : '; '));
}

/** What there is to say about a finding after its detail, one line each. */
export function remarksOn(finding: DistinctFinding, report: RunReport, voice: Voice): string[] {
  const { instances = [], variableSets = [] } = finding;
  const labelled = (label: string, names: readonly string[]): string[] =>
    names.length === 0 ? [] : [`${label}${names.length === 1 ? '' : 's'}: ${shortList(names, voice.name)}`];
  const areUnits = report.roots.every(({ root, role }) => role === 'unit' || !finding.roots.includes(root));
  return [
    ...(finding.isOld && isError(finding) ? ['It was there before this change.'] : []),
    ...(finding.isApproved ? ['Approved, so it does not fail the run.'] : []),
    ...(finding.location.deleted ? ['The change deletes these lines.'] : []),
    ...finding.snippet.values.map(({ traversal, statement }) => `${voice.name(traversal)} ${voice.text(statement)}`),
    ...(finding.related ?? []).map(({ message, location }) => `${voice.place(location)}: ${voice.text(message)}`),
    ...labelled('Instance', instances.some(isOneOfSeveral) ? instances : []),
    ...labelled('Deployment', variableSets.some((name) => name !== DEFAULT_DEPLOYMENT) ? variableSets : []),
    ...labelled(areUnits ? 'Unit' : 'Root', isRootEvident(finding, report) ? [] : finding.roots),
    ...(finding.fix ? [`Fix: ${voice.text(finding.fix.description)}`] : []),
  ];
}

/** The place tells which block is meant, but not which call of its module, or which of its keys. */
function isOneOfSeveral(address: string): boolean {
  return /^module\.|\..*\[/.test(address);
}

/** The file's name tells the root when there is only one, or when the file lies in the one that reports it. */
function isRootEvident({ roots, location }: DistinctFinding, report: RunReport): boolean {
  if (roots.length > 1) return false;
  const directory = location.path.slice(0, location.path.lastIndexOf('/'));
  return report.roots.length === 1 || report.roots.some((it) => it.root === roots[0] && it.directory === directory);
}

/** `2 errors and 1 warning`, or nothing when there are neither. */
export function countFindings(findings: readonly Finding[]): string {
  const errors = findings.filter(isError).length;
  const warnings = findings.length - errors;
  return listOf([
    ...(errors > 0 ? [counted(errors, 'error')] : []),
    ...(warnings > 0 ? [counted(warnings, 'warning')] : []),
  ]);
}

/** What to call the folders of a run. */
export function nounFor({ roots }: RunReport): 'root' | 'unit' | 'folder' {
  if (roots.every(({ role }) => role === 'unit')) return 'unit';
  return roots.every(({ role, checkedThrough }) => (role === 'root' || role === 'module') && !checkedThrough)
    ? 'root'
    : 'folder';
}

/** The end of a sentence that begins with the upgrade's name. */
function upgradeOutcome(upgrade: UpgradePreview, voice: Voice): string {
  if (upgrade.notChecked !== undefined) return `could not be tried: ${voice.text(upgrade.notChecked)}`;
  return upgrade.findings.length === 0 ? 'validates cleanly' : `would bring ${countFindings(upgrade.findings)}`;
}

/** `hashicorp/aws 5.100.0 → 6.2.0 in envs/prod validates cleanly`. */
export function describeUpgrade(upgrade: FromRoots<UpgradePreview>, voice: Voice): string {
  const versions = voice.text(`${upgrade.from} → ${upgrade.to}`);
  const roots = shortList(upgrade.roots, voice.name);
  return `${voice.name(upgrade.dependency)} ${versions} in ${roots} ${upgradeOutcome(upgrade, voice)}`;
}

export function describeSkipped({ skippedRoots, isShard }: RunReport): string[] {
  if (skippedRoots.length === 0) return [];
  return [
    `Skipped ${counted(skippedRoots.length, 'root')}: not affected by the change${isShard ? ', or in another shard' : ''}.`,
  ];
}

const PROTECTIONS = {
  sandbox: 'Plugins ran in a sandbox.',
  'known-providers': "Plugins had no sandbox, so only the base's, the official and the named providers could start.",
  none: 'Plugins ran with no sandbox.',
};

export function describeProtection({ pluginProtection }: RunReport): string[] {
  return pluginProtection ? [PROTECTIONS[pluginProtection]] : [];
}
