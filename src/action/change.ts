import type { Base, Bases } from '../commands/index.js';
import { quote } from '../diagnostics/index.js';
import type { NotPredicted } from '../findings/index.js';
import { findMergeBase, listPullRequestFiles } from '../github/index.js';
import { absolutePath, GitError, type Git } from '../host/index.js';
import { UsageError, type Options } from '../options/index.js';
import type { Job } from './job.js';

/** What the event changed, as far as the inputs ask for it and it could be found out. */
export interface EventChange {
  readonly options: Pick<Options, 'changedSince' | 'changedFiles' | 'baseline' | 'compare'>;
  /** What was asked for and could not be done. */
  readonly notes: readonly string[];
  /** Set when a comparison was asked for, and the base could not be had. */
  readonly notPredicted?: readonly NotPredicted[];
  /** The commit that it starts from, whatever the inputs say. Undefined when that cannot be had. */
  base(): Promise<Base | undefined>;
  /** The absolute paths that the event changed. Empty when they are unknown. */
  changedPaths(): Promise<readonly string[]>;
}

const UNKNOWN_BASE = 'the commit that this change starts from is unknown.';

/** When in doubt, every root is validated and every finding counts. */
export async function findChange(job: Job, bases: Bases): Promise<EventChange> {
  const { scope, baseline, compare } = job.inputs;
  const isScoped = scope === 'changed';
  const found = isScoped || baseline === true || compare === true ? await baseOfEvent(job, bases) : undefined;
  const commit = typeof found === 'string' ? undefined : found?.commit;
  const changedFiles = isScoped && commit === undefined ? await listedChanges(job) : undefined;
  const commitFor = async (input: 'baseline' | 'compare'): Promise<string | undefined> => {
    const value = job.inputs[input];
    if (typeof value === 'string') return (await baseOfInput(input, value, bases)).commit;
    return value ? commit : undefined;
  };
  const base = async (): Promise<Base | undefined> => {
    const outcome = found ?? (await baseOfEvent(job, bases));
    return typeof outcome === 'string' ? undefined : outcome;
  };
  const losses = [
    ...(isScoped && changedFiles === undefined ? ['Every root was validated'] : []),
    ...(baseline === true ? ['Every finding counts as new'] : []),
    ...(compare === true ? ['What the change would create or destroy was not predicted'] : []),
  ];
  return {
    options: {
      changedSince: isScoped ? commit : undefined,
      changedFiles,
      baseline: await commitFor('baseline'),
      compare: await commitFor('compare'),
    },
    notes: typeof found === 'string' ? losses.map((loss) => `${loss}, because ${found}`) : [],
    notPredicted: typeof found === 'string' && compare === true ? [{ reason: found }] : undefined,
    base,
    changedPaths: async () => (await base())?.changedPaths ?? changedFiles ?? [],
  };
}

/** The commit that the event's change starts from, or why it could not be had. */
async function baseOfEvent(job: Job, bases: Bases): Promise<Base | string> {
  const { git, gitFailure, mergedInto, holdsEvent } = job.checkout;
  const { baseSha, pullRequest } = job.context;
  if (gitFailure !== undefined) return `the checkout's history could not be read. ${gitFailure.message}`;
  if (git === undefined || !holdsEvent) return UNKNOWN_BASE;
  try {
    // The payload's base can be older than the one that the merge commit was made from.
    const ref = mergedInto ?? (pullRequest && baseSha ? await forkPoint(job, git, baseSha) : baseSha);
    return ref === undefined ? UNKNOWN_BASE : await bases.at(ref);
  } catch (failure) {
    if (!(failure instanceof GitError)) throw failure;
    return `the commit that this change starts from could not be read. ${failure.message}`;
  }
}

/** With the head itself checked out, what the base branch has done since is no part of the change. */
async function forkPoint({ client, context }: Job, git: Git, baseSha: string): Promise<string> {
  const local = (await git.resolve(baseSha)) === undefined ? undefined : await git.mergeBase(baseSha, 'HEAD');
  if (local !== undefined || client === undefined) return local ?? baseSha;
  return findMergeBase(client, baseSha, context.headSha).catch(() => baseSha);
}

/** GitHub's list of the pull request's files, if it is complete and agrees with the files on disk. */
async function listedChanges({ client, checkout, target, host }: Job): Promise<string[] | undefined> {
  if (client === undefined || target.pullRequest === undefined || !checkout.holdsEvent) return undefined;
  const list = await listPullRequestFiles(client, target.pullRequest).catch(() => undefined);
  const topLevel = checkout.git?.topLevel ?? checkout.directory;
  const files = host.filesIn(absolutePath(topLevel));
  const fits = list?.files.every(
    ({ path, isRemoved }) => isRemoved || files.kindOf(absolutePath(topLevel, path)) !== 'missing',
  );
  if (!list?.isComplete || !fits) return undefined;
  return list.files
    .flatMap(({ path, previousPath }) => [path, previousPath ?? []].flat())
    .map((path) => absolutePath(topLevel, path));
}

function baseOfInput(input: string, ref: string, bases: Bases): Promise<Base> {
  return bases.at(ref).catch((failure: unknown) => {
    const mistake = `The input ${quote(input)} must be "true", "false" or a git ref that can be fetched, not ${quote(ref)}.`;
    throw failure instanceof GitError ? new UsageError(`${mistake} ${failure.message}`) : failure;
  });
}
