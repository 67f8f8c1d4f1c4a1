import { graphemes } from '../diagnostics/index.js';
import type { Finding, Snippet } from '../findings/index.js';
import { graphemeWidth, printable } from './plain-text.js';

const MOST_LINES = 6;
/** A minified JSON file is one long line, so only this much is kept before, of and after the highlight. */
const MOST_CHARACTERS = 120;
const MOST_ADDED_LINES = 200;
const TAB = '    ';

interface ExcerptLine {
  /** Undefined for the line that stands for the lines left out. */
  readonly number: number | undefined;
  readonly text: string;
  /** Spaces and carets that line up under `text`, or nothing. */
  readonly underline: string;
}

/** The source around a finding, safe to print and short enough to read. */
export function excerptOf(snippet: Snippet): ExcerptLine[] {
  if (snippet.code === '') return [];
  const sources = snippet.code.split('\n');
  const lines: ExcerptLine[] = [];
  let offset = 0;
  for (const [index, source] of sources.entries()) {
    const isShown = sources.length <= MOST_LINES || index < MOST_LINES - 2 || index === sources.length - 1;
    if (isShown) {
      const highlight = { start: snippet.highlightStart - offset, end: snippet.highlightEnd - offset };
      lines.push({ number: snippet.startLine + index, ...underlined(source.replace(/\r$/, ''), highlight) });
    } else if (index === MOST_LINES - 2) {
      lines.push({ number: undefined, text: '…', underline: '' });
    }
    offset += source.length + 1;
  }
  return lines;
}

/** The blocks that a fix would add, to be copied where no suggestion can be made. */
export function linesToAdd({ fix }: Finding): string[] {
  const text = fix?.shape === 'new-blocks' ? fix.edits[0]?.text : undefined;
  const lines = text === undefined ? [] : printable(text).trim().split('\n');
  return lines.length > MOST_ADDED_LINES ? [] : lines;
}

function underlined(source: string, highlight: { start: number; end: number }): Omit<ExcerptLine, 'number'> {
  const beginsHere = highlight.start >= 0 && highlight.start <= source.length + 1;
  const start = highlight.start < 0 ? source.length - source.trimStart().length : highlight.start;
  const end = Math.max(start, highlight.end);
  const before = shown(keepEnd(source.slice(0, start)));
  const marked = shown(keepStart(source.slice(start, end)));
  const after = shown(keepStart(source.slice(end)));
  // An empty range, such as the place of a missing token, still gets one caret.
  const carets = Math.max(widthOf(marked), beginsHere ? 1 : 0);
  return {
    text: before + marked + after,
    underline: carets === 0 ? '' : ' '.repeat(widthOf(before)) + '^'.repeat(carets),
  };
}

function shown(source: string): string {
  return printable(source).replaceAll('\t', TAB);
}

function widthOf(text: string): number {
  return graphemes(text).reduce((sum, grapheme) => sum + graphemeWidth(grapheme), 0);
}

function keepStart(text: string): string {
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
}

function keepEnd(text: string): string {
  return text.length > MOST_CHARACTERS ? `…${text.slice(-MOST_CHARACTERS)}` : text;
}
