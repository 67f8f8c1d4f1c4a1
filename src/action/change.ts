import { messageOf, quote } from '../diagnostics/index.js';
import { findMergeBase, listPullRequestFiles } from '../github/index.js';
import { absolutePath, GitError, type Git } from '../host/index.js';
import { UsageError, type Options } from '../options/index.js';
import type { Job } from './job.js';

/** What the event changed, as far as the inputs ask for it and it could be found out. */
export interface EventChange {
  readonly options: Pick<Options, 'changedSince' | 'changedFiles' | 'baseline' | 'compare' | 'untrackedInBase'>;
  /** What was asked for and could not be done. */
  readonly notes: readonly string[];
}

/** The commit that the event's change starts from, or why it could not be had. */
type Base = { readonly commit: string } | { readonly commit?: undefined; readonly reason: string };

const UNKNOWN_BASE: Base = { reason: 'the commit that this change starts from is unknown.' };

/** When in doubt, every root is validated and every finding counts. */
export async function findChange(job: Job): Promise<EventChange> {
  const { scope, baseline, compare } = job.inputs;
  const isScoped = scope === 'changed';
  const base = isScoped || baseline === true || compare === true ? await findBase(job) : UNKNOWN_BASE;
  const changedFiles = isScoped && base.commit === undefined ? await listedChanges(job) : undefined;
  const commitFor = async (input: 'baseline' | 'compare'): Promise<string | undefined> => {
    const value = job.inputs[input];
    if (typeof value === 'string') return findRef(job, input, value);
    return value ? base.commit : undefined;
  };
  const options = {
    changedSince: isScoped ? base.commit : undefined,
    changedFiles,
    baseline: await commitFor('baseline'),
    compare: await commitFor('compare'),
    untrackedInBase: true,
  };
  if (base.commit !== undefined) return { options, notes: [] };
  const losses = [
    ...(isScoped && changedFiles === undefined ? ['Every root was validated'] : []),
    ...(baseline === true ? ['Every finding counts as new'] : []),
    ...(compare === true ? ['What the change would create or destroy was not predicted'] : []),
  ];
  return { options, notes: losses.map((loss) => `${loss}, because ${base.reason}`) };
}

/** The paths that the event changed, from the top of the repository. Empty when they are unknown. */
export async function changedPaths(job: Job, { options }: EventChange): Promise<Set<string>> {
  if (options.changedFiles) return new Set(options.changedFiles);
  const base = options.changedSince ?? (await findBase(job)).commit;
  const changes = base === undefined ? undefined : await job.checkout.git?.changedFiles(base);
  return new Set(changes?.map(({ path }) => path));
}

/** Fetches the base commit when the checkout is shallow. */
async function findBase(job: Job): Promise<Base> {
  const { git, gitFailure, mergedInto, holdsEvent } = job.checkout;
  const { baseSha, pullRequest } = job.context;
  if (gitFailure !== undefined) return { reason: `the checkout's history could not be read. ${gitFailure.message}` };
  if (git === undefined || !holdsEvent) return UNKNOWN_BASE;
  try {
    // The payload's base can be older than the one that the merge commit was made from.
    const ref = mergedInto ?? (pullRequest && baseSha ? await forkPoint(job, git, baseSha) : baseSha);
    const commit = ref === undefined ? undefined : await git.fetchCommit(ref);
    return commit === undefined ? UNKNOWN_BASE : { commit };
  } catch (failure) {
    if (!(failure instanceof GitError)) throw failure;
    return { reason: `the commit that this change starts from could not be fetched. ${failure.message}` };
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
  return list.files.flatMap(({ path, previousPath }) => (previousPath === undefined ? [path] : [path, previousPath]));
}

async function findRef({ checkout }: Job, input: string, ref: string): Promise<string> {
  const found = await checkout.git?.fetchCommit(ref).catch((failure: unknown) => ({ reason: messageOf(failure) }));
  if (typeof found === 'string') return found;
  const reason = found?.reason ?? checkout.gitFailure?.message ?? '';
  const mistake = `The input ${quote(input)} must be "true", "false" or a git ref that can be fetched, not ${quote(ref)}.`;
  throw new UsageError(`${mistake} ${reason}`.trimEnd());
}
