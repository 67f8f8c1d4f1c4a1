import { quote } from '../../diagnostics/index.js';
import { absolutePath, GitError, type Git } from '../../host/index.js';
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
  const commit = await git.fetchCommit(ref);
  if (commit === undefined) throw new GitError(`Neither this clone nor its origin gave a commit for ${quote(ref)}.`);
  return { git, commit: (await git.mergeBase(commit, 'HEAD')) ?? commit };
}

/** The absolute paths that changed, with both names of a rename. Undefined when every root is to be checked. */
export async function changedPaths(settings: Settings): Promise<string[] | undefined> {
  const { changedFiles, changedSince, repositoryDirectory } = settings;
  const paths = changedFiles ?? (changedSince === undefined ? undefined : await changesSince(changedSince, settings));
  return paths?.map((path) => absolutePath(repositoryDirectory, path));
}

async function changesSince(ref: string, settings: Settings): Promise<string[]> {
  const { git, commit } = await findBase(ref, settings);
  const changes = await git.changedFiles(commit);
  return changes.flatMap(({ path, previousPath }) => (previousPath === undefined ? [path] : [path, previousPath]));
}
