import type { Diagnostics } from '../diagnostics/index.js';
import type { FunctionDefinition, Value } from '../values/index.js';
import type { Call, Traversal } from './ast.js';

/** Gives names their meaning. The evaluator handles `for` variables itself and asks the scope for the rest. */
export interface Scope {
  /** The value of the whole traversal, steps included. A problem is reported, and gives an unknown. */
  resolve(traversal: Traversal, diagnostics: Diagnostics): Value;
  /** The function that a call names. With none, the scope reports why, unless it cannot know. */
  findFunction(call: Call, diagnostics: Diagnostics): Callable | undefined;
}

export type Callable = FunctionDefinition | SpecialForm;

/** A function such as `try`, which sees its arguments as expressions and decides when to evaluate them. */
export interface SpecialForm {
  readonly kind: 'special-form';
  evaluate(call: Call, scope: Scope, diagnostics: Diagnostics): Value;
}
