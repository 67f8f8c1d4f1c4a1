import { isUtf8 } from 'node:buffer';
import { destinationOf, findTopLevel, isReadOnly, isWithin, parentOf, type Host } from '../host/index.js';
import { UsageError, type Settings } from '../options/index.js';
import type { Finding, FindingEdit, FindingFix, RootReport } from './findings.js';

interface AppliedFixes {
  readonly count: number;
  /** The files that were rewritten. */
  readonly paths: readonly string[];
  /** The files that have fixes, and were left alone. */
  readonly readOnly: readonly string[];
}

interface FileToFix {
  readonly content: Buffer;
  readonly fixes: FindingFix[];
}

/** Applies the fixes that cannot change meaning. Of two that touch the same text, the second waits for the next run. */
export function applyFixes(roots: readonly RootReport[], settings: Settings): AppliedFixes {
  const files = [...filesToFix(roots, settings)];
  const readOnly = files.map(([path]) => path).filter(isReadOnly);
  const writable = files.filter(([path]) => !readOnly.includes(path));
  for (const [path, file] of writable) save(path, file, settings.host);
  return { count: writable.flatMap(([, { fixes }]) => fixes).length, paths: writable.map(([path]) => path), readOnly };
}

function filesToFix(roots: readonly RootReport[], { host, repositoryDirectory }: Settings): Map<string, FileToFix> {
  const byPath = new Map<string, FileToFix>();
  for (const { directory, findings } of roots) {
    const area = isWithin(repositoryDirectory, directory) ? repositoryDirectory : findTopLevel(directory);
    const files = host.filesIn(area ?? directory);
    for (const { fix } of findings.filter((finding) => isWantedByAll(finding, roots))) {
      const [path, ...otherPaths] = new Set(fix?.edits.map(({ location }) => location.path));
      if (fix === undefined || path === undefined || otherPaths.length > 0) continue;
      // Roots often share a file through links, and it is rewritten once.
      const target = destinationOf(path);
      const content = byPath.get(target)?.content ?? files.read(path);
      // Offsets count the bytes of the decoded text, which are the file's only if it decodes cleanly.
      if (typeof content === 'string' || !isUtf8(content)) continue;
      const file = byPath.get(target) ?? { content: Buffer.from(content), fixes: [] };
      if (!file.fixes.some((other) => collide(fix, other))) file.fixes.push(fix);
      byPath.set(target, file);
    }
  }
  return byPath;
}

/** A shared module may be right as it is for a root with another version of the provider. */
function isWantedByAll({ fix, location }: Finding, roots: readonly RootReport[]): boolean {
  if (!fix?.automatic) return false;
  const isSame = (other: Finding): boolean =>
    other.fix?.automatic === true &&
    other.location.path === location.path &&
    other.location.start.byte === location.start.byte;
  const folder = parentOf(location.path);
  return roots.every(({ modules, findings }) => !modules?.loaded.includes(folder) || findings.some(isSame));
}

function collide(first: FindingFix, second: FindingFix): boolean {
  return first.edits.some(({ location: a }) =>
    second.edits.some(({ location: b }) => a.start.byte <= b.end.byte && b.start.byte <= a.end.byte),
  );
}

function save(path: string, { content, fixes }: FileToFix, host: Host): void {
  const edits = fixes.flatMap((fix) => fix.edits);
  try {
    host.rewrite(path, edited(content, edits));
  } catch (cause) {
    throw new UsageError(`The fixes to ${path} could not be saved: ${String(cause)}`, { cause });
  }
}

/** Splices bytes, so that all else stays as it was saved. */
function edited(original: Buffer, edits: readonly FindingEdit[]): Buffer {
  const lineEnding = original.includes('\r\n') ? '\r\n' : '\n';
  const pieces: Buffer[] = [];
  let position = 0;
  for (const { location, text } of edits.toSorted((a, b) => a.location.start.byte - b.location.start.byte)) {
    pieces.push(original.subarray(position, location.start.byte), Buffer.from(text.replace(/\r?\n/g, lineEnding)));
    position = location.end.byte;
  }
  return Buffer.concat([...pieces, original.subarray(position)]);
}
