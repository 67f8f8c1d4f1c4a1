import { isConfigurationFile } from '../../config/index.js';
import { holdsConfiguration } from '../../deployments/index.js';
import { quote } from '../../diagnostics/index.js';
import { absolutePath, GitError, nameOf, parentOf, type CommitDifferences, type Git } from '../../host/index.js';
import type { Settings } from '../../options/index.js';

/** The commit that the checkout is compared with. */
export interface Base {
  readonly git: Git;
  readonly commit: string;
}

/** Where the checkout parted from a ref; or, when a shallow clone cannot tell, the ref itself. Throws a `GitError`. */
export async function findBase(ref: string, { repositoryDirectory, host }: Settings): Promise<Base> {
  const git = host.gitAt(repositoryDirectory);
  if (git === undefined) throw new GitError('The working directory is not in a git repository.');
  const commit = await git.fetchCommit(ref).catch((failure: unknown) => {
    throw failure instanceof GitError
      ? new GitError(`${quote(ref)} could not be fetched. ${failure.message}`)
      : failure;
  });
  if (commit === undefined) throw new GitError(`Neither this clone nor its origin gave a commit for ${quote(ref)}.`);
  return { git, commit: (await git.mergeBase(commit, 'HEAD')) ?? commit };
}

/** How the base differs from the files on disk. */
export async function differencesOf({ git, commit }: Base, settings: Settings): Promise<CommitDifferences> {
  const differences = await git.differencesFrom(commit);
  if (!settings.untrackedInBase) return differences;
  const committed = settings.host.asOf(differences).filesIn(git.topLevel);
  // Code that is made whole must come from something in the change, and so must not count as old.
  const isMadeWhole = (path: string): boolean =>
    isConfigurationFile(nameOf(path)) && !holdsConfiguration(committed, parentOf(path));
  const files = [...differences.files].filter(([path, kind]) => kind !== 'untracked' || isMadeWhole(path));
  return { commit, files: new Map(files) };
}

/** The absolute paths that changed, with both names of a rename. Undefined when every root is to be checked. */
export async function changedPaths(settings: Settings): Promise<string[] | undefined> {
  const { changedFiles, changedSince, staged, repositoryDirectory } = settings;
  const since = async (): Promise<string[] | undefined> =>
    changedSince === undefined ? undefined : changesSince(changedSince, settings);
  const paths = changedFiles ?? (await (staged ? stagedChanges(settings) : since()));
  return paths?.map((path) => absolutePath(repositoryDirectory, path));
}

async function changesSince(ref: string, settings: Settings): Promise<string[]> {
  const { git, commit } = await findBase(ref, settings);
  const changes = await git.changedFiles(commit);
  return changes.flatMap(({ path, previousPath }) => (previousPath === undefined ? [path] : [path, previousPath]));
}

/** A hook that is run over all files, as in CI, has nothing staged and must not pass for that. */
async function stagedChanges({ repositoryDirectory, host }: Settings): Promise<string[]> {
  const paths = (await host.gitAt(repositoryDirectory)?.stagedPaths()) ?? [];
  if (paths.length === 0) throw new GitError('Nothing is staged.');
  return paths;
}
