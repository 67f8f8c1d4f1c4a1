import { isWithin } from './files.js';
import { GitError } from './git-process.js';
import type { Git, Untracked } from './git.js';
import { ancestry, parentOf } from './paths.js';

/** Where git cannot say what it tracks, only these are taken to come from the commit. */
const CONFIGURATION = /\.(?:tf|tofu|hcl)(?:\.json)?$/;

/** What `init` has downloaded is the same code that we would download. */
const INSTALLED_MODULE = /\/\.terraform\/modules\/[^/]+\//;

/**
 * Tells the repository's own files from those that the job or its user put beside them, which may hold credentials.
 * Paths have their links followed.
 */
export class Privacy {
  /** In a privileged run even a verdict could give such a file away, so it is not read at all. */
  readonly withholdsFiles: boolean;
  readonly #repositoryDirectory: string;
  readonly #gitAt: (directory: string) => Git | undefined;
  readonly #publicFolders = new Set<string>();
  readonly #privateFiles = new Set<string>();
  readonly #workTrees = new Map<string, readonly Git[]>();

  constructor(repositoryDirectory: string, gitAt: (directory: string) => Git | undefined, withholdsFiles: boolean) {
    this.#repositoryDirectory = repositoryDirectory;
    this.#gitAt = gitAt;
    this.withholdsFiles = withholdsFiles;
  }

  /** For a download, which holds nothing of the job's wherever it lies. */
  declarePublic(folder: string): void {
    this.#publicFolders.add(folder);
  }

  /** For a file that the job put outside the repository. */
  declarePrivate(path: string): void {
    this.#privateFiles.add(path);
  }

  isPrivate(path: string): boolean {
    if (this.#privateFiles.has(path)) return true;
    return (
      !this.#isPublic(path) &&
      !INSTALLED_MODULE.test(path) &&
      (this.#isAmong('ignored', path) ?? !CONFIGURATION.test(path))
    );
  }

  isWithheld(path: string, isFolder: boolean): boolean {
    if (!this.withholdsFiles || this.#isPublic(path)) return false;
    const isUntracked = this.#workTreesAround(path).length > 0 ? this.#isAmong('all', path) : undefined;
    return isUntracked ?? !(isFolder || CONFIGURATION.test(path));
  }

  #isPublic(path: string): boolean {
    return [...this.#publicFolders].some((folder) => isWithin(folder, path));
  }

  /** Undefined when git fails. */
  #isAmong(which: Untracked, path: string): boolean | undefined {
    try {
      return this.#workTreesAround(path).some((git) => {
        const untracked = git.untracked(which);
        return untracked.size > 0 && [...ancestry(path)].some((above) => untracked.has(above));
      });
    } catch (failure) {
      if (failure instanceof GitError) return undefined;
      throw failure;
    }
  }

  #workTreesAround(path: string): readonly Git[] {
    const directory = parentOf(path);
    let found = this.#workTrees.get(directory);
    if (found === undefined) {
      const git = this.#gitAt(directory);
      // A submodule has its own rules, and a second checkout inside ours is untracked as a whole.
      const isNested =
        git !== undefined &&
        isWithin(this.#repositoryDirectory, parentOf(git.topLevel)) &&
        git.topLevel !== this.#repositoryDirectory;
      found = git ? [git, ...(isNested ? this.#workTreesAround(git.topLevel) : [])] : [];
      this.#workTrees.set(directory, found);
    }
    return found;
  }
}
