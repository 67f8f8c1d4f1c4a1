import type { Edit, SourceFile } from '../../diagnostics/index.js';
import { parseFile, type ParsedFile } from '../syntax/index.js';
import { layOut, type Line } from './layout.js';
import { lexemesOf } from './lexemes.js';
import { rewritten, type RewriteOptions } from './rewrites.js';

export interface Formatted {
  readonly text: string;
  /** In order, and none for a formatted file. Each replaces whole lines with their endings, and is valid alone. */
  readonly edits: readonly Edit[];
}

const LINE = /[^\n]*\n|[^\n]+/g;

/** What `terraform fmt` makes of a file in the native syntax. One with a syntax error stays as it is. */
export function formatFile(parsed: ParsedFile): Formatted {
  if (parsed.hasSyntaxErrors) return { text: parsed.file.text, edits: [] };
  const formatted = formatWith(parsed, { unwrapsAcrossLines: true });
  // Without its quotes, a value may end at a line break within it. `terraform fmt` breaks such a file.
  const stillParses =
    formatted.edits.length === 0 || !parseFile(parsed.file.path, Buffer.from(formatted.text), []).hasSyntaxErrors;
  return stillParses ? formatted : formatWith(parsed, { unwrapsAcrossLines: false });
}

function formatWith({ file, body }: ParsedFile, options: RewriteOptions): Formatted {
  const lexemes = lexemesOf(file);
  const lines = layOut(rewritten(lexemes, body, options));
  // Blanks at the very end of a file stay, each byte as a space.
  const blanks = ' '.repeat(Buffer.byteLength(file.text.slice(lexemes.at(-1)?.end ?? 0)));
  const unended = lines.at(-1)?.text.endsWith('\n') === false ? lines.pop()?.text : undefined;
  lines.push({ text: (unended ?? '') + blanks, end: file.text.length });
  return { text: lines.map(({ text }) => text).join(''), edits: editsOf(file, lines) };
}

function editsOf(file: SourceFile, lines: readonly Line[]): Edit[] {
  const edits: Edit[] = [];
  let start = 0;
  const replace = (old: string, text: string): void => {
    if (old !== text) edits.push({ range: { file, start, end: start + old.length }, text });
    start += old.length;
  };
  let tied = '';
  for (const { text, end, isTiedToNext } of lines) {
    if (isTiedToNext) {
      tied += text;
      continue;
    }
    const old = file.text.slice(start, end);
    // A heredoc's own lines are left out of the edit.
    const [oldLines, newLines] = [old.match(LINE) ?? [], text.match(LINE) ?? []];
    if (tied !== '' || oldLines.length !== newLines.length) replace(old, tied + text);
    else for (const [at, line] of oldLines.entries()) replace(line, newLines[at] ?? '');
    tied = '';
  }
  return edits;
}
