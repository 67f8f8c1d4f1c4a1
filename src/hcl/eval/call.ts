import type { Diagnostic } from '../../diagnostics/index.js';
import {
  callFunction,
  convert,
  FunctionError,
  holdsAnonymous,
  isSequence,
  isSequenceType,
  MARK,
  resultOf,
  UNKNOWN,
  withMarks,
  type FunctionDefinition,
  type Value,
} from '../../values/index.js';
import type { Call, Expression } from '../ast.js';
import type { Callable, Evaluation } from '../scope.js';
import { failedSince, traced, valueOf } from './evaluation.js';
import * as messages from './messages/calls.js';

const CORE = 'core::';

/** Every built-in function also goes by `core::NAME`. */
export function withoutNamespace(name: string): string {
  return name.startsWith(CORE) ? name.slice(CORE.length) : name;
}

export function evaluateCall(written: Call, evaluation: Evaluation): Value {
  const { scope, diagnostics } = evaluation;
  const callable = scope.findFunction(written, diagnostics);
  const call = callable && written.expandsLast ? expand(written, evaluation) : written;
  if (!callable || !call) {
    const name = withoutNamespace(written.name) + (written.expandsLast ? '...' : '');
    return evaluation.work.tracesUnknowns ? resultOf(name, traced(written.args, evaluation), UNKNOWN) : UNKNOWN;
  }
  const wrongCount = arityProblem(call, callable);
  if (wrongCount) {
    diagnostics.push(wrongCount);
    return UNKNOWN;
  }
  return callable.kind === 'function' ? callAs(callable, call, evaluation) : callable.evaluate(call, evaluation);
}

/** Evaluates a call as one of `definition`, so that a special form can report mistakes as any other function does. */
export function callAs(definition: FunctionDefinition, call: Call, evaluation: Evaluation): Value {
  const { diagnostics, work } = evaluation;
  const before = diagnostics.length;
  const args = evaluateArguments(call, definition, evaluation);
  if (failedSince(before, diagnostics)) return UNKNOWN;
  // A template's variables come without their marks, and a provider's answer about a private one must not be stored.
  const mayBePrivate = work.metPrivate && work.templateDepth > 0 && call.name.startsWith('provider::');
  const given = mayBePrivate ? args.map((arg) => withMarks(arg, MARK.private)) : args;
  try {
    const result = callFunction(definition, given);
    const further = work.tracesUnknowns && holdsAnonymous(result) ? definition.restsOn?.(args) : undefined;
    return work.spendOnText(resultOf(withoutNamespace(call.name), further ? [...args, further] : args, result));
  } catch (thrown) {
    if (!(thrown instanceof FunctionError)) throw thrown;
    diagnostics.push(messages.functionFailed(call, definition, args, thrown));
    return UNKNOWN;
  }
}

/** What is wrong with the number of a call's arguments. It takes no values, so it also serves code that is not reached. */
export function arityProblem(call: Call, callable: Callable): Diagnostic | undefined {
  const { params } = callable;
  const { length } = call.args;
  if (!params || call.expandsLast || length === params.length) return undefined;
  if (callable.kind === 'function' && callable.variadic && length > params.length) return undefined;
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
  const mayBeSequence = value.kind === 'unknown' && (value.type.kind === 'dynamic' || isSequenceType(value.type));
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
    evaluation.diagnostics.push(messages.invalidArgument(call, param, argument, converted));
    return UNKNOWN;
  });
}
