import { existsSync, readdirSync, readFileSync, realpathSync, statSync, type Stats } from 'node:fs';
import path from 'node:path';

/** A path as the engine writes it: with forward slashes, also on Windows. */
export function withForwardSlashes(native: string): string {
  return path.sep === '/' ? native : native.replaceAll(path.sep, '/');
}

/**
 * Where some steps lead, each from the one before unless it is absolute itself. Paths are compared as text, so this is the
 * one spelling of each: forward slashes, none at the end, and on Windows a capital letter for the drive.
 */
export function absolutePath(...parts: string[]): string {
  return spelt(path.resolve(...parts));
}

function spelt(absolute: string): string {
  return withForwardSlashes(absolute).replace(/^[a-z](?=:)/, (drive) => drive.toUpperCase());
}

/** Whether `target` is `directory` or lies below it, going by names alone. Both are as `absolutePath` gives them. */
export function isWithin(directory: string, target: string): boolean {
  return target === directory || target.startsWith(directory.endsWith('/') ? directory : `${directory}/`);
}

/** Whether `target` exists and, with all links followed, lies in `directory` and not in a `.git` there. */
export function staysWithin(directory: string, target: string): boolean {
  const [top, real] = [realPath(directory), realPath(target)];
  if (top === undefined || real === undefined || !isWithin(top, real)) return false;
  return !leadsIntoGitFolder(real.slice(top.length));
}

/** That folder holds the checkout's credentials. Some file systems ignore case. */
export function leadsIntoGitFolder(steps: string): boolean {
  return /(?:^|\/)\.git(?:\/|$)/i.test(steps);
}

/** The result of a file operation, or undefined when the system refuses it. */
export function attempt<Result>(operation: () => Result): Result | undefined {
  try {
    return operation();
  } catch (failure) {
    if (isSystemError(failure)) return undefined;
    throw failure;
  }
}

export function isSystemError(failure: unknown): failure is NodeJS.ErrnoException {
  return failure instanceof Error && 'code' in failure;
}

/** With all links followed, or undefined when nothing is there. */
export function realPath(target: string): string | undefined {
  // Most paths that are asked for are missing, and an exception costs far more than a look.
  return existsSync(target) ? attempt(() => spelt(realpathSync.native(target))) : undefined;
}

/** Follows links. */
export function statOf(target: string): Stats | undefined {
  return attempt(() => statSync(target, { throwIfNoEntry: false }));
}

/** Sorted, and empty when there is no such folder. */
export function namesIn(directory: string): string[] {
  return attempt(() => readdirSync(directory).sort()) ?? [];
}

export function readText(file: string): string | undefined {
  return attempt(() => new TextDecoder().decode(readFileSync(file)));
}

/** Everything below a folder but the folders themselves, as relative paths. Links are listed, not entered. */
export function* entriesBelow(directory: string, prefix = ''): Generator<{ name: string; isLink: boolean }> {
  for (const entry of readdirSync(`${directory}/${prefix}`, { withFileTypes: true })) {
    if (entry.isDirectory()) yield* entriesBelow(directory, `${prefix}${entry.name}/`);
    else yield { name: prefix + entry.name, isLink: entry.isSymbolicLink() };
  }
}
