// The base is the commit that a change starts from. `--changed-since` checks the roots that differ from it, `--compare`
// plans against it, and `--baseline` excuses the findings that it has too. All of them, and the action, get the same
// `Base` from the run's `Bases`, so git is asked each thing once however many want to know. Nothing is checked out:
// `base.host` shows the commit's files at their usual paths, by laying the few that differ over the disk.
import { isConfigurationFile } from '../../config/index.js';
import { discover, holdsConfiguration, type Discovery } from '../../deployments/index.js';
import { quote } from '../../diagnostics/index.js';
import { GitError, nameOf, parentOf, type CommitDifferences, type Git, type Host } from '../../host/index.js';
import { UsageError, type Run, type Settings } from '../../options/index.js';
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
  readonly #lines: ChangedLines;
  #discovery: Promise<Discovery> | undefined;

  constructor(git: Git, commit: string, differences: CommitDifferences, run: Run) {
    this.commit = commit;
    this.settings = run.settings;
    this.host = run.host.asOf(run.settings.untrackedInBase ? withoutJobFiles(differences, run) : differences);
    this.changedPaths = [...differences.files.keys()];
    this.renames = differences.renames;
    this.#lines = new ChangedLines(differences, (paths) => git.mapLinesBack(paths, commit));
  }

  /** The roots and deployments that the run's paths cover in the commit. */
  discovery(): Promise<Discovery> {
    return (this.#discovery ??= discoverWhatIsThere(this));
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
    return once(this.#bases, commit, async () => new Base(git, commit, await git.differencesFrom(commit), run));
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

/** A path or pattern that the commit lacks does not keep the others from being searched. */
async function discoverWhatIsThere({ settings, host }: Run): Promise<Discovery> {
  try {
    return await discover({ settings, host });
  } catch (failure) {
    if (!(failure instanceof UsageError)) throw failure;
    const alone = settings.paths.length > 1 ? settings.paths.map((path) => ({ ...settings, paths: [path] })) : [];
    const parts = await Promise.all(alone.map((each) => discoverWhatIsThere({ settings: each, host })));
    return {
      settings,
      host,
      roots: parts.flatMap(({ roots }) => roots),
      surveys: parts.flatMap(({ surveys }) => surveys),
    };
  }
}
