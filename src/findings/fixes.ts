import { isUtf8 } from 'node:buffer';
import { chmodSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { absolutePath, isWithin, destinationOf, findTopLevel, nameOf, parentOf, type Host } from '../host/index.js';
import { UsageError } from '../options/index.js';
import type { FindingFix, RunReport } from './findings.js';

type Edit = FindingFix['edits'][number];

export interface AppliedFixes {
  readonly count: number;
  /** The files that were rewritten. */
  readonly paths: readonly string[];
}

/** Applies the fixes that need no choice. Of two that touch the same text, the second waits for the next run. */
export function applyFixes(
  { roots, repositoryDirectory }: Pick<RunReport, 'roots' | 'repositoryDirectory'>,
  host: Host,
): AppliedFixes {
  const fixesByFile = new Map<string, FindingFix[]>();
  for (const { directory, findings } of roots) {
    const area = isWithin(repositoryDirectory, directory) ? repositoryDirectory : findTopLevel(directory);
    const files = host.filesIn(area ?? directory);
    for (const { fix } of findings) {
      const [path, ...otherPaths] = new Set(fix?.edits.map(({ location }) => location.path));
      if (!fix?.automatic || path === undefined || otherPaths.length > 0 || files.kindOf(path) !== 'file') continue;
      // Roots often share a file through links. It is rewritten once, and the links stay links.
      const target = destinationOf(path);
      const accepted = fixesByFile.get(target) ?? [];
      if (!accepted.some((other) => collide(fix, other))) fixesByFile.set(target, [...accepted, fix]);
    }
  }
  const applied = [...fixesByFile].filter(([path, fixes]) =>
    rewrite(
      path,
      fixes.flatMap(({ edits }) => edits),
    ),
  );
  return { count: applied.flatMap(([, fixes]) => fixes).length, paths: applied.map(([path]) => path) };
}

function collide(first: FindingFix, second: FindingFix): boolean {
  return first.edits.some(({ location: a }) =>
    second.edits.some(({ location: b }) => a.start.byte <= b.end.byte && b.start.byte <= a.end.byte),
  );
}

/** Splices bytes, so that all else stays as it was saved. */
function rewrite(path: string, edits: readonly Edit[]): boolean {
  const original = readFileSync(path);
  // Offsets count the bytes of the decoded text, which are the file's only if it decodes cleanly.
  if (!isUtf8(original)) return false;
  const lineEnding = original.includes('\r\n') ? '\r\n' : '\n';
  const pieces: Buffer[] = [];
  let position = 0;
  for (const { location, text } of edits.toSorted((a, b) => a.location.start.byte - b.location.start.byte)) {
    pieces.push(original.subarray(position, location.start.byte), Buffer.from(text.replace(/\r?\n/g, lineEnding)));
    position = location.end.byte;
  }
  replaceFile(path, Buffer.concat([...pieces, original.subarray(position)]));
  return true;
}

/** An interrupted run leaves the old file or the new one, never half of each. */
function replaceFile(path: string, content: Buffer): void {
  const draft = absolutePath(parentOf(path), `.${nameOf(path)}.${process.pid}.tfwalk`);
  try {
    writeFileSync(draft, content, { flag: 'wx' });
    chmodSync(draft, statSync(path).mode);
    renameSync(draft, path);
  } catch (cause) {
    rmSync(draft, { force: true });
    throw new UsageError(`The fixes to ${path} could not be saved: ${String(cause)}`, { cause });
  }
}
