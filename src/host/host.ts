import { groupBy } from '../diagnostics/index.js';
import { CommitDisk } from './commit-disk.js';
import { ConfinedDisk } from './confined-disk.js';
import type { CommitDifferences } from './differences.js';
import { destinationOf, RealDisk, type Disk } from './disk.js';
import type { Environment } from './environment.js';
import { absolutePath, isWithin } from './files.js';
import { GitProcess } from './git-process.js';
import { Git } from './git.js';
import { findTopLevel, parentOf } from './paths.js';
import { Privacy } from './privacy.js';
import { loggedDisk, type LogEntry, type ReadLog } from './read-log.js';
import { rewriteFile, type RewriteOutcome } from './rewrite.js';

export interface HostOptions {
  readonly environment: Environment;
  readonly repositoryDirectory: string;
  /** The configuration is a stranger's, and the job has secrets. */
  readonly privileged?: boolean;
  /** git works in this folder whoever owns it. In a container job, the checkout belongs to another user. */
  readonly trustedDirectory?: string;
}

/** One way of looking at the machine. */
interface View {
  readonly workTrees: Map<string, Git>;
  readonly privacy: Privacy;
  /** The disk as it is now. */
  readonly present: RealDisk;
  readonly disk: Disk;
  readonly differences?: CommitDifferences;
  readonly log?: ReadLog;
}

/** All that a run may read of the machine: files, git and the environment. It is made once, and passed in. */
export class Host {
  readonly #options: HostOptions;
  readonly #view: View;
  readonly #disk: Disk;

  constructor(options: HostOptions, view?: View) {
    const { repositoryDirectory, privileged = false } = options;
    this.#options = options;
    const present = view?.present ?? new RealDisk();
    this.#view = view ?? {
      workTrees: new Map(),
      privacy: new Privacy(destinationOf(repositoryDirectory), (directory) => this.gitAt(directory), privileged),
      present,
      disk: present,
    };
    const { disk, log, privacy } = this.#view;
    this.#disk = log ? loggedDisk(disk, log, (path) => privacy.isPrivate(path)) : disk;
  }

  /** For the run's own settings. What a configuration asks for goes through `variable`. */
  get environment(): Environment {
    return this.#options.environment;
  }

  /** Set when the files are shown as they were in a commit. */
  get differences(): CommitDifferences | undefined {
    return this.#view.differences;
  }

  get log(): ReadLog | undefined {
    return this.#view.log;
  }

  /** The same machine, with the repository's files as they were in a commit. */
  asOf(differences: CommitDifferences): Host {
    const git = this.gitAt(this.#options.repositoryDirectory);
    const { present } = this.#view;
    const disk = git ? new CommitDisk(present, git, differences) : present;
    return new Host(this.#options, { ...this.#view, disk, differences, log: undefined });
  }

  /** The same view, with every read noted. */
  notingIn(log: ReadLog): Host {
    return new Host(this.#options, { ...this.#view, log });
  }

  /** Makes a read that a log names once more, so that this host's log has its outcome. */
  repeat(kind: string, subject: string): void {
    if (kind === 'variable') this.variable(subject);
    else if (kind === 'wouldIgnore') this.wouldIgnore(subject);
    else this.#disk[kind as keyof Disk](subject);
  }

  /** Does in one step what would be slow if these reads were repeated one by one. */
  prepareToRepeat(reads: readonly LogEntry[]): void {
    const asked = reads.filter(([kind, path]) => kind === 'wouldIgnore' && !path.includes('\0'));
    const paths = new Set(asked.map(([, path]) => this.#view.disk.resolve(path)));
    for (const [git, own] of groupBy([...paths], (path) => this.gitAt(parentOf(path)))) git?.checkIgnoreRules(own);
  }

  /** The disk as far as it lies in these folders. */
  filesIn(...areas: readonly string[]): ConfinedDisk {
    return new ConfinedDisk(this.#disk, areas, this.#view.privacy);
  }

  /** Gives a user's file new content, unless it has changed since it was `read`. Later reads see what it holds now. */
  rewrite(path: string, read: Uint8Array, content: Uint8Array): RewriteOutcome {
    this.#view.present.forgetContents();
    return rewriteFile(path, read, content);
  }

  /** Later reads in this thread see these contents in place of those on the disk. The paths have their links followed. */
  pretend(contents: ReadonlyMap<string, Uint8Array>): void {
    this.#view.present.pretended = contents;
  }

  /** A variable of the environment. Its value is private. */
  variable(name: string): string | undefined {
    const value = Object.hasOwn(this.environment, name) ? this.environment[name] : undefined;
    this.log?.note('variable', name, String(value !== undefined));
    if (value !== undefined) this.log?.noteUnrepeatable();
    return value;
  }

  /** Whether a rule of git's ignores a path, whether or not anything is there. */
  wouldIgnore(path: string): boolean {
    // git refuses a path that leads through a link.
    const destination = this.#disk.resolve(path);
    const isIgnored = !path.includes('\0') && this.gitAt(parentOf(destination))?.wouldIgnore(destination) === true;
    this.log?.note('wouldIgnore', path, String(isIgnored));
    return isIgnored;
  }

  /** The work tree that holds `directory`, if there is one. */
  gitAt(directory: string): Git | undefined {
    const topLevel = findTopLevel(absolutePath(directory));
    if (topLevel === undefined) return undefined;
    const { workTrees } = this.#view;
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
