/** Line and column count from 1, and a column is one grapheme. `byte` counts UTF-8 bytes from 0. */
export interface Position {
  readonly line: number;
  readonly column: number;
  readonly byte: number;
}

/** A span of `file.text` in UTF-16 offsets. The end is exclusive. */
export interface Range {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
}

const BYTE_ORDER_MARK = '\uFEFF';
const PLAIN_ASCII = /^[\t -~]*$/;
let segmenter: Intl.Segmenter | undefined;

/** The characters of `text` as a reader sees them: an emoji or a letter with its accents is one. */
export function graphemes(text: string): string[] {
  if (PLAIN_ASCII.test(text)) return text.split('');
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** A file's text. Positions are worked out on demand, since most files never need one. */
export class SourceFile {
  /** Absolute, with forward slashes; or a label in angle brackets for text that is in no file. */
  readonly path: string;
  /** As saved, with any byte order mark and carriage returns, so that edits leave the rest alone. */
  readonly text: string;
  #lineStarts: number[] | undefined;

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text;
  }

  get lineCount(): number {
    return this.#starts().length;
  }

  /** The offset at which a line begins. */
  lineStart(line: number): number {
    return this.#starts()[line - 1] ?? this.text.length;
  }

  /** One line, without its line ending. */
  lineText(line: number): string {
    return this.text.slice(this.lineStart(line), this.lineStart(line + 1)).replace(/\r?\n$/, '');
  }

  lineAt(offset: number): number {
    const starts = this.#starts();
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }

  positionAt(offset: number): Position {
    const line = this.lineAt(offset);
    return {
      line,
      column: graphemes(this.text.slice(this.lineStart(line), offset)).length + 1,
      byte: Buffer.byteLength(this.text.slice(0, offset)),
    };
  }

  #starts(): number[] {
    if (this.#lineStarts) return this.#lineStarts;
    const starts = [this.text.startsWith(BYTE_ORDER_MARK) ? 1 : 0];
    for (let at = this.text.indexOf('\n'); at >= 0; at = this.text.indexOf('\n', at + 1)) starts.push(at + 1);
    return (this.#lineStarts = starts);
  }
}

/** From the start of `first` to the end of `last`. */
export function spanning(first: Range, last: Range): Range {
  return { file: first.file, start: first.start, end: last.end };
}

export function textOf(range: Range): string {
  return range.file.text.slice(range.start, range.end);
}

export function contains(outer: Range, inner: Range): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
}

/** A place as a sentence names it: `main.tf:12`. */
export function describePlace(range: Range): string {
  const { path } = range.file;
  return `${path.slice(path.lastIndexOf('/') + 1)}:${range.file.lineAt(range.start)}`;
}
