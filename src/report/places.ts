import { relative, sep } from 'node:path';
import type { Location } from '../findings/index.js';

/** Text that is in no file, such as a `--var` flag, has a label in angle brackets for a path. */
function isLabel(path: string): boolean {
  return path.startsWith('<');
}

/** `path` as seen from `directory`, with forward slashes. */
export function relativePath(directory: string, path: string): string {
  return isLabel(path) ? path : relative(directory, path).replaceAll(sep, '/') || '.';
}

/** The path by which GitHub knows a file, or undefined when the repository does not hold it. */
export function repositoryPath(repositoryDirectory: string, path: string): string | undefined {
  const inside = relativePath(repositoryDirectory, path);
  return isLabel(inside) || /^(\.\.?(\/|$)|[A-Za-z]:\/)/.test(inside) ? undefined : inside;
}

/** `network/main.tf:12`. */
export function fileAndLine(directory: string, location: Location): string {
  return `${relativePath(directory, location.path)}:${location.start.line}`;
}

/** A range that ends just after a line break does not touch the next line. */
export function lastLine({ start, end }: Location): number {
  return end.column === 1 && end.line > start.line ? end.line - 1 : end.line;
}

/** A path as part of a URL. Parentheses are encoded too, since they would end a Markdown link. */
export function encodePath(path: string): string {
  const encodeSegment = (segment: string): string =>
    encodeURIComponent(segment).replaceAll('(', '%28').replaceAll(')', '%29');
  return path.split('/').map(encodeSegment).join('/');
}
