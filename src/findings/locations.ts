import type { Range, SourceFile } from '../diagnostics/index.js';
import { relativePath, type FileSystem } from '../host/index.js';
import type { Location } from './findings.js';

export function locationOf({ file, start, end }: Range): Location {
  return { path: file.path, start: file.positionAt(start), end: file.positionAt(end) };
}

/** Text that is in no file, such as a `--var` flag, has a label in angle brackets for a path. */
export function isLabel(path: string): boolean {
  return path.startsWith('<');
}

/** A location's path as seen from `directory`. */
export function shownPath(directory: string, path: string): string {
  return isLabel(path) ? path : relativePath(directory, path);
}

/** For a comparison's ranges, which may lie in the base's version of a file. Such a location has the base's lines. */
export function comparedLocator(files: FileSystem): (range: Range) => Location {
  const verdicts = new Map<SourceFile, boolean>();
  const isOfBase = (file: SourceFile): boolean => {
    const content = files.read(file.path);
    return content === 'missing' || (typeof content !== 'string' && Buffer.from(content).toString() !== file.text);
  };
  return (range) => {
    const deleted = verdicts.get(range.file) ?? (range.file.text !== '' && isOfBase(range.file));
    verdicts.set(range.file, deleted);
    return deleted ? { ...locationOf(range), deleted } : locationOf(range);
  };
}
