import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { destinationOf } from './disk.js';
import { absolutePath, attempt } from './files.js';
import { nameOf, parentOf } from './paths.js';

const ANY_WRITE_PERMISSION = 0o222;

/** The mode is looked at too, since the system lets root write anything. */
export function isReadOnly(path: string): boolean {
  return !succeeds(accessSync, path, constants.W_OK) || (statSync(path).mode & ANY_WRITE_PERMISSION) === 0;
}

/**
 * Gives a user's file new content, and keeps its owner, mode and links. A draft beside it takes its place in one step.
 * Where that would lose a hard link or the owner, the file is overwritten, and the draft stays until that has worked.
 */
export function rewriteFile(file: string, content: Uint8Array): void {
  const path = destinationOf(file);
  const { mode, uid, gid, nlink } = statSync(path);
  const draft = absolutePath(parentOf(path), `.${nameOf(path)}.${process.pid}.tfwalk`);
  try {
    writeFileSync(draft, content, { flag: 'wx', mode });
    if (nlink === 1 && succeeds(chownSync, draft, uid, gid)) {
      chmodSync(draft, mode);
      renameSync(draft, path);
      return;
    }
  } catch (failure) {
    rmSync(draft, { force: true });
    throw failure;
  }
  writeFileSync(path, content, { flag: 'r+' });
  truncateSync(path, content.length);
  rmSync(draft);
}

function succeeds<Args extends unknown[]>(operation: (...args: Args) => void, ...args: Args): boolean {
  const outcome = attempt(() => {
    operation(...args);
    return true;
  });
  return outcome === true;
}
