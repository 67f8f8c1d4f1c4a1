import { limitExceeded, LIMITS, type Diagnostics, type Range, type SourceFile } from '../../diagnostics/index.js';
import { num, numberValue } from '../../values/index.js';
import type { Expression, ObjectItem } from '../ast.js';
import type { Body } from '../body/index.js';
import { ParseFailure } from './cursor.js';
import { JsonScanner } from './json-scanner.js';
import { KEYWORD_VALUES } from './literals.js';
import { JSON_PROBLEMS, reportedAfterCause, syntaxError, type Wording } from './messages.js';

const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
/** The valid start of an invalid string, up to 10,000 characters. */
const VALID_STRING_START = /^"(?:[ !#-[\]-\uFFFF]|\\["\\/bfnrt]|\\u[\da-fA-F]{4}){0,10000}(?:\\(?:u[\da-fA-F]{0,3})?)?/;

/**
 * Parses a file in the JSON syntax. Gives nothing when an error makes its structure unclear.
 * `JSON.parse` would lose the source ranges, repeated keys and the digits of long numbers.
 */
export function parseJsonFile(file: SourceFile, start: number, diagnostics: Diagnostics): Body | undefined {
  const found = start > 0 ? [syntaxError(JSON_PROBLEMS.byteOrderMark, { file, start, end: start })] : [];
  try {
    const value = new JsonParser(file, start, found).readRoot();
    return { kind: 'json', value, range: value.range, faults: found.map(({ subject }) => subject) };
  } catch (thrown) {
    if (!(thrown instanceof ParseFailure)) throw thrown;
    found.push(thrown.diagnostic);
    return undefined;
  } finally {
    for (const diagnostic of found) diagnostics.push(diagnostic);
  }
}

class JsonParser {
  readonly #scanner: JsonScanner;
  readonly #diagnostics: Diagnostics;

  constructor(file: SourceFile, start: number, diagnostics: Diagnostics) {
    this.#scanner = new JsonScanner(file, start);
    this.#diagnostics = diagnostics;
  }

  readRoot(): Expression {
    const root = this.#readValue(0);
    if (this.#scanner.token !== 'end' && root.kind !== 'invalid') this.#fail(JSON_PROBLEMS.dataAfterRoot);
    if (root.kind !== 'object' && root.kind !== 'tuple') {
      this.#fail(JSON_PROBLEMS.rootNotObject, { ...root.range, end: root.range.start + 1 });
    }
    return root;
  }

  #fail(problem: Wording, subject: Range = this.#scanner.range): never {
    throw new ParseFailure(syntaxError(problem, subject));
  }

  #invalid(problem: Wording, range: Range, subject = range): Expression {
    this.#diagnostics.push(syntaxError(problem, subject));
    return { kind: 'invalid', range };
  }

  #readValue(depth: number): Expression {
    if (depth >= LIMITS.nesting.most) throw new ParseFailure(limitExceeded('nesting', this.#scanner.range));
    switch (this.#scanner.token) {
      case 'string':
        return this.#readString();
      case '{':
        return this.#readObject(depth + 1);
      case '[':
        return this.#readArray(depth + 1);
      case 'number':
        return this.#readNumber();
      case 'word':
        return this.#readKeyword();
      case '}':
        return this.#fail(JSON_PROBLEMS.noValue);
      case ']':
        return this.#fail(JSON_PROBLEMS.noElement);
      case 'end':
        return this.#fail(JSON_PROBLEMS.endsEarly);
      default:
        return this.#fail(JSON_PROBLEMS.notAValue);
    }
  }

  #readKeyword(): Expression {
    const value = KEYWORD_VALUES.get(this.#scanner.text);
    const range = this.#scanner.take();
    return value ? { kind: 'literal', value, range } : this.#invalid(JSON_PROBLEMS.badKeyword, range);
  }

  #readNumber(): Expression {
    const { text } = this.#scanner;
    const parsed = NUMBER.test(text) ? num.parse(text) : undefined;
    const range = this.#scanner.take();
    return parsed === undefined
      ? this.#invalid(JSON_PROBLEMS.badNumber, range)
      : { kind: 'literal', value: numberValue(parsed), range };
  }

  #readString(): Expression {
    const { text } = this.#scanner;
    const range = this.#scanner.take();
    try {
      return { kind: 'json-string', text: String(JSON.parse(text)), range };
    } catch {
      // The reference tools point just past the first invalid character.
      const start = Math.min(range.start + (VALID_STRING_START.exec(text)?.[0].length ?? 0) + 1, range.end);
      return this.#fail(JSON_PROBLEMS.badString, {
        file: range.file,
        start,
        end: Math.min(start + 1, range.file.text.length),
      });
    }
  }

  #readObject(depth: number): Expression {
    const scanner = this.#scanner;
    const open = scanner.take();
    const items: ObjectItem[] = [];
    while (!scanner.accept('}')) {
      const key = this.#readValue(depth);
      if (key.kind !== 'json-string') this.#fail(JSON_PROBLEMS.badPropertyName, key.range);
      if (!scanner.accept(':')) {
        const problem =
          scanner.token === '}' || scanner.token === ',' ? JSON_PROBLEMS.noPropertyValue : JSON_PROBLEMS.noColon;
        const subject = scanner.range;
        scanner.skipPast('{', '}');
        return this.#invalid(problem, scanner.since(open), subject);
      }
      items.push({ key, value: this.#readValue(depth) });
      if (scanner.accept(']')) this.#fail(JSON_PROBLEMS.bracketClosesObject);
      if (!this.#readSeparator(open, '}')) return this.#abandon(JSON_PROBLEMS.noComma, open, '}');
    }
    return { kind: 'object', items, fromJson: true, range: scanner.since(open) };
  }

  #readArray(depth: number): Expression {
    const scanner = this.#scanner;
    const open = scanner.take();
    const items: Expression[] = [];
    while (!scanner.accept(']')) {
      items.push(this.#readValue(depth));
      if (this.#readSeparator(open, ']')) continue;
      if (scanner.token === '}') return this.#abandon(JSON_PROBLEMS.braceClosesArray, open, ']');
      return this.#abandon(scanner.token === ':' ? JSON_PROBLEMS.colonInArray : JSON_PROBLEMS.noComma, open, ']');
    }
    return { kind: 'tuple', items, range: scanner.since(open) };
  }

  /** Takes the comma after an item. False when neither that nor the closer comes next. */
  #readSeparator(open: Range, closer: '}' | ']'): boolean {
    const scanner = this.#scanner;
    if (scanner.token === 'end') this.#fail(JSON_PROBLEMS.unclosed, open);
    const comma = scanner.range;
    if (!scanner.accept(',')) return scanner.token === closer;
    if (scanner.token === closer) {
      this.#diagnostics.push(
        syntaxError(closer === '}' ? JSON_PROBLEMS.lastCommaInObject : JSON_PROBLEMS.lastCommaInArray, comma),
      );
    }
    return true;
  }

  /** Skips the rest of an object or array. The reference tools report what went wrong in it only further on. */
  #abandon(problem: Wording, open: Range, closer: '}' | ']'): Expression {
    const scanner = this.#scanner;
    const cause = scanner.range;
    const opener = closer === '}' ? '{' : '[';
    const diagnostic = reportedAfterCause(
      problem,
      new JsonScanner(cause.file, cause.start).placeAfterGroup(opener, closer),
      cause,
    );
    if (!scanner.skipPast(opener, closer)) throw new ParseFailure(diagnostic);
    this.#diagnostics.push(diagnostic);
    return { kind: 'invalid', range: scanner.since(open) };
  }
}
