import {
  defineFunction,
  isContainer,
  isMapping,
  isSequence,
  isWhollyKnown,
  num,
  sortedEntries,
  types,
  unknownValue,
  type Value,
} from '../values/index.js';
import { param } from './arguments.js';
import { TextBuilder } from './text-builder.js';

const INDENT = 2;
const LINE_WIDTH = 80;
const LONGEST_SIMPLE_KEY = 128;
const LINE_BREAK = /[\n\r\x85\u2028\u2029]/;
/** Terraform's emitter counts emoji among the characters that it cannot print. */
const UNPRINTABLE = /[^\n\x20-\x7e\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const SHORT_ESCAPES = new Map(
  Array.from('\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029', (character, index) => [
    character,
    '0abtnvfre"\\NLP'.charAt(index),
  ]),
);

export const yamlencode = defineFunction({
  params: [{ ...param.any('value'), allowNull: true, allowDynamic: true }],
  returns: types.string,
  nullable: true,
  call: (value) => (isWhollyKnown(value) ? new YamlWriter().document(value) : unknownValue(types.string)),
});

/**
 * Lays a value out exactly as Terraform does: block style, with sorted keys and every string quoted.
 * The text must match byte for byte, and the YAML library folds and escapes strings differently.
 */
class YamlWriter {
  readonly #output = new TextBuilder();
  #column = 0;

  document(value: Value): string {
    this.#node(value, 0);
    this.#startLine(0);
    if (!isContainer(value) && value.kind !== 'string') this.#write('...\n');
    return this.#output.text;
  }

  /** Writes from where the line has got to. Any further lines start at `indent`. */
  #node(value: Value, indent: number): void {
    if (isSequence(value)) this.#sequence(value.items, indent);
    else if (isMapping(value)) this.#mapping(sortedEntries(value), indent);
    else if (value.kind === 'string') this.#string(value.value, indent || INDENT);
    else if (value.kind === 'number') this.#write(num.format(value.value));
    else this.#write(value.kind === 'bool' ? String(value.value) : 'null');
  }

  #sequence(items: readonly Value[], indent: number): void {
    if (items.length === 0) this.#write('[]');
    items.forEach((item, index) => {
      if (index > 0) this.#startLine(indent);
      this.#write('- ');
      this.#node(item, indent + INDENT);
    });
  }

  #mapping(entries: readonly [string, Value][], indent: number): void {
    if (entries.length === 0) this.#write('{}');
    entries.forEach(([key, value], index) => {
      if (index > 0) this.#startLine(indent);
      if (LINE_BREAK.test(key) || Buffer.byteLength(key) > LONGEST_SIMPLE_KEY) this.#longEntry(key, value, indent);
      else this.#entry(key, value, indent);
    });
  }

  #entry(key: string, value: Value, indent: number): void {
    this.#write(`"${escaped(key)}":`);
    const isBlock = isContainer(value) && value.size > 0;
    const inner = isBlock && isSequence(value) ? indent : indent + INDENT;
    if (isBlock) this.#startLine(inner);
    else this.#write(' ');
    this.#node(value, inner);
  }

  #longEntry(key: string, value: Value, indent: number): void {
    this.#write('? ');
    this.#string(key, indent + INDENT);
    this.#startLine(indent);
    this.#write(': ');
    this.#node(value, indent + INDENT);
  }

  #string(text: string, indent: number): void {
    const fitsBlock = text.includes('\n') && !UNPRINTABLE.test(text) && !/ ([\n\u2028\u2029]|$)/.test(text);
    if (fitsBlock) this.#literalBlock(text, indent);
    else this.#quoted(text, indent);
  }

  #literalBlock(text: string, indent: number): void {
    const lines = text.split(/(?<=[\n\u2028\u2029])/);
    const last = lines.at(-1) ?? '';
    const chomping = LINE_BREAK.test(last) ? (last.length === 1 ? '+' : '') : '-';
    this.#write(`|${/^[ \n\u2028\u2029]/.test(text) ? INDENT : ''}${chomping}\n`);
    for (const line of lines) this.#write(LINE_BREAK.test(line.charAt(0)) ? line : ' '.repeat(indent) + line);
    if (chomping !== '-') this.#column = 0;
  }

  /** Once past the line width, the next run of spaces inside the text becomes a line break. */
  #quoted(text: string, indent: number): void {
    const pieces = escaped(text).split(/(?<=[^ ]) (?=.)/s);
    this.#write('"');
    pieces.forEach((piece, index) => {
      const folds = index > 0 && this.#column > LINE_WIDTH;
      if (folds) this.#startLine(indent);
      if (index > 0 && !folds) this.#write(' ');
      this.#write(folds && piece.startsWith(' ') ? `\\${piece}` : piece);
    });
    this.#write('"');
  }

  #startLine(indent: number): void {
    this.#output.append((this.#column > 0 ? '\n' : '') + ' '.repeat(indent));
    this.#column = indent;
  }

  #write(text: string): void {
    this.#output.append(text);
    this.#column += text.length;
  }
}

const NEEDS_ESCAPE = new RegExp(`${UNPRINTABLE.source}|${LINE_BREAK.source}|["\\\\]`, 'gu');

function escaped(text: string): string {
  return text.replace(NEEDS_ESCAPE, (character) => `\\${SHORT_ESCAPES.get(character) ?? numericEscape(character)}`);
}

function numericEscape(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  if (hex.length <= 2) return `x${hex.padStart(2, '0')}`;
  return hex.length <= 4 ? `u${hex.padStart(4, '0')}` : `U${hex.padStart(8, '0')}`;
}
