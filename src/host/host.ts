import { groupBy } from '../diagnostics/index.js';
import { CommitDisk } from './commit-disk.js';
import { ConfinedDisk } from './confined-disk.js';
import type { CommitDifferences } from './differences.js';
import { destinationOf, RealDisk, type Disk } from './disk.js';
import type { Environment } from './environment.js';
import type { Omission } from './file-system.js';
import { absolutePath, isWithin } from './files.js';
import { GitProcess, type GitAccess } from './git-process.js';
import { Git, type IgnoreRule } from './git.js';
import { PartialDisk } from './partial-disk.js';
import { ancestry, findTopLevel, parentOf } from './paths.js';
import { Privacy, type PrivacyRules } from './privacy.js';
import { loggedDisk, type LogEntry, type ReadLog } from './read-log.js';
import { rewriteFile, type RewriteOutcome } from './rewrite.js';

export interface HostOptions extends PrivacyRules {
  readonly environment: Environment;
  readonly repositoryDirectory: string;
  /** git works in this folder whoever owns it. In a container job, the checkout belongs to another user. */
  readonly trustedDirectory?: string;
  /** Where the repository came from. git may offer `githubToken` to that server. */
  readonly repositoryUrl?: string;
  readonly githubToken?: string;
}

/** One way of looking at the machine. */
interface View {
  readonly workTrees: Map<string, Git>;
  readonly privacy: Privacy;
  /** The disk as it is now. */
  readonly present: RealDisk;
  /** The same, with what the checkout omits marked as such. */
  readonly checkout: PartialDisk;
  readonly disk: Disk;
  readonly neverIgnored?: ReadonlySet<string>;
  readonly differences?: CommitDifferences;
  readonly log?: ReadLog;
}

/** All that a run may read of the machine: files, git and the environment. It is made once, and passed in. */
export class Host {
  readonly #options: HostOptions;
  readonly #view: View;
  readonly #disk: Disk;

  constructor(options: HostOptions, view?: View) {
    const { repositoryDirectory } = options;
    const gitAt = (directory: string): Git | undefined => this.gitAt(directory);
    this.#options = options;
    const present = view?.present ?? new RealDisk();
    const checkout =
      view?.checkout ?? new PartialDisk(present, () => gitAt(repositoryDirectory)?.omissions(gitAt) ?? new Map());
    this.#view = view ?? {
      workTrees: new Map(),
      privacy: new Privacy(destinationOf(repositoryDirectory), gitAt, options),
      present,
      checkout,
      disk: checkout,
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
    const { checkout } = this.#view;
    const disk = git ? new CommitDisk(checkout, git, differences) : checkout;
    return new Host(this.#options, { ...this.#view, disk, differences, log: undefined });
  }

  /** What the checkout lacks of its commit, by absolute path. */
  get omissions(): ReadonlyMap<string, Omission> {
    return this.#view.checkout.omissions;
  }

  get neverIgnored(): ReadonlySet<string> | undefined {
    return this.#view.neverIgnored;
  }

  /** The same view, in which no rule of git's excuses the absence of these paths, or of anything below them. */
  neverIgnoring(paths: Iterable<string>): Host {
    const neverIgnored = new Set([...(this.neverIgnored ?? []), ...paths]);
    return new Host(this.#options, { ...this.#view, neverIgnored });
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
    const isIgnored = this.ruleIgnoring(path) !== undefined;
    this.log?.note('wouldIgnore', path, String(isIgnored));
    return isIgnored;
  }

  /** The rule behind `wouldIgnore`. */
  ruleIgnoring(path: string): IgnoreRule | undefined {
    // git refuses a path that leads through a link.
    const destination = this.#disk.resolve(path);
    const isExcepted = [path, ...ancestry(destination)].some((above) => this.neverIgnored?.has(above));
    return isExcepted || path.includes('\0') ? undefined : this.gitAt(parentOf(destination))?.ruleIgnoring(destination);
  }

  /** The work tree that holds `directory`, if there is one. */
  gitAt(directory: string): Git | undefined {
    const topLevel = findTopLevel(absolutePath(directory));
    if (topLevel === undefined) return undefined;
    const { workTrees } = this.#view;
    const git = workTrees.get(topLevel) ?? new Git(topLevel, new GitProcess(topLevel, this.#accessTo(topLevel)));
    workTrees.set(topLevel, git);
    return git;
  }

  #accessTo(topLevel: string): GitAccess {
    const { environment, repositoryUrl: url, githubToken: token } = this.#options;
    return { environment, isTrusted: this.#trusts(topLevel), source: url && token ? { url, token } : undefined };
  }

  #trusts(topLevel: string): boolean {
    const { trustedDirectory } = this.#options;
    return (
      trustedDirectory !== undefined && isWithin(destinationOf(absolutePath(trustedDirectory)), destinationOf(topLevel))
    );
  }
}
