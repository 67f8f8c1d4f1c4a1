import { isError, type Diagnostics } from '../../diagnostics/index.js';
import {
  boolValue,
  convert,
  deepMarks,
  equals,
  FunctionError,
  MARK,
  NOT_NULL,
  num,
  numberRange,
  numberValue,
  resultOfForm,
  types,
  unknownValue,
  withMarks,
  withoutMarks,
  type Num,
  type Type,
  type Value,
} from '../../values/index.js';
import type { Binary, BinaryOperator, Expression, Unary } from '../ast.js';
import type { Evaluation } from '../scope.js';
import { accept, asOperand, attempt, failedSince, valueOf, type Attempt } from './evaluation.js';
import { invalidOperand, nullOperand, operationFailed } from './messages/expressions.js';

interface Operation {
  readonly operand: Type;
  readonly result: Type;
  /** The value of either operand that settles the result alone. */
  readonly decisive?: boolean;
  readonly apply: (left: Value, right: Value) => Value;
}

const UNKNOWN_BOOL = unknownValue(types.bool, NOT_NULL);
const UNKNOWN_NUMBER = unknownValue(types.number, NOT_NULL);

function not(value: Value): Value {
  return value.kind === 'bool' ? boolValue(!value.value) : UNKNOWN_BOOL;
}

/** `||` when `decisive` is true, and `&&` when it is false. */
function logic(decisive: boolean, left: Value, right: Value): Value {
  if (isBool(left, decisive) || isBool(right, decisive)) return boolValue(decisive);
  return left.kind === 'bool' && right.kind === 'bool' ? boolValue(!decisive) : UNKNOWN_BOOL;
}

function isBool(value: Value, expected: boolean): boolean {
  return value.kind === 'bool' && value.value === expected;
}

/** Known also for unknown numbers whose ranges lie apart. */
function lessThan(left: Value, right: Value): Value {
  if (left.kind === 'number' && right.kind === 'number') return boolValue(num.compare(left.value, right.value) < 0);
  const a = numberRange(left);
  const b = numberRange(right);
  if (num.compare(a.max.value, b.min.value) < 0) return boolValue(true);
  return num.compare(a.min.value, b.max.value) > 0 ? boolValue(false) : UNKNOWN_BOOL;
}

function atMost(left: Value, right: Value): Value {
  return logic(true, lessThan(left, right), equals(left, right));
}

function logical(decisive: boolean): Operation {
  return { operand: types.bool, result: types.bool, decisive, apply: (left, right) => logic(decisive, left, right) };
}

function comparison(operand: Type, apply: Operation['apply']): Operation {
  return { operand, result: types.bool, apply };
}

function arithmetic(compute: (left: Num, right: Num) => Num): Operation {
  const apply = (left: Value, right: Value): Value =>
    left.kind === 'number' && right.kind === 'number' ? numberValue(compute(left.value, right.value)) : UNKNOWN_NUMBER;
  return { operand: types.number, result: types.number, apply };
}

const OPERATIONS: Readonly<Record<BinaryOperator, Operation>> = {
  '||': logical(true),
  '&&': logical(false),
  '==': comparison(types.dynamic, equals),
  '!=': comparison(types.dynamic, (left, right) => not(equals(left, right))),
  '<': comparison(types.number, lessThan),
  '>': comparison(types.number, (left, right) => lessThan(right, left)),
  '<=': comparison(types.number, atMost),
  '>=': comparison(types.number, (left, right) => atMost(right, left)),
  '+': arithmetic(num.add),
  '-': arithmetic(num.subtract),
  '*': arithmetic(num.multiply),
  '/': arithmetic(num.divide),
  '%': arithmetic(num.modulo),
};

/** `a + b + c + …` nests to the left without bound, so that side is followed by a loop. */
export function evaluateBinary(expression: Binary, evaluation: Evaluation): Value {
  const chain: Binary[] = [];
  let leftmost: Expression = expression;
  for (; leftmost.kind === 'binary'; leftmost = leftmost.left) chain.push(leftmost);
  let outcome = attempt(leftmost, evaluation);
  for (let link = chain.pop(); link; link = chain.pop()) {
    outcome = operate(link, outcome, attempt(link.right, evaluation), evaluation);
  }
  accept(outcome, evaluation);
  return outcome.value;
}

function operate(expression: Binary, left: Attempt, right: Attempt, { scope, work }: Evaluation): Attempt {
  const operation = OPERATIONS[expression.operator];
  const a = convert(left.value, operation.operand);
  const b = convert(right.value, operation.operand);
  if (a.kind === 'failure') left.diagnostics.push(invalidOperand(expression.operator, a, expression.left.range));
  if (b.kind === 'failure') right.diagnostics.push(invalidOperand(expression.operator, b, expression.right.range));
  if (a.kind === 'failure' || b.kind === 'failure') {
    return { value: unknownValue(operation.result), diagnostics: joinDiagnostics(left, right) };
  }
  const marks = deepMarks(a) | deepMarks(b);
  const { decisive } = operation;
  if (decisive !== undefined) {
    if (settles(a, decisive)) return { value: withMarks(boolValue(decisive), marks), diagnostics: left.diagnostics };
    if (settles(b, decisive)) return { value: withMarks(boolValue(decisive), marks), diagnostics: right.diagnostics };
    const open = operandThatMaySettle(a, b, left, right);
    if (open) {
      const value = resultOfForm(expression.operator, [asOperand(left), asOperand(right)], UNKNOWN_BOOL);
      return { value: withMarks(value, marks), diagnostics: open.diagnostics };
    }
  }
  const diagnostics = joinDiagnostics(left, right);
  if (diagnostics.some(isError)) return { value: unknownValue(operation.result), diagnostics };
  const applied = applyOperation(expression, a, b, diagnostics);
  const isEqual =
    applied.kind === 'unknown' && operation.operand.kind === 'dynamic' ? work.areEqual?.(a, b) : undefined;
  const value = isEqual === undefined ? applied : boolValue(isEqual === (expression.operator === '=='));
  if (scope.comparesToNullShallowly && (a.kind === 'null' || b.kind === 'null')) {
    return { value: withMarks(withoutMarks(value, marks), a.marks | b.marks | (marks & MARK.private)), diagnostics };
  }
  return { value: withMarks(value, marks), diagnostics };
}

function joinDiagnostics(left: Attempt, right: Attempt): Diagnostics {
  if (right.diagnostics.length > 0) for (const diagnostic of right.diagnostics) left.diagnostics.push(diagnostic);
  return left.diagnostics;
}

/** An operand that settles the result hides the problems of the other. Null reads as false. */
function settles(value: Value, decisive: boolean): boolean {
  return value.kind !== 'unknown' && isBool(value, true) === decisive;
}

/** An unknown operand may yet settle the result, so it hides the problems of the other too. */
function operandThatMaySettle(a: Value, b: Value, left: Attempt, right: Attempt): Attempt | undefined {
  if (a.kind !== 'unknown') return b.kind === 'unknown' ? right : undefined;
  return b.kind === 'unknown' && left.diagnostics.some(isError) ? undefined : left;
}

function applyOperation(expression: Binary, a: Value, b: Value, diagnostics: Diagnostics): Value {
  const { operand, result, apply } = OPERATIONS[expression.operator];
  if (operand.kind !== 'dynamic' && (a.kind === 'null' || b.kind === 'null')) {
    diagnostics.push(nullOperand(expression, a.kind === 'null' ? expression.left : expression.right));
    return unknownValue(result);
  }
  try {
    const value = apply(a, b);
    return value.kind === 'unknown' ? resultOfForm(expression.operator, [a, b], value) : value;
  } catch (thrown) {
    if (!(thrown instanceof FunctionError)) throw thrown;
    diagnostics.push(operationFailed(expression, thrown.message));
    return unknownValue(result);
  }
}

export function evaluateUnary(expression: Unary, evaluation: Evaluation): Value {
  const { diagnostics } = evaluation;
  const before = diagnostics.length;
  const type = expression.operator === '!' ? types.bool : types.number;
  const operand = convert(valueOf(expression.operand, evaluation), type);
  if (operand.kind === 'failure') {
    diagnostics.push(invalidOperand(expression.operator, operand, expression.operand.range));
  }
  if (operand.kind === 'null') diagnostics.push(nullOperand(expression, expression.operand));
  if (operand.kind === 'failure' || failedSince(before, diagnostics)) return unknownValue(type);
  if (operand.kind === 'unknown') return resultOfForm(expression.operator, [operand], unknownValue(type, NOT_NULL));
  return withMarks(operand.kind === 'number' ? numberValue(num.negate(operand.value)) : not(operand), operand.marks);
}
