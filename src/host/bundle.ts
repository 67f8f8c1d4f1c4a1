import { randomUUID } from 'node:crypto';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { absolutePath, readText, statOf } from './files.js';

/** Where the bundle's files lie, when this is one of them. */
export const BUNDLE_DIRECTORY = dirname(fileURLToPath(import.meta.url));

/** Names this very code, with its shipped schemas. Source that is run unbundled may differ from any earlier process. */
export const BUILD_ID = readText(`${BUNDLE_DIRECTORY}/build-id.txt`) ?? randomUUID();

/** What a worker thread runs. Source that is run unbundled has no such file, and does all its work in one thread. */
export function threadEntry(): string | undefined {
  const entry = absolutePath(BUNDLE_DIRECTORY, '..', 'worker.js');
  return statOf(entry) && entry;
}
