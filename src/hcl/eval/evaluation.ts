import { isError, type Diagnostics } from '../../diagnostics/index.js';
import type { Value } from '../../values/index.js';
import type { Expression } from '../ast.js';
import type { Scope } from '../scope.js';

/** What every kind of expression is evaluated in. */
export interface Evaluation {
  readonly scope: Scope;
  readonly diagnostics: Diagnostics;
  /** The current element of the nearest splat. */
  readonly splatItem: Value;
  /** Passed along so that the files for each kind of expression need not import the one that calls them. */
  readonly dispatch: (expression: Expression, evaluation: Evaluation) => Value;
}

export function valueOf(expression: Expression, evaluation: Evaluation): Value {
  return evaluation.dispatch(expression, evaluation);
}

/** A value with its problems held back, for a caller that may decide that they do not count. */
export interface Attempt {
  readonly value: Value;
  readonly diagnostics: Diagnostics;
}

export function attempt(expression: Expression, evaluation: Evaluation): Attempt {
  const { scope, splatItem, dispatch } = evaluation;
  const diagnostics: Diagnostics = [];
  return { value: dispatch(expression, { scope, diagnostics, splatItem, dispatch }), diagnostics };
}

/** Makes an attempt's problems count. */
export function accept({ diagnostics }: Attempt, evaluation: Evaluation): void {
  if (diagnostics.length > 0) for (const diagnostic of diagnostics) evaluation.diagnostics.push(diagnostic);
}

/** Whether an error was added since the collector had this length. */
export function failedSince(length: number, diagnostics: Diagnostics): boolean {
  return diagnostics.length > length && diagnostics.slice(length).some(isError);
}
