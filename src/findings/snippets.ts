import { shortened, textOf, type Diagnostic, type Range } from '../diagnostics/index.js';
import { outlineOf } from '../hcl/index.js';
import type { Snippet } from './findings.js';
import type { Censor } from './redaction/censor.js';

/** A generated file may be one line of megabytes, so a snippet keeps only this much on each side and of the place. */
const MOST_BESIDE = 500;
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

export function snippetOf({ subject, values = [] }: Diagnostic, censor: Censor): Snippet {
  const lines = shownAround(subject);
  const within = (offset: number): number => Math.min(Math.max(offset, lines.start), lines.end);
  const { text, offsets } = censor.excerpt(lines, [within(subject.start), within(subject.end)]);
  const [highlightStart = 0, highlightEnd = 0] = offsets;
  return {
    context: headerAround(subject),
    code: text,
    startLine: subject.file.lineAt(subject.start),
    highlightStart,
    highlightEnd,
    values: values.map(({ traversal, statement }) => ({
      traversal: shortened(censor.message(traversal), MOST_BESIDE),
      statement: censor.message(statement),
    })),
  };
}

function headerAround({ file, start }: Range): string | undefined {
  const block = outlineOf(file).find(({ range }) => range.start <= start && start < range.end);
  return block && shortened(textOf(block.header), MOST_BESIDE);
}
