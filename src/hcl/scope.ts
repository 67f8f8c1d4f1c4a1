import type { Diagnostics } from '../diagnostics/index.js';
import type { FunctionDefinition, Value } from '../values/index.js';
import type { Call, Expression, Traversal } from './ast.js';
import type { Work } from './eval/work.js';

/** Gives names their meaning. The evaluator handles `for` variables itself and asks the scope for the rest. */
export interface Scope {
  /** The value of the whole traversal, steps included. A problem is reported, and gives an unknown. */
  resolve(traversal: Traversal, diagnostics: Diagnostics): Value;
  /** The function that a call names. If there is none, the scope reports that, unless it cannot be sure. */
  findFunction(call: Call, diagnostics: Diagnostics): Callable | undefined;
  /** Whether `x == null` passes over the marks inside `x`. */
  readonly comparesToNullShallowly?: boolean | undefined;
}

export type Callable = FunctionDefinition | SpecialForm;

/** A function such as `try`, which sees its arguments as expressions and decides when to evaluate them. */
export interface SpecialForm {
  readonly kind: 'special-form';
  /** Set if it takes a fixed number of arguments. */
  readonly params?: readonly { readonly name: string }[];
  evaluate(call: Call, evaluation: Evaluation): Value;
}

/** The context that is passed down while an expression is evaluated. */
export interface Evaluation {
  readonly scope: Scope;
  readonly diagnostics: Diagnostics;
  /** The current element of the nearest splat. */
  readonly splatItem: Value;
  readonly work: Work;
  /** Passed along so that the files for each kind of expression need not import the one that calls them. */
  readonly dispatch: (expression: Expression, evaluation: Evaluation) => Value;
}
