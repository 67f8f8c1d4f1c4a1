import { textOf, type Edit } from '../../diagnostics/index.js';

const CONTEXT_LINES = 3;
const LINE = /[^\n]*\n|[^\n]+/g;

/** Neighbouring lines that change. `from` counts from 0. */
interface ChangedRun {
  readonly from: number;
  readonly removed: string[];
  readonly added: string[];
}

/**
 * The formatter's edits as a patch. A diff library would search for the changed lines again, in a time that grows with
 * the square of their number.
 */
export function unifiedDiff(name: string, text: string, edits: readonly Edit[]): string {
  const lines = text.match(LINE) ?? [];
  let patch = `--- old/${name}\n+++ new/${name}\n`;
  let growth = 0;
  for (const hunk of hunksOf(changesOf(edits))) {
    const start = Math.max(0, (hunk[0]?.from ?? 0) - CONTEXT_LINES);
    const [newStart, body] = [start + growth, [] as string[]];
    let position = start;
    for (const change of hunk) {
      body.push(
        marked(' ', lines.slice(position, change.from)),
        marked('-', change.removed),
        marked('+', change.added),
      );
      position = endOf(change);
      growth += change.added.length - change.removed.length;
    }
    const end = Math.min(lines.length, position + CONTEXT_LINES);
    patch += `@@ -${span(start, end)} +${span(newStart, end + growth)} @@\n`;
    patch += body.join('') + marked(' ', lines.slice(position, end));
  }
  return patch;
}

function changesOf(edits: readonly Edit[]): ChangedRun[] {
  const changes: ChangedRun[] = [];
  for (const { range, text } of edits) {
    const from = range.file.positionAt(range.start).line - 1;
    const previous = changes.at(-1);
    const change = previous && endOf(previous) === from ? previous : { from, removed: [], added: [] };
    if (change !== previous) changes.push(change);
    for (const line of textOf(range).match(LINE) ?? []) change.removed.push(line);
    for (const line of text.match(LINE) ?? []) change.added.push(line);
  }
  return changes;
}

function hunksOf(changes: readonly ChangedRun[]): ChangedRun[][] {
  const hunks: ChangedRun[][] = [];
  changes.forEach((change, at) => {
    const previous = changes[at - 1];
    if (!previous || change.from - endOf(previous) > 2 * CONTEXT_LINES) hunks.push([]);
    hunks.at(-1)?.push(change);
  });
  return hunks;
}

function endOf({ from, removed }: ChangedRun): number {
  return from + removed.length;
}

function span(start: number, end: number): string {
  return end - start === 1 ? `${end}` : `${start + 1},${end - start}`;
}

function marked(mark: string, lines: readonly string[]): string {
  return lines.map((line) => mark + line + (line.endsWith('\n') ? '' : '\n\\ No newline at end of file\n')).join('');
}
