import { isError, type Diagnostics } from '../../diagnostics/index.js';
import { tryForm, type Evaluation, type Expression, type SpecialForm } from '../../hcl/index.js';
import {
  boolValue,
  deepMarks,
  isWhollyKnown,
  MARK,
  types,
  UNKNOWN,
  unknownValue,
  withMarks,
  type Marks,
  type Value,
} from '../../values/index.js';

// Terraform's `try` gives a bare unknown for any value with an unknown in it, since the expression might fail once that
// is known. Policies read nearly everything through `core::try`, so one unknown id would hide a whole list of rules.
// These keep such a value where nothing is left that could fail. An unknown never falls to the default.

/** Once they give a container, the unknowns in it cannot make them fail. */
const SETTLED_CALLS = new Set(['core::getresources', 'core::jsondecode', 'core::try']);

interface Attempt {
  readonly value: Value;
  readonly fails: boolean;
}

export const policyTry: SpecialForm = {
  kind: 'special-form',
  evaluate(call, evaluation) {
    // The result reveals that the earlier expressions failed, so it is private if one of them is.
    let marks: Marks = MARK.none;
    for (const argument of call.args) {
      const { value, fails } = outcomeOf(argument, evaluation);
      if (!fails) return withMarks(isSafe(value, argument, evaluation) ? value : UNKNOWN, marks);
      marks |= deepMarks(value) & MARK.private;
    }
    return tryForm.evaluate(call, evaluation);
  },
};

export const policyCan: SpecialForm = {
  kind: 'special-form',
  params: [{ name: 'expression' }],
  evaluate({ args: [argument] }, evaluation) {
    if (!argument) return UNKNOWN;
    const { value, fails } = outcomeOf(argument, evaluation);
    return fails || isSafe(value, argument, evaluation) ? boolValue(!fails) : unknownValue(types.bool);
  },
};

function outcomeOf(expression: Expression, evaluation: Evaluation): Attempt {
  const diagnostics: Diagnostics = [];
  const value = evaluation.dispatch(expression, { ...evaluation, diagnostics });
  return { value, fails: diagnostics.some(isError) };
}

/** Whether an expression that has not failed is sure not to, whatever its unknowns turn out to be. */
function isSafe(value: Value, expression: Expression, evaluation: Evaluation): boolean {
  if (isWhollyKnown(value)) return true;
  if (value.kind !== 'unknown') return onlyPicks(expression);
  if (expression.kind !== 'traversal') return false;
  // Nobody has written this reference, and its empty range keeps it out of what the policy is said to have read.
  const { range, steps } = expression;
  const holder = { ...expression, steps: steps.slice(0, -1), range: { ...range, end: range.start } };
  const isNamed = holder.steps.length === 0 && (holder.root === 'local' || holder.root === 'input');
  return isNamed || expression.steps.length === 0 || outcomeOf(holder, evaluation).value.kind !== 'unknown';
}

function onlyPicks(expression: Expression): boolean {
  if (expression.kind === 'selection') return onlyPicks(expression.source);
  if (expression.kind === 'index') return onlyPicks(expression.collection);
  return expression.kind === 'traversal' || (expression.kind === 'call' && SETTLED_CALLS.has(expression.name));
}
