import { entriesOf, type FileSystem } from './file-system.js';
import { absolutePath, withForwardSlashes } from './files.js';

const WILDCARD = /[*?[{]/;

export function isGlob(pattern: string): boolean {
  return WILDCARD.test(pattern);
}

/** A pattern as the absolute path before its first wildcard, and the segments from there on. */
export function splitGlob(directory: string, pattern: string): { base: string; segments: string[] } {
  const segments = withForwardSlashes(pattern).split('/');
  const first = segments.findIndex(isGlob);
  if (first < 0) return { base: absolutePath(directory, pattern), segments: [] };
  return {
    base: absolutePath(directory, [...segments.slice(0, first), '.'].join('/')),
    segments: segments.slice(first).filter((segment) => segment !== ''),
  };
}

/** The paths that exist and match. A wildcard matches no hidden name, and `**` follows no link. */
export async function expandGlob(files: FileSystem, directory: string, pattern: string): Promise<string[]> {
  const literal = absolutePath(directory, pattern);
  if (!isGlob(pattern) || ['file', 'directory'].includes(files.kindOf(literal))) {
    return files.kindOf(literal) === 'missing' ? [] : [literal];
  }
  const { base, segments } = splitGlob(directory, pattern);
  let paths = [base];
  for (const segment of segments) {
    const matches = await matcherOf(segment);
    paths = paths.flatMap((path) => {
      if (segment === '**') return foldersFrom(files, path);
      const names = entriesOf(files, path).map(({ name }) => name);
      return names.filter(matches).map((name) => absolutePath(path, name));
    });
  }
  return [...new Set(paths)];
}

/** A test of absolute paths against a pattern that is relative to `directory`. */
export async function globMatcher(directory: string, pattern: string): Promise<(path: string) => boolean> {
  const { base, segments } = splitGlob(directory, pattern);
  const literal = absolutePath(directory, pattern);
  if (segments.length === 0) return (path) => path === literal;
  const matches = await matcherOf(segments.join('/'));
  const prefix = base.endsWith('/') ? base : `${base}/`;
  return (path) => path === literal || (path.startsWith(prefix) && matches(path.slice(prefix.length)));
}

/** A folder and those below it, in order, leaving out hidden ones, links, and whatever `isSkipped` names. */
export function foldersFrom(files: FileSystem, top: string, isSkipped?: (path: string) => boolean): string[] {
  const below = entriesOf(files, top)
    .filter(({ name, kind, isLink }) => kind === 'directory' && !isLink && !name.startsWith('.'))
    .map(({ name }) => absolutePath(top, name))
    .filter((path) => !isSkipped?.(path));
  return [top, ...below.flatMap((path) => foldersFrom(files, path, isSkipped))];
}

async function matcherOf(pattern: string): Promise<(text: string) => boolean> {
  const { default: picomatch } = await import('picomatch');
  const matches = picomatch(pattern);
  return (text) => matches(text);
}
