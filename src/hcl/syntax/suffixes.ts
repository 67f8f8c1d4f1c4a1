import { spanning } from '../../diagnostics/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';
import type { Expression, Step } from '../ast.js';
import { ParseFailure, type Cursor, type ReadExpression } from './cursor.js';
import { readNumber } from './literals.js';
import { PROBLEMS, reportedAfterCause, syntaxError, type Wording } from './messages.js';
import type { Token } from './tokens.js';

/** Reads the attribute accesses, indexes and splats that follow a term. */
export function readSuffixes(cursor: Cursor, term: Expression, readExpression: ReadExpression): Expression {
  const first = cursor.peek();
  if (first !== '.' && first !== '[') return term;
  let source = term;
  let steps: Step[] = [];
  for (let token: Token = first; token === '.' || token === '['; token = cursor.peek()) {
    const { start } = cursor;
    cursor.skip();
    if (cursor.accept('*')) {
      source = withSteps(source, steps);
      source =
        token === '.'
          ? readAttributeSplat(cursor, source, start)
          : readFullSplat(cursor, source, start, readExpression);
      steps = [];
    } else if (token === '.') {
      steps.push(readDotStep(cursor, start));
    } else {
      const key = readIndexKey(cursor, readExpression);
      const bracketRange = cursor.since(start);
      const constant = constantOf(key);
      if (constant) steps.push({ kind: 'index', key: constant, range: bracketRange });
      else {
        source = {
          kind: 'index',
          collection: withSteps(source, steps),
          key,
          bracketRange,
          range: cursor.since(source.range.start),
        };
        steps = [];
      }
    }
  }
  return withSteps(source, steps);
}

function withSteps(source: Expression, steps: readonly Step[]): Expression {
  const last = steps.at(-1);
  if (!last) return source;
  const range = spanning(source.range, last.range);
  if (source.kind !== 'traversal') return { kind: 'selection', source, steps, range };
  return { kind: 'traversal', root: source.root, rootRange: source.rootRange, steps, range };
}

/** `.name`, or the old way to write an index, `.0`. */
function readDotStep(cursor: Cursor, start: number): Step {
  if (cursor.peek() !== 'number') {
    return { kind: 'attribute', name: cursor.expectName(PROBLEMS.badAttributeName), range: cursor.since(start) };
  }
  let key: Value | undefined;
  if (cursor.text.includes('.')) cursor.recoverableErrors.push(syntaxError(PROBLEMS.chainedLegacyIndex, cursor.take()));
  else key = constantOf(readNumber(cursor));
  return { kind: 'index', key: key ?? UNKNOWN, range: cursor.since(start) };
}

function readIndexKey(cursor: Cursor, readExpression: ReadExpression): Expression {
  cursor.enter('skip');
  const key = readExpression(cursor);
  closeBracket(cursor, PROBLEMS.unclosedIndex);
  cursor.leave();
  return key;
}

/** The reference tools report a missing `]` at the next one that could stand for it, or at the end of the file. */
function closeBracket(cursor: Cursor, problem: Wording): void {
  if (cursor.accept(']')) return;
  const cause = cursor.take();
  let depth = 0;
  for (let token = cursor.peek(); token !== 'end' && (token !== ']' || depth > 0); token = cursor.peek()) {
    if (token === '[') depth++;
    if (token === ']') depth--;
    cursor.skip();
  }
  throw new ParseFailure(reportedAfterCause(problem, cursor.range, cause));
}

function constantOf(key: Expression): Value | undefined {
  const only = key.kind === 'template' && key.parts.length === 1 ? key.parts[0] : key;
  return only?.kind === 'literal' ? only.value : undefined;
}

/** `.*` reaches only over the dotted steps after it: an index in brackets applies to the whole result. */
function readAttributeSplat(cursor: Cursor, source: Expression, markerStart: number): Expression {
  const markerRange = cursor.since(markerStart);
  const steps: Step[] = [];
  while (cursor.peek() === '.') {
    const { start } = cursor.take();
    const next = cursor.peek();
    if (next === '*') cursor.fail(PROBLEMS.nestedSplat);
    if (next !== 'name' && next !== 'number') {
      cursor.fail(PROBLEMS.badNameAfterSplat, { ...markerRange, start: markerRange.end - 1 });
    }
    steps.push(readDotStep(cursor, start));
  }
  const each = withSteps({ kind: 'splat-item', range: markerRange }, steps);
  return { kind: 'splat', source, each, markerRange, range: cursor.since(source.range.start) };
}

/** `[*]` reaches over every suffix after it. */
function readFullSplat(
  cursor: Cursor,
  source: Expression,
  markerStart: number,
  readExpression: ReadExpression,
): Expression {
  closeBracket(cursor, PROBLEMS.unclosedSplat);
  const markerRange = cursor.since(markerStart);
  cursor.enter('same');
  const each = readSuffixes(cursor, { kind: 'splat-item', range: markerRange }, readExpression);
  cursor.leave();
  return { kind: 'splat', source, each, markerRange, range: cursor.since(source.range.start) };
}
