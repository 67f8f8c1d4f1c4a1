import {
  deprecationsOf,
  holdsPrivate,
  MARK,
  withDeprecation,
  withMarks,
  type Marks,
  type Value,
} from '../../values/index.js';

/** These marks are passed from operands to results centrally, so that no kind of expression can lose them. */
export const INHERITED_MARKS: Marks = MARK.private | MARK.deprecated;

/** What is computed from something private is private, unless it is a container with the private part inside it. */
export function inheritPrivacy(result: Value, operands: readonly Value[]): Value {
  return !holdsPrivate(result) && operands.some(holdsPrivate) ? withMarks(result, MARK.private) : result;
}

/** A result that took on the deprecated mark also takes the reasons, except those that its parts still have. */
export function inheritDeprecations(result: Value, operands: readonly Value[]): Value {
  if (!(result.marks & MARK.deprecated) || result.deprecations) return result;
  const inside = deprecationsOf(result);
  const reasons = new Set(operands.flatMap(deprecationsOf));
  const own = [...reasons].filter((reason) => !inside.includes(reason));
  return withDeprecation(result, ...(own.length > 0 ? own : reasons));
}
