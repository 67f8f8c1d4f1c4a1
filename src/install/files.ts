import { readdirSync, readFileSync, realpathSync, statSync, type Stats } from 'node:fs';
import path from 'node:path';

/** Resolves the parts as `path.resolve` does, but with forward slashes on Windows too. */
export function enginePath(...parts: string[]): string {
  return path.resolve(...parts).replaceAll(path.sep, '/');
}

/** Whether `target` is `directory` or lies below it, going by their names alone. */
export function liesWithin(directory: string, target: string): boolean {
  const way = path.relative(directory, target);
  return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way);
}

/** Whether `target` exists and, with all links followed, lies in `directory` and not in a `.git` there. */
export function staysWithin(directory: string, target: string): boolean {
  const [top, real] = [realPath(directory), realPath(target)];
  if (top === undefined || real === undefined || !liesWithin(top, real)) return false;
  return !path.relative(top, real).toLowerCase().split(path.sep).includes('.git');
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

export function realPath(target: string): string | undefined {
  return attempt(() => enginePath(realpathSync.native(target)));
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
