import type { Range } from '../../diagnostics/index.js';
import type { Expression } from '../ast.js';
import { readLoopHead, type LoopHead } from './collections.js';
import { ParseFailure, type Cursor, type ReadExpression } from './cursor.js';
import { decodeText } from './literals.js';
import { extraInDirective, PROBLEMS, unknownDirective } from './messages.js';

export type TemplateForm = 'quoted' | 'heredoc' | 'indented-heredoc' | 'whole-text';

/** A template before its directives are paired up. White space is trimmed at this stage, line by line. */
export type Piece = TextPiece | (Sequence & { readonly range: Range });

interface TextPiece {
  readonly kind: 'text';
  text: string;
  range: Range;
}

type Sequence =
  | { readonly kind: 'interpolation'; readonly expression: Expression }
  | { readonly kind: 'if'; readonly expression: Expression }
  | { readonly kind: 'for'; readonly head: LoopHead }
  | { readonly kind: 'else' | 'endif' | 'endfor' };

/** Reads up to the token that ends the template, and leaves the cursor on it. */
export function readPieces(cursor: Cursor, form: TemplateForm, readExpression: ReadExpression): Piece[] {
  const pieces: Piece[] = [];
  const closer = form === 'whole-text' ? 'end' : 'close-template';
  const firstToken = cursor.range;
  for (let token = cursor.peek(); token !== closer; token = cursor.peek()) {
    if (token === 'text') {
      pieces.push({ kind: 'text', text: decodeText(cursor, form === 'quoted'), range: cursor.take() });
      continue;
    }
    if (token !== '${' && token !== '%{') {
      cursor.fail(form === 'quoted' ? PROBLEMS.unclosedString : PROBLEMS.unclosedHeredoc);
    }
    const previous = pieces.at(-1);
    if (previous?.kind === 'text' && cursor.text.endsWith('~')) previous.text = previous.text.trimEnd();
    const { start } = cursor.take();
    cursor.enter('skip');
    const sequence =
      token === '${'
        ? readInterpolation(cursor, form, firstToken, readExpression)
        : readDirective(cursor, readExpression);
    const strips = cursor.text.startsWith('~');
    cursor.skip();
    cursor.leave();
    pieces.push({ ...sequence, range: cursor.since(start) });
    if (strips && cursor.peek() === 'text') {
      pieces.push({ kind: 'text', text: decodeText(cursor, form === 'quoted').trimStart(), range: cursor.take() });
    }
  }
  if (form === 'indented-heredoc') removeIndentation(pieces);
  return pieces;
}

function readInterpolation(
  cursor: Cursor,
  form: TemplateForm,
  firstToken: Range,
  readExpression: ReadExpression,
): Sequence {
  const expression = readExpression(cursor);
  const next = cursor.peek();
  if (next === 'close-sequence') return { kind: 'interpolation', expression };
  const meetsQuote = form === 'quoted' && (next === 'open-quote' || next === 'plain-string');
  if (next === 'end' || meetsQuote) cursor.fail(PROBLEMS.unclosedInterpolation, firstToken);
  return cursor.fail(next === ':' ? PROBLEMS.colonInInterpolation : PROBLEMS.extraInInterpolation);
}

function readDirective(cursor: Cursor, readExpression: ReadExpression): Sequence {
  const directive = readDirectiveContents(cursor, readExpression);
  if (cursor.peek() !== 'close-sequence') cursor.fail(extraInDirective(directive.kind));
  return directive;
}

function readDirectiveContents(cursor: Cursor, readExpression: ReadExpression): Sequence {
  const keyword = cursor.expectName(PROBLEMS.emptyDirective);
  switch (keyword) {
    case 'if':
      return { kind: keyword, expression: readExpression(cursor) };
    case 'for':
      return { kind: keyword, head: readLoopHead(cursor, PROBLEMS.badForDirective, readExpression) };
    case 'else':
    case 'endif':
    case 'endfor':
      return { kind: keyword };
    default:
      throw new ParseFailure(unknownDirective(keyword, cursor.since(cursor.previousEnd - keyword.length)));
  }
}

/** Removes the indentation that all lines share. Blank lines are ignored, and stay as they are. */
function removeIndentation(pieces: readonly Piece[]): void {
  const lineStarts: TextPiece[] = [];
  let shared = Infinity;
  let startsLine = true;
  for (const piece of pieces) {
    if (piece.kind !== 'text') {
      if (startsLine) return;
      continue;
    }
    const indentation = piece.text.length - piece.text.trimStart().length;
    const endsLine = piece.text.endsWith('\n');
    if (startsLine && !(endsLine && indentation === piece.text.length)) {
      shared = Math.min(shared, indentation);
      lineStarts.push(piece);
    }
    startsLine = endsLine;
  }
  for (const piece of lineStarts) {
    piece.text = piece.text.slice(shared);
    piece.range = { ...piece.range, start: piece.range.start + shared };
  }
}
