// Only the host imports `node:path`, and the linter holds to that. The engine's paths look like those of Unix, but on
// Windows they start with `D:/` or `//server/share/`, which `path.posix` would take for a relative path or cut short.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { absolutePath, withForwardSlashes } from './files.js';

/** The way from `base` to `target`; `.` when they are the same. */
export function relativePath(base: string, target: string): string {
  return withForwardSlashes(path.relative(base, target)) || '.';
}

/** Like `absolutePath`, but steps that start with a slash go on from the folder too, as Terraform joins them. */
export function pathBelow(directory: string, steps: string): string {
  return absolutePath(directory, `./${steps}`);
}

/** Joins paths with slashes and takes out `.` and `..`, as text and alike on every system. It is not for places on the disk. */
export function joinSteps(...parts: string[]): string {
  return path.posix.join(...parts);
}

export function isAbsolutePath(text: string): boolean {
  return path.isAbsolute(text);
}

export function parentOf(absolute: string): string {
  return withForwardSlashes(path.dirname(absolute));
}

/** Like `parentOf`, it passes over a final slash, which users write after a folder. */
export function nameOf(absolute: string): string {
  return path.basename(absolute);
}

/** A path and every folder above it, nearest first. */
export function* ancestry(absolute: string): Generator<string> {
  let current = absolute;
  yield current;
  for (let parent = parentOf(current); parent !== current; parent = parentOf(current)) yield (current = parent);
}

/** The top level of the git work tree that holds `directory`, found without starting git. */
export function findTopLevel(directory: string): string | undefined {
  for (const candidate of ancestry(directory)) {
    if (existsSync(absolutePath(candidate, '.git'))) return candidate;
  }
  return undefined;
}
