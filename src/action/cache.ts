import { hash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { groupBy } from '../diagnostics/index.js';
import { absolutePath, Cache, nameOf, namesIn, statOf } from '../host/index.js';
import type { Job } from './job.js';
import { orWarn } from './log.js';

const KEY_PREFIX = `tfwalk-v1-${process.platform}-${process.arch}-`;
const LARGEST_HASHED = 1024 * 1024;

/** A folder of the job's own, so that a runner that serves several repositories saves none of the others' entries. */
export function cacheDirectoryOf({ environment, workspace }: Job): string {
  return absolutePath(
    workspace,
    environment.TFWALK_CACHE_DIR || absolutePath(environment.RUNNER_TEMP ?? tmpdir(), 'tfwalk-cache'),
  );
}

/** Restores the shareable part of the cache before `work`, and saves it afterwards, however `work` ends. */
export async function withCache<Result>(job: Job, work: () => Promise<Result>): Promise<Result> {
  // This is all that `isFeatureAvailable` looks at, and loading its package takes longer than a warm run.
  const hasService = Boolean(process.env.ACTIONS_RESULTS_URL) || Boolean(process.env.ACTIONS_CACHE_URL);
  if (!job.inputs.cache || !hasService) return work();
  const folders = new Cache(cacheDirectoryOf(job)).shareableFolders;
  const { checkName, paths, mode } = job.inputs;
  const ownPrefix = `${KEY_PREFIX}${hashOf([checkName, mode, ...paths])}-`;
  // Modules are large and seldom change, while nearly every run adds a result. So each group is an entry of its own.
  const groups = groupBy(folders, (folder) => nameOf(folder) === 'modules').values();
  const savers = await Promise.all(Array.from(groups, (group) => restore(group, ownPrefix)));
  try {
    return await work();
  } finally {
    // What a privileged job saves is restored on the default branch, and a stranger's code may have changed it.
    if (!job.context.isPrivileged) await Promise.all(savers.map((save) => orWarn('save the cache', save)));
  }
}

/** Gives what saves the folders, if they have changed by then. The service keeps entries of other folders apart. */
async function restore(folders: string[], ownPrefix: string): Promise<() => Promise<void>> {
  const { restoreCache, saveCache } = await import('@actions/cache');
  const restored = await orWarn('restore the cache', async () => {
    await restoreCache(folders, ownPrefix, [KEY_PREFIX]);
    return hashOf(listing(folders));
  });
  return async () => {
    const files = listing(folders);
    // A key can be saved only once, so it names the content.
    if (files.length > 0 && hashOf(files) !== restored) await saveCache(folders, ownPrefix + hashOf(files));
  };
}

/**
 * Changes when an entry is added or replaced. File times cannot tell that, since the cache touches what it reads. A folder's
 * manifest holds the hash of its files.
 */
function listing(folders: readonly string[]): string[] {
  return folders
    .flatMap((folder) => namesIn(folder).map((name) => `${folder}/${name}`))
    .map((entry) => (statOf(entry)?.isDirectory() ? `${entry}/manifest` : entry))
    .flatMap((file) => (statOf(file) ? `${file} ${stampOf(file)}` : []));
}

/** A result is small, and a new one often has the size of the old. Large entries only ever grow. */
function stampOf(file: string): string {
  const { size } = statSync(file);
  return size > LARGEST_HASHED ? String(size) : hash('sha256', readFileSync(file));
}

function hashOf(lines: readonly string[]): string {
  return hash('sha256', lines.join('\n')).slice(0, 16);
}
