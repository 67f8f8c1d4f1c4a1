import { lstatSync, readdirSync, readFileSync, readlinkSync, type Dirent, type Stats } from 'node:fs';
import { LRUCache } from 'lru-cache';
import type { Omission } from './file-system.js';
import { absolutePath, attempt, realPath } from './files.js';
import { nameOf, parentOf } from './paths.js';

export type EntryKind = 'file' | 'directory' | 'link' | 'other' | Omission;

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

/** Enough for the code of a few thousand modules. */
const MOST_BYTES_KEPT = 32 * 1024 * 1024;

/** The machine's own disk, for one run. It is asked each thing once, since discovery and many roots read the same. */
export class RealDisk implements Disk {
  /** Edits that are being tried before they are saved. */
  pretended: ReadonlyMap<string, Uint8Array> = new Map();
  readonly #destinations = new Map<string, string>();
  readonly #entries = new Map<string, ReturnType<Disk['inspect']>>();
  readonly #listings = new Map<string, ReadonlyMap<string, EntryKind>>();
  readonly #contents = new LRUCache<string, Uint8Array>({
    maxSize: MOST_BYTES_KEPT,
    sizeCalculation: ({ length }) => length + 1,
  });

  resolve(path: string): string {
    // A folder that was listed has no link on the way to it. Some file systems find a name in another case too.
    const listing = this.#listings.get(parentOf(path));
    const kind = listing?.get(nameOf(path));
    if (kind === undefined ? listing && !this.inspect(path) : kind !== 'link') return absolutePath(path);
    const existing = this.#destinations.get(path) ?? realPath(path);
    // What is missing may yet be downloaded.
    if (existing === undefined) return destinationOf(path);
    this.#destinations.set(path, existing);
    return existing;
  }

  inspect(path: string): ReturnType<Disk['inspect']> {
    if (this.#entries.has(path)) return this.#entries.get(path);
    const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
    const entry = stats && { kind: kindOf(stats), size: stats.size };
    if (entry ?? this.#listings.has(parentOf(path))) this.#entries.set(path, entry);
    return entry;
  }

  readFile(path: string): Uint8Array | undefined {
    const content = this.#contents.get(path) ?? attempt(() => readFileSync(path));
    this.#contents.set(path, content);
    return this.pretended.get(path) ?? content;
  }

  readFolder(path: string): ReadonlyMap<string, EntryKind> | undefined {
    if (!this.#listings.has(path)) {
      const entries = attempt(() => readdirSync(path, { withFileTypes: true }));
      if (entries) this.#listings.set(path, new Map(entries.map((entry) => [entry.name, kindOf(entry)])));
    }
    return this.#listings.get(path);
  }

  /** For when a file is rewritten. It may have other names too, or have been deleted since it was read. */
  forgetContents(): void {
    this.#entries.clear();
    this.#contents.clear();
    this.#listings.clear();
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
