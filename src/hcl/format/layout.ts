import { graphemes } from '../../diagnostics/index.js';
import { endsLine, nestingOf, type Lexeme } from './lexemes.js';
import { spaced } from './spacing.js';

const INDENT = '  ';

export interface Line {
  /** With its ending. It may hold a heredoc or a comment of several lines. */
  readonly text: string;
  /** Where it ended in the file. */
  readonly end: number;
  /** Its edit is only valid together with that of the next line. */
  readonly isTiedToNext?: boolean;
}

/** A line as it is being written, with the parts that wait to be aligned with those of its neighbours. */
interface Draft extends Line {
  text: string;
  /** From the `=` on, when the value ends on this line. */
  readonly value: string | undefined;
  /** What follows other tokens at the end of the line. */
  readonly comment: string | undefined;
}

/** Indents, spaces and aligns. Line breaks stay where they are. */
export function layOut(lexemes: readonly Lexeme[]): Line[] {
  const indentation = new Indentation();
  const drafts = linesOf(lexemes).map((line) => draftOf(line, indentation));
  appendAligned(drafts, 'value');
  appendAligned(drafts, 'comment');
  return drafts;
}

function linesOf(lexemes: readonly Lexeme[]): Lexeme[][] {
  const lines: Lexeme[][] = [];
  let start = 0;
  lexemes.forEach((lexeme, at) => {
    if (endsLine(lexeme) || at === lexemes.length - 1) lines.push(lexemes.slice(start, (start = at + 1)));
  });
  return lines;
}

function draftOf(line: readonly Lexeme[], indentation: Indentation): Draft {
  const last = line.at(-1);
  const comment = line.length > 1 && last?.kind === 'comment' ? last.text : undefined;
  const code = comment === undefined ? line : line.slice(0, -1);
  const equals = code.findIndex(({ kind }, at) => kind === '=' && at > 0);
  const isAligned = equals > 0 && nestingOfAll(code.slice(equals)) === 0;
  const lead = isAligned ? code.slice(0, equals) : code;
  // Brackets that open within a heredoc do not indent, though they count when they close on a later line.
  const heredoc = lead.findIndex(({ kind }) => kind === 'open-heredoc');
  const indent = indentation.of(nestingOfAll(heredoc < 0 ? lead : lead.slice(0, heredoc)));
  const text = (lead[0]?.kind === 'newline' ? '' : indent) + spaced(lead);
  const value = isAligned ? spaced(code.slice(equals)) : undefined;
  return { text, end: last?.end ?? 0, isTiedToNext: last?.isUnwrapped, value, comment };
}

function nestingOfAll(lexemes: readonly Lexeme[]): number {
  return lexemes.reduce((sum, lexeme) => sum + nestingOf(lexeme), 0);
}

/** A line that opens brackets indents those after it by one step, however many it opens. */
class Indentation {
  /** For each step, how many of its brackets are still open. */
  readonly #steps: number[] = [];

  /** The indentation of the next line, which opens `opened` more brackets than it closes. */
  of(opened: number): string {
    for (let closed = -opened; closed > 0 && this.#steps.length > 0; closed--) {
      const stillOpen = (this.#steps.pop() ?? 0) - 1;
      if (stillOpen > 0) this.#steps.push(stillOpen);
    }
    const indent = INDENT.repeat(this.#steps.length);
    if (opened > 0) this.#steps.push(opened);
    return indent;
  }
}

/** Appends each line's value or comment, lined up with those of the adjacent lines that have one. */
function appendAligned(drafts: readonly Draft[], part: 'value' | 'comment'): void {
  const runs: Draft[][] = [];
  drafts.forEach((draft, at) => {
    if (draft[part] === undefined) return;
    if (drafts[at - 1]?.[part] === undefined) runs.push([]);
    runs.at(-1)?.push(draft);
  });
  for (const run of runs) {
    const widths = run.map(({ text }) => graphemes(text).length);
    const column = widths.reduce((widest, width) => Math.max(widest, width)) + 1;
    run.forEach((draft, at) => (draft.text += ' '.repeat(column - (widths[at] ?? 0)) + (draft[part] ?? '')));
  }
}
