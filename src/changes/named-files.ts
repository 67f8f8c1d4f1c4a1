import { createHash, type Hash } from 'node:crypto';
import { LIMITS } from '../diagnostics/index.js';
import { absolutePath, relativePath, type FileSystem } from '../host/index.js';
import type { PlannedInstance } from '../plan/index.js';
import { factsOfType } from '../providers/index.js';
import { childAt } from '../values/index.js';

/** Whether an attribute of a data source is sure to change with any of the files that it names. */
export function followsNamedFiles(
  { resource, config }: Pick<PlannedInstance, 'resource' | 'config'>,
  name: string,
): boolean {
  const { results, filter = '' } = factsOfType(resource.type).readsFiles ?? {};
  return results?.test(name) === true && (childAt(config, filter)?.kind ?? 'null') === 'null';
}

/** A digest of the files that a data source reads, so that a change to them counts. Empty for any other instance. */
export function digestOfNamedFiles(
  { resource, config }: Pick<PlannedInstance, 'resource' | 'config'>,
  files: FileSystem,
  rootDirectory: string,
): string {
  const names = resource.mode === 'data' ? factsOfType(resource.type).readsFiles?.namedBy : undefined;
  if (!names) return '';
  const hash = createHash('sha256');
  for (const name of names) {
    const path = childAt(config, name);
    if (path?.kind !== 'string') continue;
    addTree(hash, files, absolutePath(rootDirectory, path.value));
  }
  return hash.digest('hex');
}

function addTree(hash: Hash, files: FileSystem, top: string): void {
  const queue = [top];
  for (const path of queue) {
    // What git ignores is no part of the change.
    if (files.isPrivate(path)) continue;
    const entries = files.list(path);
    if (typeof entries === 'string') {
      hash.update(`${relativePath(top, path)}\0`).update(files.read(path));
    } else if (queue.length < LIMITS.searchedPaths.most) {
      const followed = entries.filter(({ kind, isLink }) => !(isLink && kind === 'directory'));
      for (const { name } of followed) queue.push(absolutePath(path, name));
    }
  }
}
