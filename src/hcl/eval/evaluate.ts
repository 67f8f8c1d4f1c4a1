// An unknown result keeps the marks of its inputs only where it does in Terraform. An extra mark would fail an output
// that Terraform accepts. That is why `try`, `!`, `%{ for }` and a few others drop them.
import { LimitError, limitExceeded, type Diagnostics } from '../../diagnostics/index.js';
import {
  deepMarks,
  holdsPrivate,
  MARK,
  stringValue,
  tupleValue,
  UNKNOWN,
  withMarks,
  type Value,
} from '../../values/index.js';
import type { Expression } from '../ast.js';
import type { Evaluation, Scope } from '../scope.js';
import { jsonTemplate } from '../syntax/index.js';
import { applySteps, evaluateIndex } from './access.js';
import { evaluateCall } from './call.js';
import { evaluateConditional } from './conditional.js';
import { evaluateFor } from './for.js';
import { inheritDeprecations, INHERITED_MARKS, inheritPrivacy } from './inherit.js';
import { memoized } from './memo.js';
import { evaluateObject } from './object.js';
import { evaluateBinary, evaluateUnary } from './operators.js';
import { CONSTANT_SCOPE } from './scopes.js';
import { evaluateSplat } from './splat.js';
import { evaluateTemplate, evaluateTemplateLoop } from './template.js';
import { Work, type EvaluationOptions } from './work.js';

/** The value of an expression. What fails is reported and gives an unknown, so that one mistake makes one message. */
export function evaluate(
  expression: Expression,
  scope: Scope,
  diagnostics: Diagnostics,
  options: EvaluationOptions = {},
): Value {
  const { isPrivate } = expression.range.file;
  const marks = isPrivate ? MARK.private : MARK.none;
  if (expression.kind === 'literal') return withMarks(expression.value, marks);
  const work = new Work(options);
  const reported = diagnostics.length;
  try {
    return withMarks(dispatch(expression, { scope, diagnostics, splatItem: UNKNOWN, work, dispatch }), marks);
  } catch (thrown) {
    // A limit is reported only here, so that no `try` on the way takes it for an ordinary error.
    // V8 gives a stack overflow no code, only this message.
    const overflowed = thrown instanceof RangeError && thrown.message.includes('call stack');
    if (!(thrown instanceof LimitError) && !overflowed) throw thrown;
    diagnostics.push(limitExceeded(thrown instanceof LimitError ? thrown.limit : 'nesting', expression.range));
    return UNKNOWN;
  } finally {
    if (options.budget) options.budget.spent += work.steps;
    // Even a part that reads no private value may be reached only because of one.
    for (const problem of work.metPrivate ? diagnostics.splice(reported) : []) {
      diagnostics.push({ ...problem, mayQuotePrivate: true });
    }
  }
}

/** For places that allow neither variables nor functions. There a string in the JSON syntax is plain text. */
export function evaluateConstant(expression: Expression, diagnostics: Diagnostics): Value {
  return evaluate(expression, CONSTANT_SCOPE, diagnostics);
}

function dispatch(expression: Expression, evaluation: Evaluation): Value {
  const { kind } = expression;
  const mayBeCostly = kind === 'call' || kind === 'for' || kind === 'splat' || kind === 'conditional';
  const value = mayBeCostly ? memoized(expression, evaluation, evaluateMarked) : evaluateMarked(expression, evaluation);
  if (deepMarks(value) & INHERITED_MARKS) {
    evaluation.work.markedOperands.push(value);
    evaluation.work.metPrivate ||= holdsPrivate(value);
  }
  return value;
}

function evaluateMarked(expression: Expression, evaluation: Evaluation): Value {
  const { diagnostics, work } = evaluation;
  const firstOperand = work.markedOperands.length;
  const reported = diagnostics.length;
  let value = evaluateKind(expression, evaluation);
  if (work.markedOperands.length > firstOperand) {
    const operands = work.markedOperands.splice(firstOperand);
    // Picking one part of a container reveals nothing about its other parts, so their privacy is not inherited.
    const picks = expression.kind === 'selection' || expression.kind === 'index' || expression.kind === 'splat';
    if (!picks || diagnostics.length > reported) value = inheritPrivacy(value, operands);
    value = inheritDeprecations(value, operands);
  }
  return value;
}

function evaluateKind(expression: Expression, evaluation: Evaluation): Value {
  switch (expression.kind) {
    case 'literal':
      return expression.value;
    case 'traversal':
      return evaluation.scope.resolve(expression, evaluation.diagnostics);
    case 'selection':
      return applySteps(dispatch(expression.source, evaluation), expression.steps, evaluation.diagnostics);
    case 'index':
      return evaluateIndex(expression, evaluation);
    case 'splat':
      return evaluateSplat(expression, evaluation);
    case 'splat-item':
      return evaluation.splatItem;
    case 'call':
      return evaluateCall(expression, evaluation);
    case 'conditional':
      return evaluateConditional(expression, evaluation);
    case 'binary':
      return evaluateBinary(expression, evaluation);
    case 'unary':
      return evaluateUnary(expression, evaluation);
    case 'parentheses':
    case 'lone-interpolation':
      return dispatch(expression.inner, evaluation);
    case 'tuple':
      return tupleValue(expression.items.map((item) => dispatch(item, evaluation)));
    case 'object':
      return evaluateObject(expression, evaluation);
    case 'for':
      return evaluateFor(expression, evaluation);
    case 'template':
      return evaluateTemplate(expression, evaluation);
    case 'template-loop':
      return evaluateTemplateLoop(expression, evaluation);
    case 'json-string':
      if (evaluation.scope === CONSTANT_SCOPE) return stringValue(expression.text);
      return dispatch(jsonTemplate(expression, evaluation.diagnostics), evaluation);
    case 'invalid':
      return UNKNOWN;
  }
}
