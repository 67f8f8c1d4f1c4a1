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

/** The place of a problem with a file or folder as a whole. */
export function startOf(path: string): Range {
  return { file: new SourceFile(path, ''), start: 0, end: 0 };
}

/** An offset whose column and byte are known, so that later positions can be counted from it. */
interface Checkpoint extends Omit<Position, 'line'> {
  readonly offset: number;
}

const START: Checkpoint = { offset: 0, column: 1, byte: 0 };
const BYTE_ORDER_MARK = '\uFEFF';
const PLAIN_ASCII = /^[\t -~]*$/;
/** Long text is segmented in chunks, since `Intl.Segmenter` takes quadratic time. */
const CHUNK_LENGTH = 512;
let segmenter: Intl.Segmenter | undefined;

/** The characters of `text` as a reader sees them: an emoji or a letter with its accents is one. */
export function graphemes(text: string): string[] {
  if (PLAIN_ASCII.test(text)) return text.split('');
  const all: string[] = [];
  for (let offset = 0; offset < text.length;) {
    for (const grapheme of graphemesOfChunk(text, offset)) {
      all.push(grapheme);
      offset += grapheme.length;
    }
  }
  return all;
}

/** Leaves the last two graphemes for the next chunk: a cut inside a surrogate pair can spoil both. */
function graphemesOfChunk(text: string, offset: number): string[] {
  const chunk = text.slice(offset, offset + CHUNK_LENGTH);
  const found = PLAIN_ASCII.test(chunk) ? chunk.split('') : segmentsOf(chunk);
  return offset + CHUNK_LENGTH < text.length ? found.slice(0, Math.max(1, found.length - 2)) : found;
}

function segmentsOf(text: string): string[] {
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** The index of the last item that starts at or before `offset`, or else 0. */
function lastIndexAtOrBefore<Item>(offset: number, items: readonly Item[], offsetOf: (item: Item) => number): number {
  let low = 0;
  let high = items.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    const item = items[middle];
    if (item !== undefined && offsetOf(item) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** A file's text. Positions are worked out on demand, since most files never need one. */
export class SourceFile {
  /** Absolute, with forward slashes; or a label in angle brackets for text that is in no file. */
  readonly path: string;
  /** As saved, with any byte order mark and carriage returns, so that edits leave the rest alone. */
  readonly text: string;
  /** git ignores the file, so its text, and every value that is written in it, may show in no report. */
  readonly isPrivate: boolean;
  readonly #checkpoints = [START];
  #lineStarts: number[] | undefined;

  constructor(path: string, text: string, isPrivate = false) {
    this.isPrivate = isPrivate;
    this.path = path;
    this.text = text;
  }

  /** The offset of the first character after any byte order mark. */
  get contentStart(): number {
    return this.text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
  }

  /** The offset at which a line begins. */
  lineStart(line: number): number {
    return this.#starts()[line - 1] ?? this.text.length;
  }

  /** One line, without its line ending. */
  lineText(line: number): string {
    const text = this.text.slice(this.lineStart(line), this.lineStart(line + 1));
    return text.endsWith('\n') ? text.slice(0, text.endsWith('\r\n') ? -2 : -1) : text;
  }

  lineAt(offset: number): number {
    return lastIndexAtOrBefore(offset, this.#starts(), (start) => start) + 1;
  }

  positionAt(offset: number): Position {
    const line = this.lineAt(offset);
    const from = this.#checkpointBefore(offset);
    const lineStart = this.lineStart(line);
    const column = lineStart >= from.offset ? 1 : from.column;
    return {
      line,
      column: column + graphemes(this.text.slice(Math.max(lineStart, from.offset), offset)).length,
      byte: from.byte + Buffer.byteLength(this.text.slice(from.offset, offset)),
    };
  }

  /** Checkpoints keep the cost of a position the same, however long the file and its lines are. */
  #checkpointBefore(offset: number): Checkpoint {
    const checkpoints = this.#checkpoints;
    let last = checkpoints.at(-1) ?? START;
    while (last.offset + CHUNK_LENGTH < Math.min(offset, this.text.length)) {
      checkpoints.push((last = this.#checkpointAfter(last)));
    }
    return checkpoints[lastIndexAtOrBefore(offset, checkpoints, (checkpoint) => checkpoint.offset)] ?? START;
  }

  #checkpointAfter({ offset, column, byte }: Checkpoint): Checkpoint {
    const lineStart = this.lineStart(this.lineAt(offset + CHUNK_LENGTH));
    const passed = lineStart > offset ? undefined : graphemesOfChunk(this.text, offset);
    const next = passed ? offset + passed.join('').length : lineStart;
    return {
      offset: next,
      column: passed ? column + passed.length : 1,
      byte: byte + Buffer.byteLength(this.text.slice(offset, next)),
    };
  }

  #starts(): number[] {
    if (this.#lineStarts) return this.#lineStarts;
    const starts = [this.contentStart];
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

/** The same for all ranges that start in one place. */
export function placeKey({ file, start }: Range): string {
  return `${file.path}:${start}`;
}
