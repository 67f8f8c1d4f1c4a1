import { mkdirSync, utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt, isSystemError, statOf } from '../files.js';
import { remove } from './eviction.js';

const POLL_MS = 20;
const HEARTBEAT_MS = 1000;
/** A holder that has been silent this long has ended, or is so busy that waiting for it does not pay. */
const STALE_MS = 20_000;

/**
 * Does `work` while no other holder of `lock` does. It only saves work, and nothing rests on it: where the lock cannot
 * be made, the work is done anyway. So it needs none of the care that a locking library takes.
 */
export async function withLock<Result>(lock: string, work: () => Promise<Result>): Promise<Result> {
  while (isHeldByAnother(lock)) await sleep(POLL_MS);
  const heartbeat = setInterval(() => {
    attempt(() => {
      utimesSync(lock, new Date(), new Date());
    });
  }, HEARTBEAT_MS).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    remove(lock);
  }
}

/** Takes the lock if it is free. */
function isHeldByAnother(lock: string): boolean {
  try {
    mkdirSync(lock);
    return false;
  } catch (failure) {
    if (!isSystemError(failure) || failure.code !== 'EEXIST') return false;
    const stats = statOf(lock);
    return stats === undefined || Math.abs(Date.now() - stats.mtimeMs) < STALE_MS;
  }
}
