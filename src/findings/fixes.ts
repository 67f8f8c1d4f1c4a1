import { isUtf8 } from 'node:buffer';
import type { SourceFile } from '../diagnostics/index.js';
import { destinationOf, digestOf, findTopLevel, isWithin, parentOf } from '../host/index.js';
import type { Run } from '../options/index.js';
import type { Finding, FindingEdit, FindingFix, RootReport } from './findings.js';

export interface FixedFile {
  /** With its links followed, since roots often share a file through links. */
  readonly path: string;
  readonly before: Uint8Array;
  readonly after: Uint8Array;
  readonly fixed: readonly Finding[];
}

interface FileToFix {
  readonly content: Buffer;
  readonly fixes: Map<Finding, FindingFix>;
}

const digests = new WeakMap<SourceFile, string>();

export function digestOfFile(file: SourceFile): string {
  const digest = digests.get(file) ?? digestOf(file.text);
  digests.set(file, digest);
  return digest;
}

/**
 * The files as the automatic fixes of the chosen findings would leave them. Nothing is written. Of two fixes that touch
 * the same text, the second is left out.
 */
export function withFixes(
  roots: readonly RootReport[],
  isChosen: (finding: Finding) => boolean,
  { host, settings: { repositoryDirectory } }: Run,
): FixedFile[] {
  const byPath = new Map<string, FileToFix>();
  for (const { directory, findings } of roots) {
    const area = isWithin(repositoryDirectory, directory) ? repositoryDirectory : findTopLevel(directory);
    const files = host.filesIn(area ?? directory);
    for (const finding of findings.filter((each) => isWantedByAll(each, roots) && isChosen(each))) {
      const { fix } = finding;
      const [path, ...otherPaths] = new Set(fix?.edits.map(({ location }) => location.path));
      if (fix === undefined || path === undefined || otherPaths.length > 0) continue;
      const target = destinationOf(path);
      const content = byPath.get(target)?.content ?? files.read(path);
      // Offsets count the bytes of the decoded text, which are the file's only if it decodes cleanly.
      if (typeof content === 'string' || !isUtf8(content) || digestOf(content) !== fix.fileDigest) continue;
      const file = byPath.get(target) ?? { content: Buffer.from(content), fixes: new Map<Finding, FindingFix>() };
      if (![...file.fixes.values()].some((other) => collide(fix, other))) file.fixes.set(finding, fix);
      byPath.set(target, file);
    }
  }
  return Array.from(byPath, ([path, { content, fixes }]) => {
    const edits = [...fixes.values()].flatMap((fix) => fix.edits);
    return { path, before: content, after: edited(content, edits), fixed: [...fixes.keys()] };
  });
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
