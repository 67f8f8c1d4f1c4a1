import { quote } from '../diagnostics/index.js';
import { isWithin, expandGlob, splitGlob, type FileSystem, type Host } from '../host/index.js';
import { UsageError } from '../options/index.js';
import type { Root } from './model.js';

interface VariableFiles {
  readonly paths: readonly string[];
  /** Reads the repository, and the places outside it that the user's own patterns name. */
  readonly files: FileSystem;
}

export async function findVariableFiles(host: Host, root: Root, patterns: readonly string[]): Promise<VariableFiles> {
  const { directory, repositoryDirectory } = root;
  const bases = patterns.map((pattern) => splitGlob(directory, pattern).base);
  const files = host.filesIn(repositoryDirectory, ...bases.filter((base) => !isWithin(repositoryDirectory, base)));
  const matches = await Promise.all(patterns.map((pattern) => expandGlob(files, directory, pattern)));
  return { paths: [...new Set(matches.flat())].filter((path) => files.kindOf(path) !== 'directory'), files };
}

/** In a monorepo a pattern suits some roots only. One that suits none is a slip, which would pass in silence. */
export async function requireVariableFiles(
  host: Host,
  roots: readonly Root[],
  patterns: readonly string[],
): Promise<void> {
  for (const pattern of patterns) {
    if (await matchesInSomeRoot(host, roots, pattern)) continue;
    throw new UsageError(`No variable file matches ${quote(pattern)}. The pattern is relative to each root's folder.`);
  }
}

async function matchesInSomeRoot(host: Host, roots: readonly Root[], pattern: string): Promise<boolean> {
  for (const root of roots) {
    if ((await findVariableFiles(host, root, [pattern])).paths.length > 0) return true;
  }
  return false;
}
