import type { PullRequest, WorkflowContext } from '../github/index.js';
import { absolutePath, entriesOf, GitError, relativePath, type Git, type Host } from '../host/index.js';

/** The files on disk, and how they relate to the event. */
export interface Checkout {
  /** The workspace, or the folder in it that the repository was checked out to. */
  readonly directory: string;
  /** Undefined when the files came without their history. */
  readonly git: Git | undefined;
  /** Why git could not read a history that is there. */
  readonly gitFailure?: GitError;
  /** The commit on disk. */
  readonly commit: string | undefined;
  /** When the commit on disk merges the event's head into a base, that base. */
  readonly mergedInto: string | undefined;
  /** False when another commit than the event's is on disk, so that what the event changed says nothing of it. */
  readonly holdsEvent: boolean;
}

/** Where the findings belong on GitHub. */
export interface PublishTarget {
  /** Undefined when nothing tells which commit was checked, so that none may get the verdict. */
  readonly sha: string | undefined;
  readonly pullRequest: PullRequest | undefined;
}

/** How far below the workspace a checkout with `path:` is looked for. */
const SEARCH_DEPTH = 2;

export async function findCheckout(
  workspace: string,
  paths: readonly string[],
  context: WorkflowContext,
  host: Host,
): Promise<Checkout> {
  const start = absolutePath(workspace, paths[0] ?? '.');
  const around = host.gitAt(start);
  if (around !== undefined) return inspect(around, workspace, context);
  const below = start === workspace ? workTreesBelow(absolutePath(workspace), SEARCH_DEPTH, host) : [];
  for (const git of below) {
    const checkout = await inspect(git, workspace, context);
    if (checkout.holdsEvent || checkout.commit === context.sha) return checkout;
  }
  return withoutHistory(workspace, context);
}

/** With no commit to go by, we take it that the event's default checkout is there. */
function withoutHistory(directory: string, { isPrivileged }: WorkflowContext): Checkout {
  return { directory, git: undefined, commit: undefined, mergedInto: undefined, holdsEvent: !isPrivileged };
}

/** On a privileged event the workflow chooses what to check out, so the verdict goes to the commit that is on disk. */
export function targetOf(checkout: Checkout, context: WorkflowContext): PublishTarget {
  if (context.isPrivileged && !checkout.holdsEvent) return { sha: checkout.commit, pullRequest: undefined };
  return { sha: context.headSha, pullRequest: context.pullRequest };
}

/** A path or a glob, written from the workspace, as seen from the checkout. */
export function fromCheckout({ directory }: Checkout, workspace: string, pattern: string): string {
  if (directory === workspace) return pattern;
  const absolute = absolutePath(workspace, pattern);
  return absolute === workspace ? '.' : relativePath(directory, absolute);
}

async function inspect(git: Git, workspace: string, context: WorkflowContext): Promise<Checkout> {
  const isInSubfolder = !/^\.\.?(\/|$)/.test(relativePath(workspace, git.topLevel));
  const directory = isInSubfolder ? git.topLevel : workspace;
  try {
    const commit = await git.resolve('HEAD');
    if (commit === undefined) return withoutHistory(directory, context);
    return { directory, git, commit, ...relationToEvent(commit, await git.parents(commit), context) };
  } catch (failure) {
    if (!(failure instanceof GitError)) throw failure;
    return { ...withoutHistory(directory, context), gitFailure: failure };
  }
}

function relationToEvent(
  commit: string,
  [first, second]: readonly string[],
  context: WorkflowContext,
): Pick<Checkout, 'mergedInto' | 'holdsEvent'> {
  const isTestMerge = context.pullRequest !== undefined && !context.isPrivileged && commit === context.sha;
  const isMerge = commit !== context.headSha && second !== undefined && (second === context.headSha || isTestMerge);
  return {
    mergedInto: isMerge ? first : undefined,
    holdsEvent: commit === context.headSha || isMerge || isTestMerge,
  };
}

function workTreesBelow(directory: string, depth: number, host: Host): Git[] {
  const git = host.gitAt(directory);
  if (git !== undefined || depth === 0) return git ? [git] : [];
  return entriesOf(host.filesIn(directory), directory)
    .filter(({ kind, isLink }) => kind === 'directory' && !isLink)
    .flatMap(({ name }) => workTreesBelow(absolutePath(directory, name), depth - 1, host));
}
