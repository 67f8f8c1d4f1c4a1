import { contains, LIMITS, SourceFile, type Range } from '../../../diagnostics/index.js';
import { HoleWriter } from '../../../functions/index.js';
import type { Expression } from '../../../hcl/index.js';
import { absolutePath, parentOf } from '../../../host/index.js';
import { convert, holdsPrivate, types, type Value } from '../../../values/index.js';
import type { Field } from '../language/field.js';
import { partOf } from '../language/members.js';
import type { UnitReading } from '../language/reading.js';

/** Stands in generated text for a value that we do not know. It is as valid in a string as it is as an expression. */
export const HOLE = 'tfwalk_unknown';

/** A stretch of generated text, and what it was made from. */
interface Piece {
  readonly start: number;
  readonly text: string;
  readonly origin: Range;
  /** It has the lines of its origin, less their indentation and escapes. */
  readonly isVerbatim: boolean;
  /** What it was written from, if it is no literal text. */
  readonly value?: Value | undefined;
}

const WRITER = new HoleWriter(() => HOLE);

/** The text that a `generate` block writes, as far as it is known, with the way back to where each part is written. */
export class GeneratedText {
  text = '';
  /** What an unknown condition may or may not add. */
  readonly omitted: Range[] = [];
  readonly #pieces: Piece[] = [];
  readonly #reading: UnitReading;
  readonly #whole: Range;

  constructor(contents: Field, reading: UnitReading) {
    this.#reading = reading;
    this.#whole = contents.expression.range;
    this.#addField(contents);
  }

  /** Where the text between two offsets is written. */
  originOf(start: number, end: number): { range: Range; isVerbatim: boolean } {
    const first = this.#pieces.findLast((piece) => piece.start <= start);
    if (!first?.isVerbatim) return { range: first?.origin ?? this.#whole, isVerbatim: false };
    const last = this.#pieces.findLast((piece) => piece.start < end) ?? first;
    const from = offsetIn(first, start);
    const to = last.isVerbatim ? offsetIn(last, end) : last.origin.end;
    const isOneStretch = last.origin.file === first.origin.file && to >= from;
    return { range: { file: first.origin.file, start: from, end: isOneStretch ? to : from }, isVerbatim: true };
  }

  /** The values that leave the holes between two offsets. */
  holesIn(start: number, end: number): Value[] {
    const isWithin = (piece: Piece): boolean => piece.start < end && piece.start + piece.text.length > start;
    return this.#pieces.flatMap((piece) => (isWithin(piece) && piece.text.includes(HOLE) ? (piece.value ?? []) : []));
  }

  #addField(given: Field): void {
    const written = this.#reading.writtenIn.get(given.value);
    // A part may give the very value of its whole, which would lead back there.
    const field = written && !contains(written.expression.range, given.expression.range) ? written : given;
    const { expression, value } = field;
    if (this.text.length > LIMITS.fileSize.most) return;
    if (expression.kind === 'template') {
      for (const part of expression.parts) this.#addPart(field, part);
    } else if (expression.kind === 'parentheses' || expression.kind === 'lone-interpolation') {
      this.#addPart(field, expression.inner);
    } else if (expression.kind === 'conditional') {
      const condition = convert(partOf(field, expression.condition, this.#reading).value, types.bool);
      if (condition.kind === 'bool') this.#addPart(field, condition.value ? expression.whenTrue : expression.whenFalse);
      else if (isDirective(expression)) this.omitted.push(expression.range);
      else this.#add(HOLE, expression.range, false, value);
    } else if (expression.kind === 'template-loop' && value.kind === 'unknown') {
      this.omitted.push(expression.range);
    } else {
      const file = this.#fileRead(field);
      if (file) this.#add(file.text, { file, start: 0, end: file.text.length }, true);
      else this.#add(textWithHoles(value), expression.range, false, value);
    }
  }

  #addPart(whole: Field, part: Expression): void {
    if (part.kind === 'literal' && part.value.kind === 'string') this.#add(part.value.value, part.range, true);
    else this.#addField(partOf(whole, part, this.#reading));
  }

  /** The file whose whole text a call of `file` gives. */
  #fileRead(field: Field): SourceFile | undefined {
    const { expression, value } = field;
    const [argument] = expression.kind === 'call' && expression.name === 'file' ? expression.args : [];
    const path = argument && partOf(field, argument, this.#reading).value;
    if (path?.kind !== 'string' || value.kind !== 'string' || holdsPrivate(value)) return undefined;
    const { files } = this.#reading;
    const absolute = absolutePath(parentOf(expression.range.file.path), path.value);
    return files.kindOf(absolute) === 'file'
      ? new SourceFile(files.originOf?.(absolute) ?? absolute, value.value)
      : undefined;
  }

  #add(text: string, origin: Range, isVerbatim: boolean, value?: Value): void {
    if (text !== '') this.#pieces.push({ start: this.text.length, text, origin, isVerbatim, value });
    this.text += text;
  }
}

function isDirective({ range: { file, start } }: Expression): boolean {
  return file.text.startsWith('%{', start);
}

/** A private value is left out like an unknown one, since the module's files may be shown. */
function textWithHoles(value: Value): string {
  return (holdsPrivate(value) ? undefined : WRITER.textOf(value)) ?? HOLE;
}

/** Lines are matched by their number, and columns from the line's end, since a heredoc loses its indentation. */
function offsetIn({ start, text, origin }: Piece, offset: number): number {
  const { file } = origin;
  const at = Math.min(offset - start, text.length);
  const lineEnd = text.indexOf('\n', at);
  const line = file.lineAt(origin.start) + text.slice(0, at).split('\n').length - 1;
  const originEnd = lineEnd < 0 ? origin.end : Math.min(file.lineStart(line + 1) - 1, origin.end);
  const fromEnd = (lineEnd < 0 ? text.length : lineEnd) - at;
  return Math.min(Math.max(originEnd - fromEnd, file.lineStart(line), origin.start), origin.end);
}
