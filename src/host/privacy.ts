import { isWithin } from './files.js';
import { GitError } from './git-process.js';
import type { Git, Untracked } from './git.js';
import { ancestry, parentOf } from './paths.js';

/** Where git cannot say what it tracks, only these are taken to come from the commit. */
const CONFIGURATION = /\.(?:tf|tofu|hcl)(?:\.json)?$/;

/** What `init` has downloaded is the same code that we would download. */
const INSTALLED_MODULE = /\/\.terraform\/modules\/[^/]+\//;

export interface PrivacyRules {
  /** The configuration is a stranger's, and the job has secrets. */
  readonly privileged?: boolean;
  /** The checkout is fresh, so whatever git does not have was put there by the job. */
  readonly untrackedIsPrivate?: boolean;
}

/**
 * Tells the repository's own files from those that the job or its user put beside them, which may hold credentials.
 * Paths have their links followed.
 */
export class Privacy {
  /** In a privileged run even a verdict could give such a file away, so it is not read at all. */
  readonly withholdsFiles: boolean;
  readonly #hidesUntracked: boolean;
  readonly #repositoryDirectory: string;
  readonly #gitAt: (directory: string) => Git | undefined;
  readonly #publicFolders = new Set<string>();
  readonly #privateFiles = new Set<string>();
  readonly #workTrees = new Map<string, readonly Git[]>();

  constructor(repositoryDirectory: string, gitAt: (directory: string) => Git | undefined, rules: PrivacyRules) {
    this.#repositoryDirectory = repositoryDirectory;
    this.#gitAt = gitAt;
    this.withholdsFiles = rules.privileged === true;
    this.#hidesUntracked = rules.untrackedIsPrivate === true;
  }

  /** For a download, which holds nothing of the job's wherever it lies. */
  declarePublic(folder: string): void {
    this.#publicFolders.add(folder);
  }

  /** For a file that the job put outside the repository. */
  declarePrivate(path: string): void {
    this.#privateFiles.add(path);
  }

  isPrivate(path: string, isFolder = false): boolean {
    if (this.#privateFiles.has(path)) return true;
    if (this.#isPublic(path) || INSTALLED_MODULE.test(path)) return false;
    const workTrees = this.#workTreesAround(path);
    if (this.#isAmong('ignored', path, workTrees) ?? !CONFIGURATION.test(path)) return true;
    if (!this.#hidesUntracked || (isFolder && this.#gitAt(path)?.topLevel === path)) return false;
    // What a second checkout inside ours tracks is code, like a module that we download.
    return this.#isOfJob(path, workTrees.slice(0, 1)) ?? !(isFolder || CONFIGURATION.test(path));
  }

  isWithheld(path: string, isFolder: boolean): boolean {
    if (!this.withholdsFiles || this.#isPublic(path)) return false;
    return this.#isOfJob(path, this.#workTreesAround(path)) ?? !(isFolder || CONFIGURATION.test(path));
  }

  /** A job puts its secrets in a new file, or fills them into a data file. Undefined where git cannot say. */
  #isOfJob(path: string, workTrees: readonly Git[]): boolean | undefined {
    const isNew = workTrees.length > 0 ? this.#isAmong('all', path, workTrees) : undefined;
    if (isNew !== false || CONFIGURATION.test(path)) return isNew;
    return this.#listedIn('edited', workTrees)?.some((edited) => edited.has(path));
  }

  #isPublic(path: string): boolean {
    return [...this.#publicFolders].some((folder) => isWithin(folder, path));
  }

  #isAmong(which: Untracked, path: string, workTrees: readonly Git[]): boolean | undefined {
    return this.#listedIn(which, workTrees)?.some(
      (listed) => listed.size > 0 && [...ancestry(path)].some((above) => listed.has(above)),
    );
  }

  /** Undefined when git fails. */
  #listedIn(which: Untracked, workTrees: readonly Git[]): ReadonlySet<string>[] | undefined {
    try {
      return workTrees.map((git) => git.untracked(which));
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
