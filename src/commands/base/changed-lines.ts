import type { Location } from '../../findings/index.js';
import { absolutePath, relativePath, type ChangedFile, type LineMap } from '../../host/index.js';
import type { Base } from './base.js';

/** How the files on disk and their lines relate to those of the base commit. Paths are absolute. */
export class ChangedLines {
  /** The old name of each renamed file, by its new one. */
  readonly renames = new Map<string, string>();
  readonly #base: Base;
  readonly #statuses = new Map<string, ChangedFile['status']>();
  readonly #maps = new Map<string, Promise<LineMap>>();

  private constructor(base: Base, files: readonly ChangedFile[]) {
    this.#base = base;
    const absolute = (path: string): string => absolutePath(base.git.topLevel, path);
    for (const { path, previousPath, status } of files) {
      this.#statuses.set(absolute(path), status);
      if (previousPath !== undefined) this.renames.set(absolute(path), absolute(previousPath));
    }
  }

  static async since(base: Base): Promise<ChangedLines> {
    return new ChangedLines(base, await base.git.changedFiles(base.commit));
  }

  currentPathOf(basePath: string): string {
    return [...this.renames].find(([, previousPath]) => previousPath === basePath)?.[0] ?? basePath;
  }

  /** Whether the change adds a line to a place, or takes one from it. */
  async touch({ path, start, end, deleted }: Location): Promise<boolean> {
    if (deleted) return true;
    const toBase = await this.#toBase(path);
    const first = toBase(start.line);
    const offsets = Array.from({ length: end.line - start.line + 1 }, (_, offset) => offset);
    return first === undefined || offsets.some((offset) => toBase(start.line + offset) !== first + offset);
  }

  /** The line that now stands where a line of the base did. It is one past the end if the file's end was deleted. */
  async successorOf(path: string, baseLine: number): Promise<number> {
    if (this.#statuses.get(path) !== 'modified') return 1;
    const toBase = await this.#toBase(path);
    let successor = 1;
    for (let line = 1; (toBase(line) ?? 0) < baseLine; line++) if (toBase(line) !== undefined) successor = line + 1;
    return successor;
  }

  async #toBase(path: string): Promise<LineMap> {
    const { git, commit } = this.#base;
    const status = this.#statuses.get(path);
    if (status === undefined) return (line) => line;
    if (status !== 'modified') return () => undefined;
    const map = this.#maps.get(path) ?? git.mapLinesBack(relativePath(git.topLevel, path), commit);
    this.#maps.set(path, map);
    return map;
  }
}
