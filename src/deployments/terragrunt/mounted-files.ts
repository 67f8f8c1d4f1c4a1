import type { SourceFiles } from '../../config/index.js';
import { ancestry, type DirectoryEntry, type FileSystem, type PathKind, type Unreadable } from '../../host/index.js';

/** The files as they would be once a stack is generated: each component's folder shows the folder of its source. */
export class MountedFiles implements SourceFiles {
  readonly #base: FileSystem;
  /** A folder whose source is not at hand has none, and nothing can be told of what is in it. */
  readonly #sources = new Map<string, () => string | undefined>();

  constructor(base: FileSystem) {
    this.#base = base;
  }

  /** The source is asked for only when something looks into the folder. */
  mount(directory: string, source: () => string | undefined): void {
    this.#sources.set(directory, source);
  }

  originOf(path: string): string {
    return this.#locate(path) ?? path;
  }

  read(path: string): Uint8Array | Unreadable {
    const origin = this.#locate(path);
    return origin === undefined ? 'outside' : this.#base.read(origin);
  }

  kindOf(path: string): PathKind {
    const origin = this.#locate(path);
    return origin === undefined ? 'outside' : this.#base.kindOf(origin);
  }

  list(directory: string): readonly DirectoryEntry[] | Unreadable {
    const origin = this.#locate(directory);
    return origin === undefined ? 'outside' : this.#base.list(origin);
  }

  isPrivate(path: string): boolean {
    return this.#base.isPrivate(this.originOf(path));
  }

  #locate(path: string): string | undefined {
    for (const folder of ancestry(path)) {
      const find = this.#sources.get(folder);
      if (!find) continue;
      const source = find();
      return source && source + path.slice(folder.length);
    }
    return path;
  }
}
