import type { Diagnostics } from '../../diagnostics/index.js';
import { builtInFunction, createFunctions, unknownFunction, type FunctionContext } from '../../functions/index.js';
import {
  withoutNamespace,
  type Call,
  type Callable,
  type Expression,
  type Scope,
  type Traversal,
} from '../../hcl/index.js';
import { holdsUnknownToUs, isContainer, type Value } from '../../values/index.js';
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

  get comparesToNullShallowly(): boolean {
    return this.#frame.walk.dialect.comparesToNullShallowly;
  }

  resolve(traversal: Traversal, diagnostics: Diagnostics): Value {
    const value = this.#frame.resolve(traversal, this.#expression, diagnostics);
    if (this.metUnknownToUs || !holdsUnknownToUs(value)) return value;
    const reads = (): boolean => readsUnknownToUs(this.#expression, traversal, value);
    this.metUnknownToUs = isContainer(value) ? this.#frame.walk.reuse(traversal, value, reads) : true;
    return value;
  }

  findFunction(call: Call, diagnostics: Diagnostics): Callable | undefined {
    const frame = this.#frame;
    const context = (this.#functionContext ??= this.#makeFunctionContext());
    const given = frame.walk.inputs.harness?.functions.get(withoutNamespace(call.name));
    if (given) {
      // Each call of uuid() has its own result.
      frame.walk.memo.effects++;
      return given;
    }
    const ofProvider = call.name.startsWith('provider::');
    const found = ofProvider
      ? findProviderFunction(frame, call, diagnostics, this.#lackResult)
      : (frame.stage.functions.get(call.name) ?? builtInFunction(call.name, context));
    if (frame.stage.functions.has(call.name) && !frame.walk.mode.knowsTime) this.#lackResult();
    if (found) return found;
    this.#lackResult();
    if (!ofProvider) diagnostics.push(unknownFunction(call, createFunctions(context).keys(), context.dialect));
    return undefined;
  }

  /** A function could not give what it would in a real plan. */
  readonly #lackResult = (): void => {
    this.metUnknownToUs = true;
    this.#frame.walk.memo.effects++;
  };

  #makeFunctionContext(): FunctionContext {
    const frame = this.#frame;
    return functionContextOf(frame.walk, {
      onUnreadable: ({ what, reason }) => {
        this.#lackResult();
        frame.visit.unchecked.push({ what, reason, subject: this.#expression.range, failed: false });
      },
      excuseAbsence: (path) => frame.stage.excuseAbsence(frame, path),
    });
  }
}
