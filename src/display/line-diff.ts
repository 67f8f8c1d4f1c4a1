import { structuredPatch } from 'diff';
import { shortened } from '../diagnostics/index.js';

const MOST_LINES = 40;
const LONGEST_LINE = 200;
/** The search grows with the square of this. Texts that differ more are too far apart for a diff to help. */
const MOST_EDITS = 2000;

/** The lines that differ, each after `-` or `+`, with one line around them and `…` for what is left out. */
export function lineDiff(before: string, after: string): string[] | undefined {
  const patch = structuredPatch('', '', `${before.trimEnd()}\n`, `${after.trimEnd()}\n`, '', '', {
    context: 1,
    maxEditLength: MOST_EDITS,
  });
  const lines = patch?.hunks.flatMap((hunk, at) => [
    ...(at > 0 ? ['…'] : []),
    ...hunk.lines.map((line) => shortened(line, LONGEST_LINE)),
  ]);
  if (!lines?.length) return undefined;
  return lines.length > MOST_LINES
    ? [...lines.slice(0, MOST_LINES), `… and ${lines.length - MOST_LINES} more lines`]
    : lines;
}
