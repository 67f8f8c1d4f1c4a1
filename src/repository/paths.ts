import { existsSync } from 'node:fs';
import path from 'node:path';

/** A path as the engine writes it: with forward slashes, also on Windows. */
export function withForwardSlashes(native: string): string {
  return path.sep === '/' ? native : native.replaceAll(path.sep, '/');
}

export function absolutePath(base: string, ...parts: string[]): string {
  return withForwardSlashes(path.resolve(base, ...parts));
}

/** The way from `base` to `target`; `.` when they are the same. */
export function relativePath(base: string, target: string): string {
  return withForwardSlashes(path.relative(base, target)) || '.';
}

export function parentOf(absolute: string): string {
  return withForwardSlashes(path.dirname(absolute));
}

export function nameOf(absolute: string): string {
  return absolute.slice(absolute.lastIndexOf('/') + 1);
}

/** Whether `target` is `directory` or lies below it. */
export function isWithin(directory: string, target: string): boolean {
  return target === directory || target.startsWith(directory.endsWith('/') ? directory : `${directory}/`);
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
