import { CommitDisk } from './commit-disk.js';
import { ConfinedDisk } from './confined-disk.js';
import { destinationOf, REAL_DISK, type Disk } from './disk.js';
import type { Environment } from './environment.js';
import { absolutePath, isWithin } from './files.js';
import { GitProcess } from './git-process.js';
import { Git, type CommitDifferences } from './git.js';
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

/** What all the views of one run share. */
interface Machine {
  readonly workTrees: Map<string, Git>;
  readonly privacy: Privacy;
}

/** All that a run may read of the machine: files, git and the environment. It is made once, and passed in. */
export class Host {
  readonly environment: Environment;
  /** Set when the files are shown as they were in a commit. */
  readonly differences: CommitDifferences | undefined;
  readonly #options: HostOptions;
  readonly #machine: Machine;
  readonly #disk: Disk;

  constructor(options: HostOptions, differences?: CommitDifferences, machine?: Machine) {
    const { environment, repositoryDirectory, privileged = false } = options;
    this.environment = environment;
    this.differences = differences;
    this.#options = options;
    this.#machine = machine ?? {
      workTrees: new Map(),
      privacy: new Privacy(destinationOf(repositoryDirectory), (directory) => this.gitAt(directory), privileged),
    };
    const git = differences && this.gitAt(repositoryDirectory);
    this.#disk = git ? new CommitDisk(git, differences) : REAL_DISK;
  }

  /** The same machine, with the repository's files as they were in a commit. */
  asOf(differences: CommitDifferences): Host {
    return new Host(this.#options, differences, this.#machine);
  }

  /** The disk as far as it lies in these folders. */
  filesIn(...areas: readonly string[]): ConfinedDisk {
    return new ConfinedDisk(this.#disk, areas, this.#machine.privacy);
  }

  /** The work tree that holds `directory`, if there is one. */
  gitAt(directory: string): Git | undefined {
    const topLevel = findTopLevel(absolutePath(directory));
    if (topLevel === undefined) return undefined;
    const { workTrees } = this.#machine;
    const git =
      workTrees.get(topLevel) ?? new Git(topLevel, new GitProcess(topLevel, this.environment, this.#trusts(topLevel)));
    workTrees.set(topLevel, git);
    return git;
  }

  #trusts(topLevel: string): boolean {
    const { trustedDirectory } = this.#options;
    return (
      trustedDirectory !== undefined && isWithin(destinationOf(absolutePath(trustedDirectory)), destinationOf(topLevel))
    );
  }
}
