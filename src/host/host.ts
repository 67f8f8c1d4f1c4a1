import { withCommitCopy } from './commit-copy.js';
import { ConfinedDisk, destinationOf } from './disk.js';
import type { Environment } from './environment.js';
import { absolutePath, isWithin } from './files.js';
import { GitProcess } from './git-process.js';
import { Git } from './git.js';
import { findTopLevel } from './paths.js';
import { Privacy } from './privacy.js';

export interface HostOptions {
  readonly environment: Environment;
  readonly repositoryDirectory: string;
  /** The configuration is a stranger's, and the job has secrets. */
  readonly privileged?: boolean;
  /** git works in this folder whoever owns it. In a container job, the checkout belongs to another user. */
  readonly trustedDirectory?: string;
}

/** All that a run may read of the machine: files, git and the environment. It is made once, and passed in. */
export class Host {
  readonly environment: Environment;
  readonly #trustedDirectory: string | undefined;
  readonly #privacy: Privacy;
  readonly #workTrees = new Map<string, Git>();

  constructor({ environment, repositoryDirectory, privileged = false, trustedDirectory }: HostOptions) {
    this.environment = environment;
    this.#trustedDirectory = trustedDirectory && destinationOf(absolutePath(trustedDirectory));
    this.#privacy = new Privacy(destinationOf(repositoryDirectory), (directory) => this.gitAt(directory), privileged);
  }

  /** The disk as far as it lies in these folders. */
  filesIn(...areas: readonly string[]): ConfinedDisk {
    return new ConfinedDisk(areas, this.#privacy);
  }

  /** Calls `use` with a temporary copy of a commit's files. */
  withCopyOf<Result>(git: Git, commit: string, use: (directory: string) => Promise<Result>): Promise<Result> {
    return withCommitCopy(git, commit, (directory) => {
      this.#privacy.declarePublic(directory);
      return use(directory);
    });
  }

  /** The work tree that holds `directory`, if there is one. */
  gitAt(directory: string): Git | undefined {
    const topLevel = findTopLevel(absolutePath(directory));
    if (topLevel === undefined) return undefined;
    let git = this.#workTrees.get(topLevel);
    if (git === undefined) {
      const isTrusted =
        this.#trustedDirectory !== undefined && isWithin(this.#trustedDirectory, destinationOf(topLevel));
      this.#workTrees.set(topLevel, (git = new Git(topLevel, new GitProcess(topLevel, this.environment, isTrusted))));
    }
    return git;
  }
}
