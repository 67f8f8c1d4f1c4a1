import { LimitError, quote } from '../diagnostics/index.js';
import { isSystemError } from '../host/index.js';

/** A dependency could not be had. The message is whole sentences: what went wrong, and what to do. */
export class InstallError extends Error {
  override readonly name = 'InstallError';
}

/** We did not try, so the dependency is unchecked but the run may pass. */
export class LeftOutError extends InstallError {}

export class OfflineError extends LeftOutError {
  constructor() {
    super('It is not in the cache, and this run is offline. Run once with the network to fetch it.');
  }
}

/** A release that speaks no plugin protocol of ours. */
export class ProtocolError extends InstallError {}

/** The methods that the reference tools download modules with, and we do not. */
const METHODS_LEFT_TO_INIT = new Set(['s3', 'gcs', 'hg', 'oci']);

export function unsupportedMethod(method: string): InstallError {
  if (method === 'file') return new LeftOutError('An absolute path is not read. Write it as a relative one.');
  return METHODS_LEFT_TO_INIT.has(method)
    ? new LeftOutError(`tfwalk does not download with ${method}. Run "init" or "get" first, and it uses that copy.`)
    : new InstallError(
        `There is no download method ${quote(method)}. Use a registry address, git::, or an https:// URL.`,
      );
}

/** Turns a disk error or an exceeded limit into an `InstallError`. Anything else is a bug, and is rethrown. */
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
