import type { Range } from '../../diagnostics/index.js';
import { boolValue, nullValue, num, numberValue, stringValue, type Value } from '../../values/index.js';
import type { Expression, Literal } from '../ast.js';
import type { Cursor } from './cursor.js';
import { badEscape, PROBLEMS, syntaxError } from './messages.js';

export const KEYWORD_VALUES: ReadonlyMap<string, Value> = new Map<string, Value>([
  ['true', boolValue(true)],
  ['false', boolValue(false)],
  ['null', nullValue()],
]);

export function readNumber(cursor: Cursor): Expression {
  const parsed = num.parse(cursor.text);
  const range = cursor.take();
  if (parsed !== undefined) return { kind: 'literal', value: numberValue(parsed), range };
  cursor.recoverableErrors.push(syntaxError(PROBLEMS.badNumber, range));
  return { kind: 'invalid', range };
}

export function textLiteral(text: string, range: Range): Literal {
  return { kind: 'literal', value: stringValue(text), range };
}

export function readPlainString(cursor: Cursor): Expression {
  const text = cursor.text.slice(1, -1);
  const range = cursor.take();
  return { kind: 'template', parts: [textLiteral(text, cursor.between(range.start + 1, range.end - 1))], range };
}

const SEQUENCE_ESCAPE = /\$(\$\{)|%(%\{)/g;
const QUOTED_ESCAPE = /\$\$\{|%%\{|\\(?:u[\da-fA-F]{0,4}|U[\da-fA-F]{0,8}|.)/gsu;

const SIMPLE_ESCAPES = new Map([
  ['$${', '${'],
  ['%%{', '%{'],
  ['\\n', '\n'],
  ['\\r', '\r'],
  ['\\t', '\t'],
  ['\\"', '"'],
  ['\\\\', '\\'],
]);

/** The meaning of the `text` token at the cursor. Backslashes escape only between quotes. */
export function decodeText(cursor: Cursor, isQuoted: boolean): string {
  const { text, start } = cursor;
  if (!isQuoted) return text.includes('{') ? text.replace(SEQUENCE_ESCAPE, '$1$2') : text;
  if (!text.includes('\\') && !text.includes('{')) return text;
  return text.replace(QUOTED_ESCAPE, (escape: string, at: number) => {
    const decoded = SIMPLE_ESCAPES.get(escape) ?? decodeCodePoint(escape);
    if (decoded === undefined) {
      cursor.recoverableErrors.push(badEscape(cursor.between(start + at, start + at + escape.length)));
    }
    return decoded ?? escape;
  });
}

function decodeCodePoint(escape: string): string | undefined {
  if (!/^\\(u.{4}|U.{8})$/.test(escape)) return undefined;
  const code = Number.parseInt(escape.slice(2), 16);
  const isSurrogate = code >= 0xd800 && code <= 0xdfff;
  return isSurrogate || code > 0x10ffff ? undefined : String.fromCodePoint(code);
}
