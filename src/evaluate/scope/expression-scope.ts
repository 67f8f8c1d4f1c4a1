import type { Diagnostics } from '../../diagnostics/index.js';
import { builtInFunction, createFunctions, unknownFunction, type FunctionContext } from '../../functions/index.js';
import type { Call, Callable, Expression, Scope, Traversal } from '../../hcl/index.js';
import { holdsUnknownToUs, type Value } from '../../values/index.js';
import { readsUnknownToUs } from '../references/instance-access.js';
import type { Frame } from './frame.js';
import { functionContextOf } from './function-context.js';
import { findProviderFunction } from './provider-functions.js';

/** Gives the names in one expression their meaning, for one evaluation of it. */
export class ExpressionScope implements Scope {
  /** Whether it met something that a real plan might know, and we do not. */
  metUnknownToUs = false;
  readonly #frame: Frame;
  readonly #expression: Expression;
  #functionContext: FunctionContext | undefined;

  constructor(frame: Frame, expression: Expression) {
    this.#frame = frame;
    this.#expression = expression;
  }

  resolve(traversal: Traversal, diagnostics: Diagnostics): Value {
    const value = this.#frame.resolve(traversal, this.#expression, diagnostics);
    if (holdsUnknownToUs(value)) this.metUnknownToUs ||= readsUnknownToUs(this.#expression, traversal, value);
    return value;
  }

  findFunction(call: Call, diagnostics: Diagnostics): Callable | undefined {
    const frame = this.#frame;
    const context = (this.#functionContext ??= this.#makeFunctionContext());
    const ofProvider = call.name.startsWith('provider::');
    const found = ofProvider
      ? findProviderFunction(frame, call, diagnostics, () => (this.metUnknownToUs = true))
      : (frame.stage.functions.get(call.name) ?? builtInFunction(call.name, context));
    if (found) return found;
    this.metUnknownToUs = true;
    if (!ofProvider) diagnostics.push(unknownFunction(call, createFunctions(context).keys(), context.dialect));
    return undefined;
  }

  #makeFunctionContext(): FunctionContext {
    const frame = this.#frame;
    return functionContextOf(frame.walk, {
      onUnreadable: ({ what, reason }) => {
        this.metUnknownToUs = true;
        frame.visit.unchecked.push({ what, reason, subject: this.#expression.range, failed: false });
      },
      excuseAbsence: (path) => frame.stage.excuseAbsence(frame, path),
    });
  }
}
