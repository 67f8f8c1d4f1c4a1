/** Gives the number that a line has in another version of its file, or undefined if it is not there. */
export type LineMap = (line: number) => number | undefined;

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/gm;

/** Maps lines from the old side of a diff without context (`-U0`) to the new side. */
export function lineMapOf(diff: string): LineMap {
  const hunks = Array.from(diff.matchAll(HUNK_HEADER), ([, start, removed = '1', added = '1']) => ({
    // A hunk that only adds lines names the line before them.
    first: Number(start) + (removed === '0' ? 1 : 0),
    removed: Number(removed),
    added: Number(added),
  }));
  return (line) => {
    let shift = 0;
    for (const { first, removed, added } of hunks) {
      if (line < first) break;
      if (line < first + removed) return undefined;
      shift += added - removed;
    }
    return line + shift;
  };
}
