import { lstatSync, readdirSync, readFileSync, readlinkSync, statSync, type Dirent, type Stats } from 'node:fs';
import { LIMITS } from '../diagnostics/index.js';
import type { DirectoryEntry, FileSystem, PathKind, Refusal, Unreadable } from './file-system.js';
import { absolutePath, attempt, isWithin, realPath } from './files.js';
import { nameOf, parentOf } from './paths.js';
import type { Privacy } from './privacy.js';

/** As many links in a row as Linux follows. More than that is a loop. */
const MOST_LINKS = 40;
const LONGEST_PATH = 4096;
/** It holds the checkout's credentials. Some file systems ignore case. */
const GIT_DIRECTORY = /(?:^|\/)\.git(?:\/|$)/i;

/** The disk as an untrusted configuration may see it: a few folders, whatever links and `..` say. */
export class ConfinedDisk implements FileSystem {
  readonly #areas: string[];
  readonly #privacy: Privacy;

  constructor(areas: readonly string[], privacy: Privacy) {
    this.#areas = areas.map((area) => destinationOf(area));
    this.#privacy = privacy;
  }

  /** Opens the folder of a module that was just downloaded. */
  admit(folder: string): void {
    const area = destinationOf(folder);
    if (!this.#areas.includes(area)) this.#areas.push(area);
    this.#privacy.declarePublic(area);
  }

  isPrivate(path: string): boolean {
    const found = this.#find(path);
    return typeof found === 'string' ? found === 'withheld' : this.#privacy.isPrivate(found.path);
  }

  read(path: string): Uint8Array | Unreadable {
    const found = this.#find(path);
    if (typeof found === 'string') return found;
    if (found.stats.isDirectory()) return 'directory';
    // Reading a pipe or a device might never end.
    if (!found.stats.isFile()) return 'denied';
    if (found.stats.size > LIMITS.fileSize.most) return 'too-large';
    return attempt(() => readFileSync(found.path)) ?? 'denied';
  }

  kindOf(path: string): PathKind {
    const found = this.#find(path);
    return typeof found === 'string' ? found : kindOf(found.stats);
  }

  list(directory: string): readonly DirectoryEntry[] | Unreadable {
    const found = this.#find(directory);
    if (typeof found === 'string') return found;
    if (!found.stats.isDirectory()) return 'missing';
    const entries = attempt(() => readdirSync(found.path, { withFileTypes: true }));
    if (entries === undefined) return 'denied';
    return entries.map((entry) => this.#describe(found.path, entry)).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  #describe(directory: string, entry: Dirent): DirectoryEntry {
    const { name } = entry;
    const isLink = entry.isSymbolicLink();
    const needsLook = isLink || GIT_DIRECTORY.test(name) || this.#privacy.withholdsFiles;
    const kind = needsLook ? this.kindOf(`${directory}/${name}`) : kindOf(entry);
    return { name, kind, isLink };
  }

  #find(asked: string): { path: string; stats: Stats } | 'missing' | Refusal {
    if (asked.length > LONGEST_PATH) return 'missing';
    const existing = realPath(asked);
    const path = existing ?? destinationOf(asked);
    const isAllowed = this.#areas.some((area) => isWithin(area, path) && !GIT_DIRECTORY.test(path.slice(area.length)));
    if (!isAllowed) return 'outside';
    const stats = existing === undefined ? undefined : attempt(() => statSync(existing));
    if (stats === undefined) return 'missing';
    return this.#privacy.isWithheld(path, stats.isDirectory()) ? 'withheld' : { path, stats };
  }
}

/**
 * Where a path leads once its links are followed, whether or not anything is there:
 * that a file outside is missing is not ours to tell either.
 */
export function destinationOf(path: string, budget = { links: MOST_LINKS }): string {
  const existing = realPath(path);
  if (existing !== undefined) return existing;
  if (parentOf(path) === path) return path;
  const parent = destinationOf(parentOf(path), budget);
  const candidate = absolutePath(parent, nameOf(path));
  const target = attempt(() => lstatSync(candidate, { throwIfNoEntry: false }) && readlinkSync(candidate));
  return target === undefined || budget.links-- <= 0 ? candidate : destinationOf(absolutePath(parent, target), budget);
}

function kindOf(entry: Dirent | Stats): PathKind {
  if (entry.isFile()) return 'file';
  return entry.isDirectory() ? 'directory' : 'other';
}
