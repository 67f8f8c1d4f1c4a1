import { lstatSync, readdirSync, readFileSync, readlinkSync, type Dirent, type Stats } from 'node:fs';
import { absolutePath, attempt, realPath } from './files.js';
import { nameOf, parentOf } from './paths.js';

export type EntryKind = 'file' | 'directory' | 'link' | 'other';

/** Files as they are stored, with no thought of who may read them. Only `resolve` follows links. */
export interface Disk {
  /** Where a path leads once its links are followed, whether or not anything is there. */
  resolve(path: string): string;
  /** Undefined when nothing is there. */
  inspect(path: string): { readonly kind: EntryKind; readonly size: number } | undefined;
  /** Undefined when the system refuses. */
  readFile(path: string): Uint8Array | undefined;
  readFolder(path: string): ReadonlyMap<string, EntryKind> | undefined;
}

/** As many links in a row as Linux follows. More than that is a loop. */
export const MOST_LINKS = 40;

/** The machine's own disk, for one run. Where a path leads is asked once, since the same files are read many times. */
export class RealDisk implements Disk {
  readonly #destinations = new Map<string, string>();

  resolve(path: string): string {
    const existing = this.#destinations.get(path) ?? realPath(path);
    // What is missing may yet be downloaded.
    if (existing === undefined) return destinationOf(path);
    this.#destinations.set(path, existing);
    return existing;
  }

  inspect(path: string): ReturnType<Disk['inspect']> {
    const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
    return stats && { kind: kindOf(stats), size: stats.size };
  }

  readFile(path: string): Uint8Array | undefined {
    return attempt(() => readFileSync(path));
  }

  readFolder(path: string): ReadonlyMap<string, EntryKind> | undefined {
    const entries = attempt(() => readdirSync(path, { withFileTypes: true }));
    return entries && new Map(entries.map((entry) => [entry.name, kindOf(entry)]));
  }
}

/** Follows a path's links, also past the point where it ends in nothing: that a file outside is missing is not ours to tell. */
export function destinationOf(path: string, budget = { links: MOST_LINKS }): string {
  const existing = realPath(path);
  if (existing !== undefined) return existing;
  if (parentOf(path) === path) return path;
  const parent = destinationOf(parentOf(path), budget);
  const candidate = absolutePath(parent, nameOf(path));
  const target = linkTarget(candidate);
  return target === undefined || budget.links-- <= 0 ? candidate : destinationOf(absolutePath(parent, target), budget);
}

/** Undefined for what is no link. */
export function linkTarget(path: string): string | undefined {
  return attempt(() => (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined));
}

function kindOf(entry: Dirent | Stats): EntryKind {
  if (entry.isFile()) return 'file';
  if (entry.isSymbolicLink()) return 'link';
  return entry.isDirectory() ? 'directory' : 'other';
}
