/** Gives the number that a line has in another version of its file, or undefined if it is not there. */
export type LineMap = (line: number) => number | undefined;

const HUNK_HEADER = /\n@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/g;
/** git puts a tab after a name with a space, and quotes one with a control character, a quote or a backslash. */
const OLD_NAME = /\n--- (?:"([^\n]*)"|([^\t\n]*))/;
const ESCAPES: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Maps each file's lines from the old side of a diff to the new side. It has no context and no prefixes on its names. */
export function lineMapsOf(diff: string): [name: string, map: LineMap][] {
  return diff.split('\ndiff --git ').flatMap((part) => {
    const [, quoted, plain] = OLD_NAME.exec(part) ?? [];
    const name = quoted === undefined ? plain : unquoted(quoted);
    return name === undefined ? [] : [[name, lineMapOf(part)]];
  });
}

function unquoted(name: string): string {
  return name.replace(/\\(\d{3}|.)/g, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
  );
}

function lineMapOf(diff: string): LineMap {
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
