import type { SourceFile } from '../../diagnostics/index.js';
import { Scanner } from '../syntax/scanner.js';
import { inputOf, type Token } from '../syntax/tokens.js';

/** A token with its text. Unlike the parser, the formatter sees comments. */
export interface Lexeme {
  readonly kind: Token | 'comment';
  readonly text: string;
  /** Where it ends in the file. One that a rewrite has made has the end of what it replaces. */
  readonly end: number;
  /** It is part of a value that loses its quotes. The lines of such a value must be changed together. */
  readonly isUnwrapped?: boolean;
}

const NESTING = new Map<Lexeme['kind'], number>([
  ...(['(', '[', '{', '${', '%{'] as const).map((kind) => [kind, 1] as const),
  ...([')', ']', '}', 'close-sequence'] as const).map((kind) => [kind, -1] as const),
]);
/** The scanner passes over these. A line comment is among them only when it ends the file. */
const SKIPPED_COMMENT = /\/\*[^]*?\*\/|(?:#|\/\/)[^]*/g;

/** 1 for an opening bracket of any kind, -1 for a closing one, else 0. */
export function nestingOf({ kind }: Lexeme): number {
  return NESTING.get(kind) ?? 0;
}

/** A line comment holds its line's ending. The lines of a heredoc's text do not count as lines. */
export function endsLine({ kind, text }: Lexeme): boolean {
  return kind === 'newline' || (kind === 'comment' && text.endsWith('\n'));
}

/** Every token and comment of a file, which must have no syntax error. */
export function lexemesOf(file: SourceFile): Lexeme[] {
  const { text } = file;
  const scanner = new Scanner(inputOf(file), file.contentStart);
  const lexemes: Lexeme[] = [];
  for (;;) {
    const previousEnd = scanner.end;
    const token = scanner.advance();
    const { start, end } = scanner;
    const skipped = text.slice(previousEnd, start);
    for (const { 0: comment, index } of skipped.trim() === '' ? [] : skipped.matchAll(SKIPPED_COMMENT)) {
      lexemes.push({ kind: 'comment', text: comment, end: previousEnd + index + comment.length });
    }
    if (token === 'end') return lexemes;
    const written = text.slice(start, end);
    lexemes.push({ kind: token === 'newline' && written.trim() !== '' ? 'comment' : token, text: written, end });
  }
}
