import type { DirectoryEntry, FileSystem, PathKind, Unreadable } from '../../src/host/index.js';
import type { Sample } from './samples.js';

export const DIRECTORY = '/in-memory';

export class MemoryFiles implements FileSystem {
  readonly #files: ReadonlyMap<string, string>;

  constructor(sample: Sample) {
    this.#files = new Map(Array.from(sample, ([name, text]) => [`${DIRECTORY}/${name}`, text]));
  }

  read(path: string): Uint8Array | Unreadable {
    const kind = this.kindOf(path);
    if (kind === 'file') return Buffer.from(this.#files.get(path) ?? '');
    return kind === 'other' ? 'denied' : kind;
  }

  isPrivate(): boolean {
    return false;
  }

  kindOf(path: string): PathKind {
    if (this.#files.has(path)) return 'file';
    if (!`${path}/`.startsWith(`${DIRECTORY}/`)) return 'outside';
    return this.#namesIn(path).length > 0 ? 'directory' : 'missing';
  }

  list(directory: string): readonly DirectoryEntry[] | Unreadable {
    const kind = this.kindOf(directory);
    if (kind !== 'directory') return kind === 'outside' ? kind : 'missing';
    return this.#namesIn(directory).map((name) => ({ name, kind: this.kindOf(`${directory}/${name}`), isLink: false }));
  }

  #namesIn(directory: string): string[] {
    const below = [...this.#files.keys()].filter((path) => path.startsWith(`${directory}/`));
    return [...new Set(below.map((path) => path.slice(directory.length + 1).replace(/\/.*/, '')))].sort();
  }
}
