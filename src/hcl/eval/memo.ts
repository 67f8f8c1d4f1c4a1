import type { Diagnostics } from '../../diagnostics/index.js';
import { identityOf, isContainer, isMapping, isSequence, type Value } from '../../values/index.js';
import type { Expression } from '../ast.js';
import type { Evaluation } from '../scope.js';
import { traversalsOf } from './mentions.js';
import type { Operand } from './work.js';

/** In steps of work and elements of the result. Anything cheaper is not worth looking up. */
const LEAST_COST = 32;

/**
 * Reuses the last result of a costly expression while the values that it refers to stay the same.
 * So what does not depend on a loop's element or a block's instance is evaluated once.
 */
export function memoized(expression: Expression, evaluation: Evaluation, compute: Evaluation['dispatch']): Value {
  const { diagnostics, work } = evaluation;
  const { memo } = work;
  if (!memo) return compute(expression, evaluation);
  const last = memo.results.get(expression);
  const operands = last && operandsOf(expression, evaluation);
  if (last && operands?.every((operand, at) => isSameOperand(operand, last.operands[at]))) {
    work.metPrivate ||= last.metPrivate;
    return last.value;
  }
  const before = { steps: work.steps, reported: diagnostics.length, effects: memo.effects };
  const value = compute(expression, evaluation);
  const isCostly =
    work.steps - before.steps + (isContainer(value) ? value.size : 0) >= LEAST_COST || readsFile(expression);
  if (isCostly && diagnostics.length === before.reported && memo.effects === before.effects) {
    memo.results.set(expression, {
      operands: operands ?? operandsOf(expression, evaluation),
      value,
      metPrivate: work.metPrivate,
    });
  } else if (last) {
    memo.results.delete(expression);
  }
  return value;
}

/** Hashing a large file is costly, although it counts no steps and gives a short string. */
function readsFile(expression: Expression): boolean {
  return expression.kind === 'call' && expression.name.startsWith('file');
}

function operandsOf(expression: Expression, { scope }: Evaluation): Operand[] {
  return traversalsOf(expression).map((traversal) => {
    const problems: Diagnostics = [];
    return { value: scope.resolve(traversal, problems), fails: problems.length > 0 };
  });
}

function isSameOperand(a: Operand, b: Operand | undefined): boolean {
  return a.fails === b?.fails && isInterchangeable(a.value, b.value);
}

/** A quick test that one value can stand in for another. It never looks inside a container, so it may miss an equal one. */
export function isInterchangeable(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.marks !== b.marks || a.type !== b.type || a.deprecations !== b.deprecations) return false;
  if (isSequence(a)) return isSequence(b) && a.items === b.items;
  if (isMapping(a)) return isMapping(b) && a.entries === b.entries;
  if (a.kind === 'null' || b.kind === 'null') return a.kind === b.kind;
  if (a.kind !== 'unknown') return 'value' in b && a.value === b.value;
  if (b.kind !== 'unknown' || a.untilApply !== b.untilApply || a.refinement !== b.refinement) return false;
  const identity = identityOf(a);
  return identity !== undefined && identity === identityOf(b);
}
