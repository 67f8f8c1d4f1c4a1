import type { CommitDifferences } from './differences.js';
import { linkTarget, MOST_LINKS, type Disk, type EntryKind } from './disk.js';
import { absolutePath, withForwardSlashes } from './files.js';
import type { Git } from './git.js';
import { ancestry, nameOf, parentOf } from './paths.js';

/**
 * The work tree as it would be with another commit checked out, at the same paths and with nothing written. Only what
 * differs is asked of git. Files that git ignores, and submodules that did not move, are as they are now.
 */
export class CommitDisk implements Disk {
  readonly #present: Disk;
  readonly #git: Git;
  readonly #differences: CommitDifferences;
  /** By folder, the commit's entries that differ or lead to something that does. */
  readonly #formerEntries = new Map<string, Map<string, EntryKind>>();
  readonly #destinations = new Map<string, string>();
  readonly #contents = new Map<string, Uint8Array | undefined>();

  constructor(present: Disk, git: Git, differences: CommitDifferences) {
    this.#present = present;
    this.#git = git;
    this.#differences = differences;
    for (const [path, former] of differences.files) {
      if (former === 'absent' || former === 'untracked') continue;
      for (const entry of ancestry(path)) {
        const siblings = this.#formerEntries.get(parentOf(entry)) ?? new Map<string, EntryKind>();
        const kind = entry === path && former !== 'submodule' ? former : 'directory';
        if (entry !== parentOf(entry)) this.#formerEntries.set(parentOf(entry), siblings.set(nameOf(entry), kind));
      }
    }
  }

  resolve(path: string, budget = { links: MOST_LINKS }): string {
    if (parentOf(path) === path) return path;
    const parent = this.#destinations.get(parentOf(path)) ?? this.resolve(parentOf(path), budget);
    if (budget.links > 0) this.#destinations.set(parentOf(path), parent);
    const candidate = absolutePath(parent, nameOf(path));
    const kind = this.inspect(candidate)?.kind;
    // On Windows and macOS a name has other spellings, and git's differences go by the disk's own.
    if (kind && kind !== 'link' && !this.#isReplaced(candidate)) return this.#present.resolve(candidate);
    if (kind !== 'link' || budget.links-- <= 0) return candidate;
    const target = this.#differs(candidate)
      ? new TextDecoder().decode(this.readFile(candidate))
      : linkTarget(candidate);
    return this.resolve(absolutePath(parent, withForwardSlashes(target ?? '.')), budget);
  }

  inspect(path: string): ReturnType<Disk['inspect']> {
    const kind = this.#formerEntries.get(parentOf(path))?.get(nameOf(path));
    if (kind !== undefined) return { kind, size: kind === 'file' ? (this.readFile(path)?.length ?? 0) : 0 };
    return this.#isReplaced(path) ? undefined : this.#present.inspect(path);
  }

  readFile(path: string): Uint8Array | undefined {
    if (!this.#differs(path)) return this.#present.readFile(path);
    if (!this.#contents.has(path)) this.#contents.set(path, this.#git.formerContent(this.#differences, path));
    return this.#contents.get(path);
  }

  readFolder(path: string): ReadonlyMap<string, EntryKind> | undefined {
    // What a submodule held before it moved is in another repository.
    if (this.#differences.files.get(path) === 'submodule') return undefined;
    const present = this.#isReplaced(path) ? undefined : this.#present.readFolder(path);
    const unchanged = [...(present ?? [])].filter(([name]) => !this.#differs(`${path}/${name}`));
    const former = this.#formerEntries.get(path);
    return (present ?? former) && new Map([...unchanged, ...(former ?? [])]);
  }

  #differs(path: string): boolean {
    return this.#differences.files.has(path);
  }

  /** Whether what is on the disk there came with the change, itself or through a link or submodule above it. */
  #isReplaced(path: string): boolean {
    return [...ancestry(path)].some((above) => this.#differs(above));
  }
}
