import type { SourceFile } from '../../diagnostics/index.js';
import type { BinaryOperator } from '../ast.js';

export type Punctuation =
  BinaryOperator | '(' | ')' | '[' | ']' | '{' | '}' | ',' | '.' | '...' | ':' | '::' | '?' | '=' | '=>' | '!';

/** Tokens that no rule of the grammar takes. */
const FAULTY_TOKENS = ['bad-character', 'bad-operator', 'bad-encoding', 'bad-heredoc', 'quoted-newline'] as const;

export type FaultyToken = (typeof FAULTY_TOKENS)[number];

export type Token =
  | Punctuation
  | FaultyToken
  | 'name'
  | 'number'
  /** A whole quoted string with nothing in it to decode, which most strings are. */
  | 'plain-string'
  | 'open-quote'
  | 'open-heredoc'
  | 'close-template'
  /** A run of a template's own characters, within one line. */
  | 'text'
  | '${'
  | '%{'
  | 'close-sequence'
  /** A line ending, or a comment that runs up to one. */
  | 'newline'
  | 'end';

export function isFaultyToken(token: Token): token is FaultyToken {
  return FAULTY_TOKENS.some((faulty) => faulty === token);
}

/** The text to scan: a whole file, or a string from inside a JSON file. */
export interface Input {
  readonly file: SourceFile;
  readonly text: string;
  /** Where `text` begins in the file. */
  readonly offset: number;
  /** The bytes were not UTF-8, so U+FFFD marks the bad ones. */
  readonly misencoded: boolean;
  /** Gathers the name of each function that the text calls. */
  readonly functionNames?: Set<string>;
}

export function inputOf(file: SourceFile): Input {
  return { file, text: file.text, offset: 0, misencoded: false };
}

const ASCII_NAME = /[A-Za-z_][\w-]*/y;
const LAST_ASCII = 0x7f;

/** Compiling the Unicode pattern takes longer than scanning a whole file, so it runs only where it must. */
export function endOfName(text: string, start: number): number {
  const end = endOfMatch(ASCII_NAME, text, start);
  const goesOn = end < text.length && text.charCodeAt(end) > LAST_ASCII;
  return goesOn ? endOfMatch(/[\p{ID_Start}_][\p{ID_Continue}-]*/uy, text, start) : end;
}

export function isIdentifier(name: string): boolean {
  return name !== '' && endOfName(name, 0) === name.length;
}

/** Where a sticky pattern's match at `position` ends, or `position` itself when there is none. */
export function endOfMatch(pattern: RegExp, text: string, position: number): number {
  pattern.lastIndex = position;
  return pattern.test(text) ? pattern.lastIndex : position;
}
