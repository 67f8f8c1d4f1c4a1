import type { Diagnostic } from '../../diagnostics/index.js';
import {
  callFunction,
  convert,
  FunctionError,
  isSequence,
  UNKNOWN,
  withMarks,
  type FunctionDefinition,
  type Value,
} from '../../values/index.js';
import type { Call, Expression } from '../ast.js';
import { spendOnText } from './budget.js';
import { failedSince, valueOf, type Evaluation } from './evaluation.js';
import * as messages from './messages/calls.js';

export function evaluateCall(written: Call, evaluation: Evaluation): Value {
  const { scope, diagnostics } = evaluation;
  const callable = scope.findFunction(written, diagnostics);
  const call = callable && written.expandsLast ? expand(written, evaluation) : written;
  if (!callable || !call) return UNKNOWN;
  if (callable.kind === 'special-form') return callable.evaluate(call, scope, diagnostics);
  const wrongCount = arityProblem(call, callable.params, callable.variadic !== undefined);
  if (wrongCount) {
    diagnostics.push(wrongCount);
    return UNKNOWN;
  }
  const before = diagnostics.length;
  const args = evaluateArguments(call, callable, evaluation);
  if (failedSince(before, diagnostics)) return UNKNOWN;
  try {
    return spendOnText(callFunction(callable, args));
  } catch (thrown) {
    if (!(thrown instanceof FunctionError)) throw thrown;
    diagnostics.push(messages.functionFailed(call, callable, args, thrown));
    return UNKNOWN;
  }
}

export function arityProblem(
  call: Call,
  params: readonly { readonly name: string }[],
  variadic: boolean,
): Diagnostic | undefined {
  const { length } = call.args;
  if (length === params.length || (variadic && length > params.length)) return undefined;
  const names = params.map(({ name }) => name);
  const surplus = call.args[params.length];
  return surplus ? messages.tooManyArguments(call, names, surplus) : messages.notEnoughArguments(call, names);
}

/** The call with the elements of its last argument written out, or nothing when they cannot be known. */
function expand(call: Call, evaluation: Evaluation): Call | undefined {
  const last = call.args.at(-1);
  if (!last) return call;
  const { diagnostics } = evaluation;
  const before = diagnostics.length;
  const value = valueOf(last, evaluation);
  if (failedSince(before, diagnostics)) return undefined;
  if (isSequence(value)) {
    const literal = (item: Value): Expression => ({
      kind: 'literal',
      value: withMarks(item, value.marks),
      range: last.range,
    });
    return { ...call, expandsLast: false, args: [...call.args.slice(0, -1), ...value.items.map(literal)] };
  }
  const mayBeSequence = value.kind === 'unknown' && ['dynamic', 'list', 'set', 'tuple'].includes(value.type.kind);
  if (!mayBeSequence) diagnostics.push(messages.notExpandable(value, last.range));
  return undefined;
}

/** Converts here, ahead of `callFunction`, so that every unsuitable argument is reported and not only the first. */
function evaluateArguments(call: Call, definition: FunctionDefinition, evaluation: Evaluation): Value[] {
  return call.args.map((argument, index) => {
    const value = valueOf(argument, evaluation);
    const param = definition.params[index] ?? definition.variadic;
    const converted = param ? convert(value, param.type) : value;
    if (converted.kind !== 'failure') return converted;
    evaluation.diagnostics.push(messages.invalidArgument(call, param, argument, converted.message));
    return UNKNOWN;
  });
}
