import { rmSync, utimesSync } from 'node:fs';
import { attempt, namesIn, statOf } from '../files.js';
import { readManifest } from './entry-file.js';

const MINUTE_MS = 60_000;
/** An entry's time of change is its time of use, kept only this exactly so that warm runs seldom write. */
const USE_PRECISION_MS = 10 * MINUTE_MS;
/** What was used more recently may be in use by another run. */
export const GRACE_MS = 60 * MINUTE_MS;
/** The least that a file takes on most disks. */
const BLOCK_SIZE = 4096;

export function markUsed(entry: string): void {
  const now = new Date();
  if (now.getTime() - (statOf(entry)?.mtimeMs ?? Infinity) < USE_PRECISION_MS) return;
  attempt(() => {
    utimesSync(entry, now, now);
  });
}

export function remove(entry: string): void {
  attempt(() => {
    rmSync(entry, { recursive: true, force: true });
  });
}

/** Removes the entries that were used longest ago until the folder fits. */
export function evict(folder: string, mostBytes: number): void {
  const entries = namesIn(folder).flatMap((name) => {
    const path = `${folder}/${name}`;
    const stats = statOf(path);
    if (!stats) return [];
    const size = stats.isDirectory() ? (readManifest(path)?.size ?? Infinity) : stats.size;
    return [{ path, usedAt: stats.mtimeMs, size: Math.max(size, BLOCK_SIZE) }];
  });
  let kept = 0;
  for (const { path, usedAt, size } of entries.sort((left, right) => right.usedAt - left.usedAt)) {
    if (kept + size > mostBytes && Date.now() - usedAt > GRACE_MS) remove(path);
    if (size !== Infinity) kept += size;
  }
}
