import type { Range } from '../diagnostics/index.js';

/** A generated file may be one line of megabytes, so a snippet keeps only this much on each side of the place. */
export const MOST_BESIDE = 500;
/** And this much of the place itself. */
const MOST_MARKED = 4000;

/** The whole lines that a range touches. */
export function linesAround({ file, start, end }: Range): Range {
  const first = file.lineAt(start);
  const last = file.lineAt(Math.max(start, end - 1));
  return { file, start: file.lineStart(first), end: file.lineStart(last) + file.lineText(last).length };
}

/** As much of those lines as a report shows. */
export function shownAround(range: Range): Range {
  const { file, start, end } = linesAround(range);
  const last = Math.min(range.end, range.start + MOST_MARKED);
  return { file, start: Math.max(start, range.start - MOST_BESIDE), end: Math.min(end, last + MOST_BESIDE) };
}
