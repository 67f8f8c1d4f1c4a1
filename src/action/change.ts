import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from '../diagnostics/index.js';
import { findMergeBase, listPullRequestFiles } from '../github/index.js';
import type { Git } from '../host/index.js';
import { UsageError, type Options } from '../options/index.js';
import type { Job } from './job.js';

/** What the event changed, as far as the inputs ask for it and it could be found out. */
export interface Change {
  readonly options: Pick<Options, 'changedSince' | 'changedFiles' | 'baseline'>;
  /** What was asked for and could not be done. */
  readonly notes: readonly string[];
}

const NO_BASE = 'the commit that this change starts from is unknown or could not be fetched';

/** When in doubt, every root is validated and every finding counts. */
export async function findChange(job: Job): Promise<Change> {
  const { scope, baseline } = job.inputs;
  const base = scope === 'changed' || baseline === true ? await findBase(job) : undefined;
  const changedSince = scope === 'changed' ? base : undefined;
  const changedFiles = scope === 'changed' && base === undefined ? await listedChanges(job) : undefined;
  const notes: string[] = [];
  if (scope === 'changed' && base === undefined && changedFiles === undefined) {
    notes.push(`Every root was validated, because ${NO_BASE}.`);
  }
  if (baseline === true && base === undefined) notes.push(`Every finding counts as new, because ${NO_BASE}.`);
  const baselineCommit = typeof baseline === 'string' ? await findBaselineRef(job, baseline) : base;
  return { options: { changedSince, changedFiles, baseline: baseline === false ? undefined : baselineCommit }, notes };
}

/** The paths that the event changed, from the top of the repository. Empty when they are unknown. */
export async function changedPaths(job: Job, { options }: Change): Promise<Set<string>> {
  if (options.changedFiles) return new Set(options.changedFiles);
  const base = options.changedSince ?? (await findBase(job));
  const changes = base === undefined ? undefined : await job.checkout.git?.changedFiles(base);
  return new Set(changes?.map(({ path }) => path));
}

/** Fetches the base commit when the checkout is shallow. */
async function findBase(job: Job): Promise<string | undefined> {
  const { git, mergedInto, holdsEvent } = job.checkout;
  const { baseSha, pullRequest } = job.context;
  if (git === undefined || !holdsEvent) return undefined;
  // The payload's base can be older than the one that the merge commit was made from.
  if (mergedInto !== undefined) return git.fetchCommit(mergedInto);
  if (baseSha === undefined) return undefined;
  return git.fetchCommit(pullRequest === undefined ? baseSha : await forkPoint(job, git, baseSha));
}

/** With the head itself checked out, what the base branch has done since is no part of the change. */
async function forkPoint({ client, context }: Job, git: Git, baseSha: string): Promise<string> {
  const local = (await git.resolve(baseSha)) === undefined ? undefined : await git.mergeBase(baseSha, 'HEAD');
  if (local !== undefined || client === undefined) return local ?? baseSha;
  return findMergeBase(client, baseSha, context.headSha).catch(() => baseSha);
}

/** The pull request's own list serves when it is whole, and fits the files on disk. */
async function listedChanges({ client, checkout, target }: Job): Promise<string[] | undefined> {
  if (client === undefined || target.pullRequest === undefined || !checkout.holdsEvent) return undefined;
  const list = await listPullRequestFiles(client, target.pullRequest).catch(() => undefined);
  const topLevel = checkout.git?.topLevel ?? checkout.directory;
  const fits = list?.files.every(({ path, isRemoved }) => isRemoved || existsSync(join(topLevel, path)));
  if (!list?.isComplete || !fits) return undefined;
  return list.files.flatMap(({ path, previousPath }) => (previousPath === undefined ? [path] : [path, previousPath]));
}

async function findBaselineRef({ checkout }: Job, ref: string): Promise<string> {
  const commit = await checkout.git?.fetchCommit(ref);
  if (commit !== undefined) return commit;
  throw new UsageError(
    `The input "baseline" must be "true", "false" or a git ref that can be fetched, not ${quote(ref)}.`,
  );
}
