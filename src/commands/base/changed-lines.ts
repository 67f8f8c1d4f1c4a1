import type { Location } from '../../findings/index.js';
import type { CommitDifferences, LineMap } from '../../host/index.js';

type LineLoader = (paths: readonly string[]) => Promise<ReadonlyMap<string, LineMap>>;

/** How the lines of the files that are checked relate to those of the base. Paths are absolute. */
export class ChangedLines {
  readonly #differences: CommitDifferences;
  readonly #loader: LineLoader;
  readonly #maps = new Map<string, LineMap>();

  constructor(differences: CommitDifferences, loader: LineLoader) {
    this.#differences = differences;
    this.#loader = loader;
  }

  /** Until an edited file is loaded, all its lines count as new. */
  async load(paths: readonly string[]): Promise<void> {
    const due = [...new Set(paths)].filter((path) => this.#differences.edited.has(path) && !this.#maps.has(path));
    const maps = await this.#loader(due);
    for (const path of due) this.#maps.set(path, maps.get(path) ?? ((line) => line));
  }

  /** Whether the change adds a line to a place, or takes one from it. */
  touch({ path, start, end, deleted }: Location): boolean {
    if (deleted) return true;
    const toBase = this.#toBase(path);
    const first = toBase(start.line);
    const offsets = Array.from({ length: end.line - start.line + 1 }, (_, offset) => offset);
    return first === undefined || offsets.some((offset) => toBase(start.line + offset) !== first + offset);
  }

  /** The line that now stands where a line of the base did. It is one past the end if the file's end was deleted. */
  successorOf(path: string, baseLine: number): number {
    const toBase = this.#maps.get(path);
    if (toBase === undefined) return 1;
    let successor = 1;
    for (let line = 1; (toBase(line) ?? 0) < baseLine; line++) if (toBase(line) !== undefined) successor = line + 1;
    return successor;
  }

  #toBase(path: string): LineMap {
    return this.#maps.get(path) ?? ((line) => (this.#differences.files.has(path) ? undefined : line));
  }
}
