import { codeIs, isError } from '../../diagnostics/index.js';
import { identityOf, leavesRunIncomplete, type Finding } from '../../findings/index.js';
import { parentOf } from '../../host/index.js';
import type { ChangedLines } from '../base/changed-lines.js';

/** Tells which findings of the checkout the base commit has too, across moved lines and renamed files. */
export class FindingMatcher {
  readonly #renames: ReadonlyMap<string, string>;
  readonly #lines: ChangedLines;
  readonly #existed: (folder: string) => boolean;

  constructor(renames: ReadonlyMap<string, string>, lines: ChangedLines, existed: (folder: string) => boolean) {
    this.#renames = renames;
    this.#lines = lines;
    this.#existed = existed;
  }

  /** Each way in which an old finding came about excuses one. So a second copy, instance, call or value is new. */
  alsoIn(old: readonly Finding[], findings: readonly Finding[]): Set<Finding> {
    const unused = tally(old.flatMap((finding) => keysOf(finding, parentOf(finding.location.path))));
    const known = new Set<Finding>();
    for (const finding of this.#oldLinesFirst(findings)) {
      const needed = [...tally(keysOf(finding, this.#formerFolderOf(finding)))];
      if (needed.some(([key, count]) => (unused.get(key) ?? 0) < count)) continue;
      for (const [key, count] of needed) unused.set(key, (unused.get(key) ?? 0) - count);
      known.add(finding);
    }
    return known;
  }

  /** A folder that the base lacks was renamed if one of its files was. */
  formerFolder(folder: string): string {
    if (this.#existed(folder)) return folder;
    const [, previousPath] = [...this.#renames].find(([path]) => parentOf(path) === folder) ?? [];
    return previousPath === undefined ? folder : parentOf(previousPath);
  }

  #formerFolderOf({ location: { path } }: Finding): string {
    const previousPath = this.#renames.get(path);
    return previousPath === undefined ? this.formerFolder(parentOf(path)) : parentOf(previousPath);
  }

  /** Of several copies, the new ones are those on the lines that the change touches. */
  #oldLinesFirst(findings: readonly Finding[]): Finding[] {
    const untouched = findings.filter(({ location }) => !this.#lines.touch(location));
    return [...new Set([...untouched, ...findings])];
  }
}

/** To excuse a provider or module that could not be had would pass all that is new in its use, unchecked. */
export function isExcusable(finding: Finding): boolean {
  if (codeIs(finding.code, 'cannotBeIgnored')) return false;
  return !leavesRunIncomplete(finding) && !(isError(finding) && codeIs(finding.code, 'losesDependency'));
}

/** The folder counts and the file does not, since blocks move freely between the files of a module. */
function keysOf(finding: Finding, folder: string): string[] {
  if (finding.occurrences === undefined) return [`${folder}\n${identityOf(finding)}`];
  // The finding has the words of its first occurrence only, and that one may have been mended.
  const place = identityOf({ ...finding, summary: '', detail: '' });
  return finding.occurrences.map((occurrence) => `${folder}\n${place}\n${occurrence}`);
}

function tally(keys: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}
