import { LimitError } from '../diagnostics/index.js';
import { isSystemError } from './files.js';

/** A dependency could not be had. The message is whole sentences: what went wrong, and what to do. */
export class InstallError extends Error {
  override readonly name = 'InstallError';
}

/** It would take the network, and the run is offline by choice. */
export class OfflineError extends InstallError {
  constructor() {
    super('It is not in the cache, and this run is offline.');
  }
}

/** Gives a failure of the disk or a passed limit the form of the others. Anything else is a bug, and is thrown on. */
export function asInstallError(failure: unknown): InstallError {
  if (failure instanceof InstallError) return failure;
  if (failure instanceof LimitError) {
    return new InstallError(`The package has ${failure.message}, which is the most that tfwalk takes.`);
  }
  if (isSystemError(failure)) {
    return new InstallError(`${failure.message}. Check the permissions and the free space of that folder.`);
  }
  throw failure;
}

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}
