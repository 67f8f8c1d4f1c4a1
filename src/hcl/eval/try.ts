import { isError, type Diagnostic } from '../../diagnostics/index.js';
import {
  boolValue,
  deepMarks,
  everyUnknown,
  isWhollyKnown,
  MARK,
  resultOf,
  types,
  UNKNOWN,
  unknownValue,
  withMarks,
  type Marks,
  type UnknownValue,
  type Value,
} from '../../values/index.js';
import type { Expression } from '../ast.js';
import type { Evaluation, SpecialForm } from '../scope.js';
import { attempt, traced } from './evaluation.js';
import { nothingSucceeded } from './messages/calls.js';
import { isReference } from './static.js';

export const tryForm: SpecialForm = {
  kind: 'special-form',
  evaluate(call, evaluation) {
    const failures: Diagnostic[] = [];
    // The result reveals that the earlier expressions failed, so it is private if one of them is.
    let marks: Marks = MARK.none;
    for (const [index, argument] of call.args.entries()) {
      const { value, diagnostics } = attempt(argument, evaluation);
      const failure = diagnostics.find(isError);
      if (!failure) {
        const result = isWhollyKnown(value) ? value : resultWithUnknowns(value, call.args.slice(index), evaluation);
        return withMarks(result, marks);
      }
      marks |= deepMarks(value) & MARK.private;
      failures.push(failure);
    }
    evaluation.diagnostics.push(nothingSucceeded(call, failures));
    return UNKNOWN;
  },
};

/** The reference tools give an unknown for an expression with unknown parts, since it may fail once they are known. */
function resultWithUnknowns(
  value: Value,
  [argument, ...fallbacks]: readonly Expression[],
  evaluation: Evaluation,
): Value {
  const { tracesUnknowns } = evaluation.work;
  if (tracesUnknowns && isSureToSucceed(value, argument)) return value;
  if (value.kind === 'unknown' && isInputOrAttribute(value)) {
    return { ...UNKNOWN, untilApply: value.untilApply, standsFor: value.standsFor };
  }
  return tracesUnknowns ? resultOf('try', [value, ...traced(fallbacks, evaluation)], UNKNOWN) : UNKNOWN;
}

/** Whether a real plan knows the value, and nothing is left to go wrong on the way to it. */
function isSureToSucceed(value: Value, argument: Expression | undefined): boolean {
  const isFromReference = value.kind !== 'unknown' && isReference(argument);
  return everyUnknown(value, (unknown) => !unknown.untilApply && (isFromReference || isInputOrAttribute(unknown)));
}

function isInputOrAttribute({ standsFor }: UnknownValue): boolean {
  return standsFor?.kind === 'input' || standsFor?.kind === 'attribute';
}

export const canForm: SpecialForm = {
  kind: 'special-form',
  params: [{ name: 'expression' }],
  evaluate({ args: [argument] }, evaluation) {
    if (!argument) return UNKNOWN;
    const { value, diagnostics } = attempt(argument, evaluation);
    if (diagnostics.some(isError)) return boolValue(false);
    if (isWhollyKnown(value) || (evaluation.work.tracesUnknowns && isSureToSucceed(value, argument))) {
      return boolValue(true);
    }
    return resultOf('can', [value], unknownValue(types.bool));
  },
};
