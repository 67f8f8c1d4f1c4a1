import type { Range, SourceFile } from '../../diagnostics/index.js';
import { endOfMatch } from './tokens.js';

type JsonToken = '{' | '}' | '[' | ']' | ',' | ':' | 'string' | 'number' | 'word' | 'other' | 'end';

const BLANKS = /[ \t\r\n]*/y;
const STRING_RUN = /[ !#-[\]-\uFFFF]*/y;
// Looser than JSON, so that `01` and `True` are each one token and get a message of their own.
const NUMBER = /[-+.\d][-+.\deE]*/y;
const WORD = /[A-Za-z][A-Za-z_]*/y;

export class JsonScanner {
  token: JsonToken = 'end';

  readonly #file: SourceFile;
  #start: number;
  #end: number;
  #previousEnd = 0;

  constructor(file: SourceFile, start: number) {
    this.#file = file;
    this.#start = this.#end = start;
    this.#advance();
  }

  get range(): Range {
    return { file: this.#file, start: this.#start, end: this.#end };
  }

  get text(): string {
    return this.#file.text.slice(this.#start, this.#end);
  }

  take(): Range {
    const { range } = this;
    this.#advance();
    return range;
  }

  accept(token: JsonToken): boolean {
    if (this.token !== token) return false;
    this.#advance();
    return true;
  }

  /** From the start of `first` to the end of the token that was last taken. */
  since(first: Range): Range {
    return { file: this.#file, start: first.start, end: this.#previousEnd };
  }

  /** Moves past the closer of the object or array that is open. False when there is none. */
  skipPast(opener: JsonToken, closer: JsonToken): boolean {
    let depth = 1;
    while (depth > 0 && this.token !== 'end') {
      if (this.token === opener) depth++;
      if (this.token === closer) depth--;
      this.#advance();
    }
    return depth === 0;
  }

  /** The place after the next whole group or unpaired closer, unless a character that is not JSON comes first. */
  placeAfterGroup(opener: JsonToken, closer: JsonToken): Range {
    let depth = 0;
    while (this.token !== 'end') {
      if (this.token === 'other' && this.text !== '=') return { ...this.range, start: this.#end };
      if (this.token === opener) depth++;
      if (this.token === closer && --depth <= 0) break;
      this.#advance();
    }
    this.#advance();
    return this.range;
  }

  #advance(): void {
    this.#previousEnd = this.#end;
    this.#start = endOfMatch(BLANKS, this.#file.text, this.#end);
    this.token = this.#scan(this.#file.text, this.#start);
  }

  #scan(text: string, start: number): JsonToken {
    const character = text[start];
    this.#end = Math.min(start + 1, text.length);
    switch (character) {
      case undefined:
        return 'end';
      case '{':
      case '}':
      case '[':
      case ']':
      case ',':
      case ':':
        return character;
      case '"':
        this.#end = endOfString(text, start);
        return 'string';
      default:
        if (this.#extendOver(NUMBER)) return 'number';
        return this.#extendOver(WORD) ? 'word' : 'other';
    }
  }

  #extendOver(pattern: RegExp): boolean {
    const end = endOfMatch(pattern, this.#file.text, this.#start);
    this.#end = Math.max(this.#end, end);
    return end > this.#start;
  }
}

/** A string runs to its closing quote, or stops short at a control character. */
function endOfString(text: string, start: number): number {
  let position = endOfMatch(STRING_RUN, text, start + 1);
  while (text[position] === '\\') position = endOfMatch(STRING_RUN, text, Math.min(position + 2, text.length));
  return text[position] === '"' ? position + 1 : position;
}
