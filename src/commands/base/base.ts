// The base is the commit that a change starts from. `--changed-since` checks the roots that differ from it, `--compare`
// plans against it, and `--baseline` excuses the findings that it has too. All of them, and the action, get the same
// `Base` from the run's `Bases`, so git is asked each thing once however many want to know. Nothing is checked out:
// `base.host` shows the commit's files at their usual paths, by laying the few that differ over the disk.
import { isConfigurationFile } from '../../config/index.js';
import { discoverWhatIsThere, holdsConfiguration, type Discovery } from '../../deployments/index.js';
import { quote } from '../../diagnostics/index.js';
import {
  GitError,
  isOmission,
  nameOf,
  overlaid,
  parentOf,
  respelt,
  type CommitDifferences,
  type Git,
  type Host,
} from '../../host/index.js';
import type { Run, Settings } from '../../options/index.js';
import { ChangedLines } from './changed-lines.js';

/** One commit, as seen from the files that are being checked. Paths are absolute. */
export class Base implements Run {
  readonly commit: string;
  readonly settings: Settings;
  /** Shows the files of the commit. */
  readonly host: Host;
  /** Every path that differs, with both names of a rename. */
  readonly changedPaths: readonly string[];
  /** The old name of each renamed file, by its new one. */
  readonly renames: ReadonlyMap<string, string>;
  readonly #git: Git;
  readonly #lines: ChangedLines;
  #discovery: Promise<Discovery> | undefined;

  /** `change` is how the commit differs from the files that are checked, which may be those of the index. */
  constructor(git: Git, commit: string, fromDisk: CommitDifferences, change: CommitDifferences, run: Run) {
    const { settings, host } = run;
    const seen = withoutOmitted(fromDisk, run);
    const given = respelt(change, (path) => git.asGiven(path));
    this.#git = git;
    this.commit = commit;
    this.settings = settings;
    this.host = host.asOf(settings.untrackedInBase ? withoutJobFiles(seen, run) : seen);
    this.changedPaths = [...given.files.keys()];
    this.renames = given.renames;
    this.#lines = new ChangedLines(given, (paths) =>
      git.mapLinesBack(paths, settings.staged ? 'index' : 'disk', commit),
    );
  }

  /** The roots and deployments that the run's paths cover in the commit. */
  discovery(): Promise<Discovery> {
    return (this.#discovery ??= discoverWhatIsThere(this));
  }

  /** A view of the change in which some files are as the commit has them. */
  restoring(paths: readonly string[], host: Host): Host {
    const onDisk = paths.map((path) => this.#git.asOnDisk(path));
    return host.asOf(overlaid(host.differences, this.host.differences, onDisk));
  }

  /** The name that a file of the commit has now. */
  currentPathOf(formerPath: string): string {
    return [...this.renames].find(([, previousPath]) => previousPath === formerPath)?.[0] ?? formerPath;
  }

  /** Can tell which lines of these files the change touches. Name all at once, since each call may start git. */
  async linesOf(paths: readonly string[]): Promise<ChangedLines> {
    await this.#lines.load(paths);
    return this.#lines;
  }
}

/** Finds the base that a git ref names. Refs that lead to one commit share one `Base`. */
export class Bases {
  readonly #run: Run;
  readonly #commits = new Map<string, Promise<string>>();
  readonly #bases = new Map<string, Promise<Base>>();

  constructor(run: Run) {
    this.#run = run;
  }

  /** Where the checkout parted from a ref; or, when a shallow clone cannot tell, the ref itself. Throws a `GitError`. */
  async at(ref: string): Promise<Base> {
    const run = this.#run;
    const git = run.host.gitAt(run.settings.repositoryDirectory);
    if (git === undefined) throw new GitError('The working directory is not in a git repository.');
    const commit = await once(this.#commits, ref, () => forkPointOf(ref, git));
    this.#commits.set(commit, Promise.resolve(commit));
    return once(this.#bases, commit, async () => {
      const fromDisk = await git.differencesFrom(commit);
      return new Base(git, commit, fromDisk, run.settings.staged ? await git.stagedSince(commit) : fromDisk, run);
    });
  }

  /** After files were rewritten. */
  forgetDifferences(): void {
    this.#bases.clear();
  }
}

function once<Result>(results: Map<string, Result>, key: string, work: () => Result): Result {
  const result = results.get(key) ?? work();
  results.set(key, result);
  return result;
}

async function forkPointOf(ref: string, git: Git): Promise<string> {
  const commit = await git.fetchCommit(ref).catch((failure: unknown) => {
    throw failure instanceof GitError
      ? new GitError(`${quote(ref)} could not be fetched. ${failure.message}`)
      : failure;
  });
  if (commit === undefined) throw new GitError(`Neither this clone nor its origin gave a commit for ${quote(ref)}.`);
  return (await git.mergeBase(commit, 'HEAD')) ?? commit;
}

/** What an earlier step of the job made, it would have made for the base too. */
function withoutJobFiles(differences: CommitDifferences, { host, settings }: Run): CommitDifferences {
  const committed = host.asOf(differences).filesIn(settings.repositoryDirectory);
  // Code that is made whole must come from something in the change, and so must not count as old.
  const isMadeWhole = (path: string): boolean =>
    isConfigurationFile(nameOf(path)) && !holdsConfiguration(committed, parentOf(path));
  const files = [...differences.files].filter(([path, kind]) => kind !== 'untracked' || isMadeWhole(path));
  return { ...differences, files: new Map(files) };
}

/** Of what the checkout omits, the base would show only the files that differ, as if there were no others. */
function withoutOmitted(differences: CommitDifferences, { host, settings }: Run): CommitDifferences {
  const files = host.filesIn(settings.repositoryDirectory);
  const isSeen = (path: string): boolean => ![path, parentOf(path)].some((each) => isOmission(files.kindOf(each)));
  if (host.omissions.size === 0) return differences;
  return { ...differences, files: new Map([...differences.files].filter(([path]) => isSeen(path))) };
}
