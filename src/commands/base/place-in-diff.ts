import { SourceFile } from '../../diagnostics/index.js';
import type { Change, Finding, Location, RootReport } from '../../findings/index.js';
import { GitError, type FileSystem } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import { findBase } from './base.js';
import { ChangedLines } from './changed-lines.js';

/**
 * A pull request shows only the lines near its change. So a deleted block gets the line where it stood,
 * and a finding on lines that are left alone learns which changed value causes it.
 */
export async function placeInDiff(reports: RootReport[], settings: Settings): Promise<RootReport[]> {
  const ref = settings.compare ?? settings.changedSince ?? settings.baseline;
  if (ref === undefined || !reports.some(needsDiff)) return reports;
  try {
    const base = await findBase(ref, settings);
    const diff = { lines: await ChangedLines.since(base), files: settings.host.filesIn(base.git.topLevel) };
    const placed: RootReport[] = [];
    for (const report of reports) {
      const findings = await Promise.all(report.findings.map((finding) => placeFinding(finding, diff)));
      const changes = report.changes && (await Promise.all(report.changes.map((change) => placeChange(change, diff))));
      placed.push({ ...report, findings, changes });
    }
    return placed;
  } catch (failure) {
    // The step that needed this base has said why it is missing.
    if (failure instanceof GitError) return reports;
    throw failure;
  }
}

interface Diff {
  readonly lines: ChangedLines;
  readonly files: FileSystem;
}

function needsDiff({ findings, changes = [] }: RootReport): boolean {
  return (
    findings.some(({ related = [] }) => related.length > 0) ||
    [...findings, ...changes].some(({ location }) => location?.deleted)
  );
}

async function placeChange(change: Change, diff: Diff): Promise<Change> {
  return { ...change, location: change.location && (await inCheckout(change.location, diff)) };
}

async function placeFinding(finding: Finding, diff: Diff): Promise<Finding> {
  const related = finding.related?.map(async (place) => ({
    ...place,
    location: await inCheckout(place.location, diff),
  }));
  const location = await inCheckout(finding.location, diff);
  const placed = { ...finding, location, related: related && (await Promise.all(related)) };
  return { ...placed, causedAt: await causeOf(placed, diff.lines) };
}

async function inCheckout(location: Location, { lines, files }: Diff): Promise<Location> {
  if (!location.deleted) return location;
  const path = lines.currentPathOf(location.path);
  const content = files.read(path);
  const file = new SourceFile(path, typeof content === 'string' ? '' : Buffer.from(content).toString());
  const line = Math.min(await lines.successorOf(path, location.start.line), file.lineAt(file.text.length - 1));
  const start = file.positionAt(file.lineStart(line));
  return { path, start, end: start, deleted: true };
}

async function causeOf(
  { location, related = [], inBaseline }: Finding,
  lines: ChangedLines,
): Promise<Location | undefined> {
  if (inBaseline || related.length === 0 || (await lines.touch(location))) return undefined;
  for (const place of related) if (await lines.touch(place.location)) return place.location;
  return undefined;
}
