import { limitExceeded, LIMITS, spanning } from '../../diagnostics/index.js';
import type { BinaryOperator, Expression } from '../ast.js';
import { childrenOf } from './children.js';
import { readObject, readTuple } from './collections.js';
import { ParseFailure, type Cursor } from './cursor.js';
import { KEYWORD_VALUES, readNumber, readPlainString } from './literals.js';
import { PROBLEMS } from './messages.js';
import { readSuffixes } from './suffixes.js';
import { readTemplate } from './templates.js';
import type { Token } from './tokens.js';

const PRECEDENCE_LEVELS: readonly (readonly BinaryOperator[])[] = [
  ['||'],
  ['&&'],
  ['==', '!='],
  ['<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '/', '%'],
];

const OPERATORS = new Map<Token, { operator: BinaryOperator; precedence: number }>(
  PRECEDENCE_LEVELS.flatMap((level, precedence) =>
    level.map((operator) => [operator, { operator, precedence }] as const),
  ),
);

/** Chains such as `a + b + …` are read in a loop, yet make a deep tree, which would overflow its readers' stacks. */
export function withinDepthLimit(root: Expression): Expression {
  const { most } = LIMITS.expressionDepth;
  if (!mayBeDeeperThan(most, root)) return root;
  let level: readonly Expression[] = [root];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > most) {
      throw new ParseFailure(limitExceeded('expressionDepth', { ...root.range, end: root.range.start + 1 }));
    }
    level = level.filter((expression) => mayBeDeeperThan(most - depth, expression)).flatMap(childrenOf);
  }
  return root;
}

/** Each level takes at least one character, so what is short cannot be deep. */
function mayBeDeeperThan(levels: number, { kind, range }: Expression): boolean {
  return kind === 'splat' || range.end - range.start > levels;
}

export function readExpression(cursor: Cursor): Expression {
  let last = readOperation(cursor, 0);
  if (cursor.peek() !== '?') return last;
  const branches: { condition: Expression; whenTrue: Expression }[] = [];
  while (cursor.accept('?')) {
    cursor.enter('same');
    branches.push({ condition: last, whenTrue: readExpression(cursor) });
    cursor.leave();
    cursor.expect(':', PROBLEMS.noFalseBranch);
    last = readOperation(cursor, 0);
  }
  return branches.reduceRight<Expression>(
    (whenFalse, { condition, whenTrue }) => ({
      kind: 'conditional',
      condition,
      whenTrue,
      whenFalse,
      range: spanning(condition.range, whenFalse.range),
    }),
    last,
  );
}

function readOperation(cursor: Cursor, lowestPrecedence: number): Expression {
  let left = readOperand(cursor);
  for (;;) {
    const found = OPERATORS.get(cursor.peek());
    if (!found || found.precedence < lowestPrecedence) return left;
    cursor.skip();
    const right = readOperation(cursor, found.precedence + 1);
    left = { kind: 'binary', operator: found.operator, left, right, range: spanning(left.range, right.range) };
  }
}

function readOperand(cursor: Cursor): Expression {
  const operator = cursor.peek();
  if (operator !== '-' && operator !== '!') return readSuffixes(cursor, readTerm(cursor), readExpression);
  const { start } = cursor.take();
  cursor.enter('same');
  const operand = readOperand(cursor);
  cursor.leave();
  return { kind: 'unary', operator, operand, range: cursor.since(start) };
}

function readTerm(cursor: Cursor): Expression {
  switch (cursor.peek()) {
    case 'name':
      return readNamed(cursor);
    case 'plain-string':
      return readPlainString(cursor);
    case 'open-quote':
    case 'open-heredoc':
      return readTemplate(cursor, readExpression);
    case 'number':
      return readNumber(cursor);
    case '(':
      return readParentheses(cursor);
    case '[':
      return readTuple(cursor, readExpression);
    case '{':
      return readObject(cursor, readExpression);
    case 'end':
      return cursor.fail(PROBLEMS.noExpression);
    default:
      return cursor.fail(PROBLEMS.notAnExpression);
  }
}

function readNamed(cursor: Cursor): Expression {
  const name = cursor.text;
  const range = cursor.take();
  const next = cursor.peek();
  if (next === '(' || next === '::') return readCall(cursor, name, range.start);
  const value = KEYWORD_VALUES.get(name);
  return value
    ? { kind: 'literal', value, range }
    : { kind: 'traversal', root: name, rootRange: range, steps: [], range };
}

function readCall(cursor: Cursor, firstName: string, start: number): Expression {
  let name = firstName;
  while (cursor.accept('::')) name += `::${cursor.expectName(PROBLEMS.noFunctionName)}`;
  const nameRange = cursor.since(start);
  cursor.noteCall(name);
  if (cursor.peek() !== '(') cursor.fail(PROBLEMS.noOpenParenthesis);
  const openRange = cursor.take();
  const args: Expression[] = [];
  let expandsLast = false;
  cursor.enter('skip');
  while (cursor.peek() !== ')') {
    args.push(readExpression(cursor));
    const separator = cursor.peek();
    if (separator === '...') {
      const ellipsis = cursor.take();
      if (cursor.peek() !== ')') cursor.fail(PROBLEMS.argumentAfterExpansion, ellipsis);
      expandsLast = true;
    } else if (separator === 'end') cursor.fail(PROBLEMS.unclosedCall, spanning(nameRange, openRange));
    else if (separator !== ')') cursor.expect(',', PROBLEMS.noArgumentSeparator);
  }
  const closeRange = cursor.take();
  cursor.leave();
  return { kind: 'call', name, nameRange, args, expandsLast, openRange, closeRange, range: cursor.since(start) };
}

function readParentheses(cursor: Cursor): Expression {
  const { start } = cursor.take();
  cursor.enter('skip');
  const inner = readExpression(cursor);
  cursor.expect(')', PROBLEMS.unclosedParentheses);
  cursor.leave();
  return { kind: 'parentheses', inner, range: cursor.since(start) };
}
