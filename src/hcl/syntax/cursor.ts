import { limitExceeded, LIMITS, type Diagnostic, type Diagnostics, type Range } from '../../diagnostics/index.js';
import type { Expression } from '../ast.js';
import { syntaxError, type Wording } from './messages.js';
import { Scanner } from './scanner.js';
import type { Input, Token } from './tokens.js';

/** Abandons the top-level item that is being parsed. It never leaves this folder. */
export class ParseFailure extends Error {
  readonly diagnostic: Diagnostic;

  constructor(diagnostic: Diagnostic) {
    super(diagnostic.summary);
    this.diagnostic = diagnostic;
  }
}

/** The parser's view of the tokens. All its offsets are offsets in the file. */
export class Cursor {
  /** Errors that leave the structure clear, such as a bad escape, so that parsing goes on after them. */
  readonly recoverableErrors: Diagnostics = [];
  /** Arguments that are set twice. The first one counts, and the block can still be checked. */
  readonly duplicates: Diagnostics = [];
  /** Where the token that was last taken ends. */
  previousEnd = 0;

  readonly #input: Input;
  readonly #scanner: Scanner;
  #skipsNewlines = false;
  /** For each level of nesting, whether the level around it skips newlines. */
  readonly #levels: boolean[] = [];

  constructor(input: Input, position: number, isTemplate = false) {
    this.#input = input;
    this.#scanner = new Scanner(input, position, isTemplate);
    this.#scanner.advance();
  }

  peek(): Token {
    let { token } = this.#scanner;
    while (token === 'newline' && this.#skipsNewlines) token = this.#scanner.advance();
    return token;
  }

  /** Where the token that `peek` gave starts. */
  get start(): number {
    return this.#scanner.start + this.#input.offset;
  }

  get text(): string {
    const { start, end } = this.#scanner;
    return this.#input.text.slice(start, end);
  }

  get range(): Range {
    const { start, end } = this.#scanner;
    const { file, offset } = this.#input;
    return { file, start: start + offset, end: end + offset };
  }

  /** Moves past the token that `peek` gave. */
  skip(): void {
    const scanner = this.#scanner;
    this.previousEnd = scanner.end + this.#input.offset;
    scanner.advance();
  }

  take(): Range {
    const { range } = this;
    this.skip();
    return range;
  }

  accept(token: Token): boolean {
    if (this.peek() !== token) return false;
    this.skip();
    return true;
  }

  acceptKeyword(keyword: string): boolean {
    return this.peek() === 'name' && this.text === keyword && this.accept('name');
  }

  expect(token: Token, problem: Wording): void {
    if (!this.accept(token)) this.fail(problem);
  }

  expectName(problem: Wording): string {
    if (this.peek() !== 'name') this.fail(problem);
    const { text } = this;
    this.skip();
    return text;
  }

  noteCall(name: string): void {
    this.#input.functionNames?.add(name);
  }

  between(start: number, end: number): Range {
    return { file: this.#input.file, start, end };
  }

  /** From `start` to the end of the token that was last taken. */
  since(start: number): Range {
    return { file: this.#input.file, start, end: this.previousEnd };
  }

  /** Goes one level deeper. Newlines end an item in blocks and objects, and mean nothing in other brackets. */
  enter(newlines: 'skip' | 'keep' | 'same'): void {
    if (this.#levels.length >= LIMITS.nesting.most) throw new ParseFailure(limitExceeded('nesting', this.range));
    this.#levels.push(this.#skipsNewlines);
    if (newlines !== 'same') this.#skipsNewlines = newlines === 'skip';
  }

  leave(): void {
    this.#skipsNewlines = this.#levels.pop() ?? false;
  }

  fail(problem: Wording, subject: Range = this.range): never {
    throw new ParseFailure(syntaxError(problem, subject));
  }
}

/** Passed to the parts of the grammar that hold expressions, so that their files do not import each other. */
export type ReadExpression = (cursor: Cursor) => Expression;
