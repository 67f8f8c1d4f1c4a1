import { SourceFile } from '../../diagnostics/index.js';
import type { Finding, Location, RootReport } from '../../findings/index.js';
import type { FileSystem } from '../../host/index.js';
import type { Base } from './base.js';
import { ChangedLines } from './changed-lines.js';

/**
 * A pull request shows only the lines near its change. So a deleted block gets the line where it stood,
 * and a finding on lines that are left alone learns which changed value causes it.
 */
export async function placeInDiff(
  reports: readonly RootReport[],
  base: Base,
  files: FileSystem,
): Promise<RootReport[]> {
  const paths = reports.flatMap(placesToLookUp).map(({ path, deleted }) => (deleted ? base.currentPathOf(path) : path));
  const diff = { base, lines: await base.linesOf(paths), files };
  return reports.map((report) => ({
    ...report,
    findings: report.findings.map((finding) => placeFinding(finding, diff)),
    changes: report.changes?.map((change) => ({
      ...change,
      location: change.location && inCheckout(change.location, diff),
    })),
  }));
}

interface Diff {
  readonly base: Base;
  readonly lines: ChangedLines;
  readonly files: FileSystem;
}

function placesToLookUp({ findings, changes = [] }: RootReport): Location[] {
  return [
    ...findings.flatMap(({ location, related = [] }) => related.flatMap((place) => [location, place.location])),
    ...[...findings, ...changes].flatMap(({ location }) => (location?.deleted ? location : [])),
  ];
}

function placeFinding(finding: Finding, diff: Diff): Finding {
  const related = finding.related?.map((place) => ({ ...place, location: inCheckout(place.location, diff) }));
  const placed = { ...finding, location: inCheckout(finding.location, diff), related };
  return { ...placed, causedAt: causeOf(placed, diff.lines) };
}

function inCheckout(location: Location, { base, lines, files }: Diff): Location {
  if (!location.deleted) return location;
  const path = base.currentPathOf(location.path);
  const content = files.read(path);
  const file = new SourceFile(path, typeof content === 'string' ? '' : Buffer.from(content).toString());
  const line = Math.min(lines.successorOf(path, location.start.line), file.lineAt(file.text.length - 1));
  const start = file.positionAt(file.lineStart(line));
  return { path, start, end: start, deleted: true };
}

function causeOf({ location, related = [], inBaseline }: Finding, lines: ChangedLines): Location | undefined {
  if (inBaseline || related.length === 0 || lines.touch(location)) return undefined;
  return related.find((place) => lines.touch(place.location))?.location;
}
