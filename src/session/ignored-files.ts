import type { Root } from '../deployments/index.js';
import { isWithin, destinationOf, Git, type Environment } from '../host/index.js';

/** Those of the paths that git would ignore, and that no checkout can therefore be expected to hold. */
export async function ignoredAmong(paths: readonly string[], root: Root, environment: Environment): Promise<string[]> {
  const directory = destinationOf(root.directory);
  const git = Git.open(directory, environment);
  if (!git) return [];
  // git refuses the whole list for one path that leads through a link or out of the work tree.
  const destinations = paths.map((path) => destinationOf(path));
  const askable = destinations.filter((path) => isWithin(git.topLevel, path) && !path.includes('\0'));
  const ignored = new Set(await git.checkIgnore([directory, ...askable]));
  // In a root that is itself ignored, so is every file, and that tells nothing.
  return ignored.has(directory) ? [] : paths.filter((_, at) => ignored.has(destinations[at] ?? ''));
}
