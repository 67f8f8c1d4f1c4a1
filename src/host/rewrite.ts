import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { onExit } from 'signal-exit';
import { destinationOf } from './disk.js';
import { absolutePath, attempt, isSystemError, statOf } from './files.js';
import { nameOf, parentOf } from './paths.js';

const ANY_WRITE_PERMISSION = 0o222;

/** The mode is looked at too, since the system lets root write anything. */
export function isReadOnly(path: string): boolean {
  const stats = statOf(path);
  return !!stats && (!succeeds(accessSync, path, constants.W_OK) || (stats.mode & ANY_WRITE_PERMISSION) === 0);
}

/** `changed`: the file no longer holds what was read, so it was left alone. */
export type RewriteOutcome = 'saved' | 'changed';

/**
 * Gives a user's file new content, and keeps its owner, mode and links. A draft beside it takes its place in one step.
 * Where that would lose a hard link or the owner, the file is overwritten, and the draft stays until that has worked.
 */
export function rewriteFile(file: string, read: Uint8Array, content: Uint8Array): RewriteOutcome {
  const path = destinationOf(file);
  const stats = statOf(path);
  if (!stats) return 'changed';
  const draft = absolutePath(parentOf(path), `.${nameOf(path)}.${process.pid}.tfwalk`);
  let isOnlyCopy = false;
  putOffSignals();
  try {
    writeFileSync(draft, content, { flag: 'wx', mode: stats.mode });
    const canRename = stats.nlink === 1 && succeeds(chownSync, draft, stats.uid, stats.gid);
    chmodSync(draft, stats.mode);
    // This comes last, so that an editor has as little time as possible to save in between.
    if (!attempt(() => readFileSync(path))?.equals(read)) return 'changed';
    if (canRename) renameSync(draft, path);
    else {
      isOnlyCopy = true;
      writeFileSync(path, content, { flag: 'r+' });
      truncateSync(path, content.length);
      isOnlyCopy = false;
    }
    return 'saved';
  } finally {
    if (!isOnlyCopy) rmSync(draft, { force: true });
  }
}

/** Writes a file that is not there yet, whole or not at all. It gives false if something has taken its name. */
export function createFile(path: string, content: string): boolean {
  putOffSignals();
  try {
    writeFileSync(path, content, { flag: 'wx' });
    return true;
  } catch (failure) {
    if (isSystemError(failure) && failure.code === 'EEXIST') return false;
    if (isSystemError(failure) && failure.syscall === 'write') rmSync(path, { force: true });
    throw failure;
  }
}

let areSignalsPutOff = false;

/**
 * A signal that nobody listens for ends the process at once, in the middle of a write. With a listener, it does so when
 * the event loop next turns. The listener stays, since removing it would drop a signal that is waiting.
 */
function putOffSignals(): void {
  if (!areSignalsPutOff) onExit(() => undefined);
  areSignalsPutOff = true;
}

function succeeds<Args extends unknown[]>(operation: (...args: Args) => void, ...args: Args): boolean {
  const outcome = attempt(() => {
    operation(...args);
    return true;
  });
  return outcome === true;
}
