import { spanning, type Range } from '../../diagnostics/index.js';
import type { Expression, For, Template } from '../ast.js';
import type { Cursor, ReadExpression } from './cursor.js';
import { textLiteral } from './literals.js';
import { misplacedDirective, unfinishedDirective } from './messages.js';
import { readPieces, type Piece } from './template-pieces.js';

/** A quoted string or a heredoc. */
export function readTemplate(cursor: Cursor, readExpression: ReadExpression): Expression {
  const opener = cursor.text;
  const { start } = cursor.take();
  const form = opener === '"' ? 'quoted' : opener.startsWith('<<-') ? 'indented-heredoc' : 'heredoc';
  const pieces = readPieces(cursor, form, readExpression);
  return assemble(cursor, pieces, cursor.between(start, cursor.range.end));
}

/** A template with nothing around it: a template file, or a string in JSON. */
export function readWholeTemplate(cursor: Cursor, readExpression: ReadExpression): Expression {
  const { start } = cursor;
  const pieces = readPieces(cursor, 'whole-text', readExpression);
  return assemble(cursor, pieces, cursor.between(start, cursor.start));
}

/** Pairs up the directives, and takes the token that ends the template. */
function assemble(cursor: Cursor, pieces: Piece[], range: Range): Expression {
  const [first] = pieces;
  let result: Expression;
  if (pieces.length === 1 && first?.kind === 'interpolation') {
    result = { kind: 'lone-interpolation', inner: first.expression, range };
  } else {
    const stack = pieces.reverse();
    const parts = takeParts(cursor, stack);
    const stray = stack.pop();
    if (stray) cursor.fail(misplacedDirective(stray.kind), stray.range);
    result = templateOf(parts, range);
  }
  cursor.skip();
  return result;
}

function templateOf(parts: readonly Expression[], range: Range): Template {
  return { kind: 'template', parts: parts.length > 0 ? parts : [textLiteral('', range)], range };
}

/** Takes pieces off the stack, up to a directive that ends or divides something. */
function takeParts(cursor: Cursor, stack: Piece[]): Expression[] {
  const parts: Expression[] = [];
  for (let piece = stack.pop(); piece; piece = stack.pop()) {
    if (piece.kind === 'text') parts.push(takeText(piece.text, piece.range, stack));
    else if (piece.kind === 'interpolation') parts.push(piece.expression);
    else if (piece.kind === 'if') parts.push(takeIf(cursor, piece, stack));
    else if (piece.kind === 'for') parts.push(takeFor(cursor, piece, stack));
    else {
      stack.push(piece);
      break;
    }
  }
  return parts;
}

function takeText(firstLine: string, firstRange: Range, stack: Piece[]): Expression {
  let text = firstLine;
  let lastRange = firstRange;
  for (let next = stack.at(-1); next?.kind === 'text'; next = stack.at(-1)) {
    text += next.text;
    lastRange = next.range;
    stack.pop();
  }
  return textLiteral(text, spanning(firstRange, lastRange));
}

/** What a directive encloses, and the directive that closes it, which must be one of `closers`. */
function takeBranch(cursor: Cursor, opener: Piece, closers: readonly string[], stack: Piece[]): [Template, Piece] {
  cursor.enter('same');
  const parts = takeParts(cursor, stack);
  cursor.leave();
  const closer = stack.pop();
  if (!closer) return cursor.fail(unfinishedDirective(opener.kind, opener.range));
  if (!closers.includes(closer.kind)) cursor.fail(misplacedDirective(closer.kind), closer.range);
  return [templateOf(parts, cursor.between(opener.range.end, closer.range.start)), closer];
}

function takeIf(cursor: Cursor, opener: Piece & { kind: 'if' }, stack: Piece[]): Expression {
  const [whenTrue, divider] = takeBranch(cursor, opener, ['else', 'endif'], stack);
  const [whenFalse, closer] =
    divider.kind === 'else' ? takeBranch(cursor, divider, ['endif'], stack) : [templateOf([], divider.range), divider];
  return {
    kind: 'conditional',
    condition: opener.expression,
    whenTrue,
    whenFalse,
    range: spanning(opener.range, closer.range),
  };
}

function takeFor(cursor: Cursor, opener: Piece & { kind: 'for' }, stack: Piece[]): Expression {
  const [value, closer] = takeBranch(cursor, opener, ['endfor'], stack);
  const range = spanning(opener.range, closer.range);
  const loop: For = { kind: 'for', ...opener.head, key: undefined, value, condition: undefined, groups: false, range };
  return { kind: 'template-loop', loop, range };
}
