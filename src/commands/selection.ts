import { findRoots, type Root } from '../deployments/index.js';
import { GitError, relativePath } from '../host/index.js';
import { shareOf, type Settings } from '../options/index.js';
import { affectedRoots } from './affected/affected.js';
import { changedPaths } from './base/base.js';

export interface Selection {
  readonly found: readonly Root[];
  /** Those to check. */
  readonly roots: readonly Root[];
  readonly skippedRoots: readonly string[];
}

/** The roots that this run is to check. Shards are cut before the change is looked at, so that all jobs cut alike. */
export async function selectRoots(settings: Settings, notes: string[]): Promise<Selection> {
  const found = await findRoots(settings);
  const roots = new Set(await thatChanged(inShard(found, settings), settings, notes));
  return { found, roots: [...roots], skippedRoots: found.filter((root) => !roots.has(root)).map(({ name }) => name) };
}

function inShard(roots: Root[], { shard, repositoryDirectory }: Settings): Root[] {
  if (shard === undefined) return roots;
  const nameOf = ({ directory }: Root): string => relativePath(repositoryDirectory, directory);
  const share = shareOf(roots.map(nameOf), shard);
  return roots.filter((root) => share.has(nameOf(root)));
}

async function thatChanged(roots: Root[], settings: Settings, notes: string[]): Promise<Root[]> {
  try {
    const changed = await changedPaths(settings);
    return changed === undefined ? roots : await affectedRoots(roots, changed, settings, notes);
  } catch (failure) {
    if (!(failure instanceof GitError)) throw failure;
    notes.push(`Every root was validated, since what changed is not known. ${failure.message}`);
    return roots;
  }
}
