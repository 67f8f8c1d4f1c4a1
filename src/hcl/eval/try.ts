import { isError, type Diagnostic } from '../../diagnostics/index.js';
import { boolValue, isWhollyKnown, types, UNKNOWN, unknownValue } from '../../values/index.js';
import type { SpecialForm } from '../scope.js';
import { arityProblem } from './call.js';
import { startEvaluation } from './evaluate.js';
import { attempt } from './evaluation.js';
import { nothingSucceeded } from './messages/calls.js';

export const tryForm: SpecialForm = {
  kind: 'special-form',
  evaluate(call, scope, diagnostics) {
    const evaluation = startEvaluation(scope, diagnostics);
    const failures: Diagnostic[] = [];
    for (const argument of call.args) {
      const { value, diagnostics: problems } = attempt(argument, evaluation);
      const failure = problems.find(isError);
      // An expression with unknown parts may still fail once they are known, and then another one is chosen.
      if (!failure) return isWhollyKnown(value) ? value : UNKNOWN;
      failures.push(failure);
    }
    diagnostics.push(nothingSucceeded(call, failures));
    return UNKNOWN;
  },
};

export const canForm: SpecialForm = {
  kind: 'special-form',
  evaluate(call, scope, diagnostics) {
    const wrongCount = arityProblem(call, [{ name: 'expression' }], false);
    const [argument] = call.args;
    if (wrongCount) diagnostics.push(wrongCount);
    if (wrongCount || !argument) return UNKNOWN;
    const { value, diagnostics: problems } = attempt(argument, startEvaluation(scope, diagnostics));
    if (problems.some(isError)) return boolValue(false);
    return isWhollyKnown(value) ? boolValue(true) : unknownValue(types.bool);
  },
};
