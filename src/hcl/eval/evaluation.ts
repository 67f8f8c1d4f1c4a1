import { isError, type Diagnostics } from '../../diagnostics/index.js';
import { resultOf, UNKNOWN, type Value } from '../../values/index.js';
import type { Expression } from '../ast.js';
import type { Evaluation } from '../scope.js';

/** Stands, among the operands of a term, for a part that has an error, which counts only if that part is chosen. */
const FAILED = resultOf('error', [], UNKNOWN);

export function valueOf(expression: Expression, evaluation: Evaluation): Value {
  return evaluation.dispatch(expression, evaluation);
}

/** A value with its problems held back, for a caller that may decide that they do not count. */
export interface Attempt {
  readonly value: Value;
  readonly diagnostics: Diagnostics;
}

export function attempt(expression: Expression, evaluation: Evaluation): Attempt {
  const { scope, splatItem, work, dispatch } = evaluation;
  const diagnostics: Diagnostics = [];
  return { value: dispatch(expression, { scope, diagnostics, splatItem, work, dispatch }), diagnostics };
}

/** What an attempt came to, as an operand of a term. */
export function asOperand({ value, diagnostics }: Attempt): Value {
  return diagnostics.some(isError) ? FAILED : value;
}

/** The operands of a term, from expressions that only tracing evaluates. */
export function traced(expressions: readonly Expression[], evaluation: Evaluation): Value[] {
  return expressions.map((expression) => asOperand(attempt(expression, evaluation)));
}

/** Makes an attempt's problems count. */
export function accept({ diagnostics }: Attempt, evaluation: Evaluation): void {
  if (diagnostics.length > 0) for (const diagnostic of diagnostics) evaluation.diagnostics.push(diagnostic);
}

/** Whether an error was added since the collector had this length. */
export function failedSince(length: number, diagnostics: Diagnostics): boolean {
  return diagnostics.length > length && diagnostics.slice(length).some(isError);
}
