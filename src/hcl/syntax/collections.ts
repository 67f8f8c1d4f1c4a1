import type { Expression, For, ObjectItem } from '../ast.js';
import type { Cursor, ReadExpression } from './cursor.js';
import { PROBLEMS, syntaxError, type Wording } from './messages.js';

export function readTuple(cursor: Cursor, readExpression: ReadExpression): Expression {
  const open = cursor.take();
  cursor.enter('skip');
  if (cursor.acceptKeyword('for')) return finishFor(cursor, open.start, ']', readExpression);
  const items: Expression[] = [];
  while (!cursor.accept(']')) {
    items.push(readExpression(cursor));
    if (cursor.peek() === 'end') cursor.fail(PROBLEMS.unclosedTuple, open);
    if (cursor.peek() !== ']') cursor.expect(',', PROBLEMS.noItemSeparator);
  }
  cursor.leave();
  return { kind: 'tuple', items, range: cursor.since(open.start) };
}

export function readObject(cursor: Cursor, readExpression: ReadExpression): Expression {
  const open = cursor.take();
  cursor.enter('skip');
  if (cursor.acceptKeyword('for')) return finishFor(cursor, open.start, '}', readExpression);
  cursor.leave();
  cursor.enter('keep');
  const items: ObjectItem[] = [];
  while (!cursor.accept('}')) {
    if (cursor.accept('newline')) continue;
    const key = readExpression(cursor);
    if (!cursor.accept('=') && !cursor.accept(':')) {
      const next = cursor.peek();
      if (next === 'end') cursor.fail(PROBLEMS.unclosedObject, open);
      cursor.fail(next === 'newline' || next === ',' ? PROBLEMS.noObjectValue : PROBLEMS.noKeySeparator);
    }
    items.push({ key, value: readExpression(cursor) });
    if (cursor.peek() === 'end') cursor.fail(PROBLEMS.unclosedObject, open);
    if (cursor.peek() !== '}' && !cursor.accept('newline')) cursor.expect(',', PROBLEMS.noAttributeSeparator);
  }
  cursor.leave();
  return { kind: 'object', items, fromJson: false, range: cursor.since(open.start) };
}

export type LoopHead = Pick<For, 'keyName' | 'valueName' | 'collection'>;

/** `key, value in collection`, after the keyword of a `for` expression or directive. */
export function readLoopHead(cursor: Cursor, problem: Wording, readExpression: ReadExpression): LoopHead {
  const first = cursor.expectName(problem);
  const second = cursor.accept(',') ? cursor.expectName(problem) : undefined;
  if (!cursor.acceptKeyword('in')) cursor.fail(problem);
  return {
    keyName: second === undefined ? undefined : first,
    valueName: second ?? first,
    collection: readExpression(cursor),
  };
}

function finishFor(cursor: Cursor, start: number, closer: ']' | '}', readExpression: ReadExpression): For {
  const { keyName, valueName, collection } = readLoopHead(cursor, PROBLEMS.badForHead, readExpression);
  cursor.expect(':', PROBLEMS.badForHead);
  const first = readExpression(cursor);
  const key = cursor.accept('=>') ? first : undefined;
  const value = key ? readExpression(cursor) : first;
  const ellipsis = cursor.peek() === '...' ? cursor.take() : undefined;
  const condition = cursor.acceptKeyword('if') ? readExpression(cursor) : undefined;
  cursor.expect(closer, PROBLEMS.unclosedFor);
  cursor.leave();
  const mistakes = closer === ']' ? [key?.range, ellipsis] : [key ? undefined : value.range];
  const problem = closer === ']' ? PROBLEMS.forTakesNoKey : PROBLEMS.forNeedsKey;
  for (const mistake of mistakes) if (mistake) cursor.recoverableErrors.push(syntaxError(problem, mistake));
  const groups = ellipsis !== undefined;
  return { kind: 'for', keyName, valueName, collection, key, value, condition, groups, range: cursor.since(start) };
}
