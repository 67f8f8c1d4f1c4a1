import { destinationOf, isWithin, type Host } from '../host/index.js';

/** Whether git would ignore a path, so that no checkout can be expected to hold it. */
export function wouldBeIgnored(path: string, rootDirectory: string, host: Host): boolean {
  const directory = destinationOf(rootDirectory);
  const git = host.gitAt(directory);
  // git refuses a path that leads through a link or out of the work tree.
  const destination = destinationOf(path);
  if (!git || !isWithin(git.topLevel, destination) || destination.includes('\0')) return false;
  // In a root that is itself ignored, so is every file, and that tells nothing.
  return git.wouldIgnore(destination) && !git.wouldIgnore(directory);
}
