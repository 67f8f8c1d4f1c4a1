import { isLabel, shownPath, type Location } from '../findings/index.js';

/** The path by which GitHub knows a file, or undefined when the repository does not hold it. */
export function repositoryPath(repositoryDirectory: string, path: string): string | undefined {
  const inside = shownPath(repositoryDirectory, path);
  return isLabel(inside) || /^(\.\.?(\/|$)|[A-Za-z]:\/)/.test(inside) ? undefined : inside;
}

/** `network/main.tf:12`. */
export function fileAndLine(directory: string, location: Location): string {
  return `${shownPath(directory, location.path)}:${location.start.line}`;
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
