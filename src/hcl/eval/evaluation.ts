import { isError, type Diagnostics } from '../../diagnostics/index.js';
import { resultOfForm, UNKNOWN, type Value } from '../../values/index.js';
import type { Expression } from '../ast.js';
import type { Evaluation } from '../scope.js';

/** In a term, stands for an operand with an error that would only be reported if that operand were chosen. */
const FAILED = resultOfForm('error', [], UNKNOWN);

export function valueOf(expression: Expression, evaluation: Evaluation): Value {
  return evaluation.dispatch(expression, evaluation);
}

/** A value with its problems not yet reported, for a caller that may discard them. */
export interface Attempt {
  readonly value: Value;
  readonly diagnostics: Diagnostics;
}

export function attempt(expression: Expression, evaluation: Evaluation): Attempt {
  const { scope, splatItem, work, dispatch } = evaluation;
  const diagnostics: Diagnostics = [];
  return { value: dispatch(expression, { scope, diagnostics, splatItem, work, dispatch }), diagnostics };
}

/** The result of an attempt, as an operand of a term. */
export function asOperand({ value, diagnostics }: Attempt): Value {
  return diagnostics.some(isError) ? FAILED : value;
}

/** Evaluates expressions only to use them as operands of a term. Their problems are not reported. */
export function traced(expressions: readonly Expression[], evaluation: Evaluation): Value[] {
  return expressions.map((expression) => asOperand(attempt(expression, evaluation)));
}

/** Reports an attempt's problems. */
export function accept({ diagnostics }: Attempt, evaluation: Evaluation): void {
  if (diagnostics.length > 0) for (const diagnostic of diagnostics) evaluation.diagnostics.push(diagnostic);
}

/** Whether an error was added since the collector had this length. */
export function failedSince(length: number, diagnostics: Diagnostics): boolean {
  return diagnostics.length > length && diagnostics.slice(length).some(isError);
}
