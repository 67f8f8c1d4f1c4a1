import { groupBy, isError } from '../diagnostics/index.js';
import type { Finding, Location, RootReport, RunReport, UncheckedItem, UpgradePreview } from '../findings/index.js';

/** Something that one or more roots report in the same way. */
export type FromRoots<Item> = Item & { readonly roots: readonly string[] };

export type DistinctFinding = FromRoots<Finding>;

/** Each finding once, however many roots reach it: those that the change brings first, and errors before warnings. */
export function distinctFindings(report: RunReport): DistinctFinding[] {
  const findings = acrossRoots(report, (root) => root.findings, findingKey, mergeFindings);
  const rank = (finding: Finding): number =>
    (finding.inBaseline ? 4 : 0) + (finding.isOld ? 2 : 0) + (isError(finding) ? 0 : 1);
  return findings.sort((a, b) => rank(a) - rank(b));
}

/** An old error still fails the run, so it is shown in full. */
export function deservesAttention(finding: Finding): boolean {
  return !finding.inBaseline && (!finding.isOld || isError(finding));
}

/** The other findings, by the title that they are listed under. */
export function foldedFindings(findings: readonly DistinctFinding[]): Map<string, DistinctFinding[]> {
  const folded = findings.filter((finding) => !deservesAttention(finding));
  return groupBy(folded, ({ inBaseline }) => (inBaseline ? 'Already in the baseline' : 'There before this change'));
}

export function distinctUnchecked(report: RunReport): FromRoots<UncheckedItem>[] {
  const keyOf = ({ what, reason, location }: UncheckedItem): unknown => [what, reason, placeKey(location)];
  return acrossRoots(report, (root) => root.unchecked, keyOf);
}

export function distinctUpgrades(report: RunReport): FromRoots<UpgradePreview>[] {
  const keyOf = (upgrade: UpgradePreview): unknown => ({ ...upgrade, findings: upgrade.findings.map(findingKey) });
  return acrossRoots(report, (root) => root.upgrades ?? [], keyOf);
}

function acrossRoots<Item extends object>(
  report: RunReport,
  itemsOf: (root: RootReport) => readonly Item[],
  keyOf: (item: Item) => unknown,
  merge: (first: Item, next: Item) => Item = (first) => first,
): FromRoots<Item>[] {
  const groups = new Map<string, { item: Item; roots: Set<string> }>();
  for (const root of report.roots) {
    for (const item of itemsOf(root)) {
      const key = JSON.stringify(keyOf(item));
      const group = groups.get(key);
      groups.set(key, {
        item: group ? merge(group.item, item) : item,
        roots: (group?.roots ?? new Set<string>()).add(root.root),
      });
    }
  }
  return Array.from(groups.values(), ({ item, roots }) => ({ ...item, roots: [...roots] }));
}

function findingKey(finding: Finding): unknown {
  return [finding.fingerprint, placeKey(finding.location)];
}

function placeKey({ path, start, end }: Location): unknown {
  return [path, start.byte, end.byte];
}

/** A finding that is new in any root is new. */
function mergeFindings(first: Finding, next: Finding): Finding {
  return {
    ...first,
    inBaseline: first.inBaseline && next.inBaseline,
    isOld: first.isOld && next.isOld,
    causedAt: first.causedAt ?? next.causedAt,
    instances: union(first.instances, next.instances),
    variableSets: union(first.variableSets, next.variableSets),
  };
}

function union(first: readonly string[] = [], second: readonly string[] = []): string[] {
  return [...new Set([...first, ...second])];
}
