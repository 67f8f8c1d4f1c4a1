import {
  counted,
  error,
  listOf,
  quote,
  spanning,
  textOf,
  type Diagnostic,
  type Range,
} from '../../../diagnostics/index.js';
import {
  aType,
  holdsSecret,
  secrecyOf,
  type FunctionDefinition,
  type FunctionError,
  type Parameter,
  type Value,
} from '../../../values/index.js';
import type { Call, Expression } from '../../ast.js';

/** The part of an expression that the reference tools point at when they blame it as an argument or a call. */
function openingOf(whole: Expression): Range {
  let expression = whole;
  for (let inner = leadingPart(whole); inner; inner = leadingPart(inner)) expression = inner;
  switch (expression.kind) {
    case 'call':
      return spanning(expression.nameRange, expression.openRange);
    case 'splat':
      return expression.markerRange;
    case 'index':
      return characterAt(expression.bracketRange.start, expression.range);
    case 'template':
      return characterAfter(expression.range);
    case 'tuple':
    case 'object':
    case 'for':
    case 'unary':
      return characterAt(expression.range.start, expression.range);
    default:
      return expression.range;
  }
}

function characterAt(start: number, { file }: Range): Range {
  return { file, start, end: start + 1 };
}

/** An empty string has no text to point at, so the comma or parenthesis after it stands in. */
function characterAfter(range: Range): Range {
  return characterAt(range.end + Math.max(0, range.file.text.slice(range.end).search(/\S/)), range);
}

function isEmptyString({ range }: Expression): boolean {
  return textOf(range) === '""';
}

function leadingPart(expression: Expression): Expression | undefined {
  switch (expression.kind) {
    case 'binary':
      return expression.left;
    case 'conditional':
      return expression.condition;
    case 'parentheses':
      return expression.inner;
    case 'template':
      return isEmptyString(expression) ? undefined : expression.parts[0];
    default:
      return undefined;
  }
}

export function notEnoughArguments(call: Call, names: readonly string[]): Diagnostic {
  const missing = listOf(names.slice(call.args.length).map(quote));
  const detail = `${call.name}() needs ${counted(names.length, 'argument')} and gets ${call.args.length}. Add ${missing}.`;
  return error('invalid-function-argument', 'Not enough function arguments', detail, call.closeRange);
}

export function tooManyArguments(call: Call, names: readonly string[], surplus: Expression): Diagnostic {
  const detail = `${call.name}() takes ${counted(names.length, 'argument')} and gets ${call.args.length}.`;
  return error('invalid-function-argument', 'Too many function arguments', detail, openingOf(surplus));
}

export function notExpandable(value: Value, subject: Range): Diagnostic {
  const what = value.kind === 'null' ? 'null' : aType(value.type);
  const detail = `"..." spreads a list, set or tuple over the arguments, and this is ${what}.`;
  return error('invalid-function-argument', 'Invalid expanding argument value', detail, subject);
}

/** Why a call fails: a clause, and the cause to pass on. */
type Reason = Pick<FunctionError, 'message' | 'cause'>;

function sentence(clause: string): string {
  return /[.?!]$/.test(clause) ? clause : `${clause}.`;
}

export function invalidArgument(
  call: Call,
  param: Parameter | undefined,
  argument: Expression,
  { message, cause }: Reason,
): Diagnostic {
  const name = param ? `its ${quote(param.name)} argument` : 'an argument';
  const detail = `${call.name}() cannot take this as ${name}: ${sentence(message)}`;
  return error('invalid-function-argument', 'Invalid function argument', detail, openingOf(argument), { cause });
}

function callFailed(call: Call, { message, cause }: Reason): Diagnostic {
  const detail = `${call.name}() fails: ${sentence(message)}`;
  return error('function-failed', 'Error in function call', detail, openingOf(call), { cause });
}

/** A function's own words may quote its arguments, so they are left out when one of those is secret. */
export function functionFailed(
  call: Call,
  definition: FunctionDefinition,
  args: readonly Value[],
  { message, cause, argumentIndex = -1 }: FunctionError,
): Diagnostic {
  const secret = args[argumentIndex]?.kind !== 'null' && args.some(holdsSecret);
  const reason = {
    message: secret ? `the reason is not shown, since an argument is ${secrecyOf(...args)}` : message,
    cause,
  };
  const argument = call.args[argumentIndex];
  if (!argument) return callFailed(call, reason);
  return invalidArgument(call, definition.params[argumentIndex] ?? definition.variadic, argument, reason);
}

export function nothingSucceeded(call: Call, failures: readonly Diagnostic[]): Diagnostic {
  if (failures.length === 0) return callFailed(call, { message: 'it needs at least one expression' });
  const related = failures.map(({ summary, detail, subject }) => ({
    message: `${summary}: ${detail}`,
    range: subject,
  }));
  const message = 'every expression in it has an error. End it with one that cannot fail';
  return { ...callFailed(call, { message }), related };
}
