import { endOfMatch, endOfName, type Input, type Punctuation, type Token } from './tokens.js';

/** What encloses the scanner's position: braces and sequences hold code, and the others hold template text. */
type Context = 'braces' | 'sequence' | 'quotes' | 'whole-template' | { readonly marker: string };

const SPACE = 0x20;
const TAB = 0x09;
const LINE_FEED = 0x0a;
const LOWER_A = 0x61;
const LOWER_Z = 0x7a;
const REPLACEMENT_CHARACTER = '\uFFFD';

const BLANKS = /[ \t]*/y;
// As loose as the reference's: `1.2.3` is one token, and is refused later as a number.
const NUMBER = /\d+(?:\.*(?:\d+|[eE][+-]?\d+)){0,64}/y;
const PLAIN_STRING = /"[^"\\$%\r\n\uFFFD]*"/y;
const QUOTED_RUN = /[^"\\$%\r\n\uFFFD]*/y;
const UNQUOTED_RUN = /[^$%\r\n\uFFFD]*/y;
const LAST_BLANK = /[ \t]\n/y;
const HEREDOC_MARKER = /<<-?([^\s<"-][^\s<"]*)\r?\n/y;
const HEREDOC_ATTEMPT = /<<-?[ \t]*"?[A-Z]/y;

/** Punctuation that is never the start of a longer token. */
const SINGLE_MARKS = new Map<string, Punctuation>(
  (['(', ')', '[', ']', ',', '?', '+', '-', '*', '%'] as const).map((mark) => [mark, mark]),
);

/** The other punctuation, by first character, longest first. */
const PUNCTUATION = new Map<string, readonly Punctuation[]>([
  ['.', ['...', '.']],
  [':', ['::', ':']],
  ['=', ['==', '=>', '=']],
  ['!', ['!=', '!']],
  ['<', ['<=', '<']],
  ['>', ['>=', '>']],
  ['&', ['&&']],
  ['|', ['||']],
]);

/** Cuts the native syntax into tokens, one at a time. The current token is in its fields, so none is allocated. */
export class Scanner {
  token: Token = 'end';
  /** Offsets into the input's text. */
  start: number;
  end: number;

  readonly #text: string;
  readonly #misencoded: boolean;
  #context: Context;
  /** The contexts around the current one. */
  readonly #outer: Context[] = [];
  /** False once no end of a comment is left in the text, so that the search for one is not repeated. */
  #commentsCanEnd = true;

  constructor(input: Input, position: number, isTemplate = false) {
    this.#text = input.text;
    this.#misencoded = input.misencoded;
    this.start = this.end = position;
    this.#context = isTemplate ? 'whole-template' : 'braces';
  }

  advance(): Token {
    const context = this.#context;
    return (this.token =
      context === 'braces' || context === 'sequence' ? this.#scanCode() : this.#scanTemplate(context));
  }

  #take(length: number, token: Token): Token {
    this.end = this.start + length;
    return token;
  }

  #open(context: Context, length: number, token: Token): Token {
    this.#outer.push(this.#context);
    this.#context = context;
    return this.#take(length, token);
  }

  #close(length: number, token: Token): Token {
    this.#context = this.#outer.pop() ?? 'braces';
    return this.#take(length, token);
  }

  #scanCode(): Token {
    const text = this.#text;
    let start = this.end;
    let code = text.charCodeAt(start);
    while (code === SPACE || code === TAB) code = text.charCodeAt(++start);
    this.start = start;
    if (code >= LOWER_A && code <= LOWER_Z) return this.#scanName();
    if (code === LINE_FEED) return this.#take(1, 'newline');
    const character = text.charAt(start);
    const single = SINGLE_MARKS.get(character);
    if (single) return this.#take(1, single);
    switch (character) {
      case '':
        return this.#take(0, 'end');
      case '"':
        this.end = endOfMatch(PLAIN_STRING, text, start);
        return this.end > start ? 'plain-string' : this.#open('quotes', 1, 'open-quote');
      case '{':
        return this.#open('braces', 1, '{');
      case '}':
        return this.#close(1, this.#context === 'sequence' ? 'close-sequence' : '}');
      case '~':
        return text[start + 1] === '}' ? this.#close(2, 'close-sequence') : this.#take(1, 'bad-operator');
      case '\r':
        return text[start + 1] === '\n' ? this.#take(2, 'newline') : this.#take(1, 'bad-character');
      case '#':
        return this.#scanLineComment();
      case '/':
        if (text[start + 1] === '/') return this.#scanLineComment();
        return this.#skipBlockComments() ? this.#scanCode() : this.#take(1, '/');
      case '<':
        return this.#scanHeredocOpener() ?? this.#scanOther(character);
      default:
        return this.#scanOther(character);
    }
  }

  /** Whether there was one to skip. A comment with no end is not one: it scans as `/` and `*`. */
  #skipBlockComments(): boolean {
    const text = this.#text;
    let position = this.start;
    while (this.#commentsCanEnd && text.startsWith('/*', position)) {
      const close = text.indexOf('*/', position + 2);
      if (close < 0) this.#commentsCanEnd = false;
      else position = endOfMatch(BLANKS, text, close + 2);
    }
    this.end = position;
    return position > this.start;
  }

  #scanLineComment(): Token {
    const lineEnd = this.#text.indexOf('\n', this.start);
    if (lineEnd >= 0) return this.#take(lineEnd + 1 - this.start, 'newline');
    this.start = this.#text.length;
    return this.#take(0, 'end');
  }

  #scanName(): Token {
    this.end = endOfName(this.#text, this.start);
    return 'name';
  }

  #scanOther(character: string): Token {
    const text = this.#text;
    const mark = PUNCTUATION.get(character)?.find((each) => text.startsWith(each, this.start));
    if (mark) return this.#take(mark.length, mark);
    if (character >= '0' && character <= '9') {
      this.end = endOfMatch(NUMBER, text, this.start);
      return 'number';
    }
    if (endOfName(this.#text, this.start) > this.start) return this.#scanName();
    if ('&|^'.includes(character)) return this.#take(1, 'bad-operator');
    if (this.#misencoded && character === REPLACEMENT_CHARACTER) return this.#take(1, 'bad-encoding');
    return this.#take(String.fromCodePoint(text.codePointAt(this.start) ?? 0).length, 'bad-character');
  }

  #scanHeredocOpener(): Token | undefined {
    HEREDOC_MARKER.lastIndex = this.start;
    const [opener, marker] = HEREDOC_MARKER.exec(this.#text) ?? [];
    if (opener === undefined || marker === undefined) {
      return endOfMatch(HEREDOC_ATTEMPT, this.#text, this.start) > this.start
        ? this.#take(1, 'bad-heredoc')
        : undefined;
    }
    const markerStart = this.start + opener.indexOf(marker);
    if (endOfName(this.#text, markerStart) !== markerStart + marker.length) return undefined;
    return this.#open({ marker }, opener.length, 'open-heredoc');
  }

  #scanTemplate(context: Context): Token {
    const text = this.#text;
    const start = (this.start = this.end);
    if (start >= text.length) return this.#take(0, 'end');
    const closer = typeof context === 'object' ? this.#scanHeredocCloser(context.marker) : undefined;
    if (closer) return closer;
    this.end = this.#endOfText(context === 'quotes');
    if (this.end > start) return 'text';
    switch (text[start]) {
      case '$':
      case '%':
        return this.#open('sequence', text[start + 2] === '~' ? 3 : 2, text[start] === '$' ? '${' : '%{');
      case '"':
        return this.#close(1, 'close-template');
      case '\\':
        return this.#take(1, 'bad-character');
      case REPLACEMENT_CHARACTER:
        return this.#take(1, 'bad-encoding');
      default:
        // A heredoc's text stops only at a lone carriage return.
        if (context !== 'quotes') return this.#take(1, 'bad-character');
        // Most likely the closing quote was left out, so the next line is code again.
        this.#outer.length = 0;
        return this.#close(text.startsWith('\r\n', start) ? 2 : 1, 'quoted-newline');
    }
  }

  /** The marker closes a heredoc when it is alone on a line that has an ending. */
  #scanHeredocCloser(marker: string): Token | undefined {
    const text = this.#text;
    if (text.charCodeAt(this.start - 1) !== LINE_FEED) return undefined;
    const lineEnd = text.indexOf('\n', this.start);
    if (lineEnd < 0 || text.slice(this.start, lineEnd).trim() !== marker) return undefined;
    return this.#close((text[lineEnd - 1] === '\r' ? lineEnd - 1 : lineEnd) - this.start, 'close-template');
  }

  #endOfText(isQuoted: boolean): number {
    const text = this.#text;
    let position = this.start;
    for (;;) {
      position = endOfMatch(isQuoted ? QUOTED_RUN : UNQUOTED_RUN, text, position);
      if (!isQuoted && text[position] === '\n') return position + 1;
      const length = this.#lengthAsText(position);
      if (length === 0) return position;
      position += length;
      // The reference tools end a token here, which shows in how much white space a `~` strips.
      if (
        !isQuoted &&
        length === 1 &&
        text[position - 1] !== '\r' &&
        endOfMatch(LAST_BLANK, text, position) > position
      ) {
        return position + 1;
      }
    }
  }

  /** How much of what starts with a special character is still text. */
  #lengthAsText(position: number): number {
    const character = this.#text[position];
    const next = this.#text[position + 1];
    if (character === '\\') return next === undefined || next === '\n' || next === '\r' ? 0 : 2;
    if (character === '\r' && this.#context !== 'quotes') {
      return Number(next === '\n' || this.#context === 'whole-template');
    }
    if (character === REPLACEMENT_CHARACTER) return this.#misencoded ? 0 : 1;
    if ((character !== '$' && character !== '%') || next === '{') return 0;
    return next === character && this.#text[position + 2] === '{' ? 3 : 1;
  }
}
