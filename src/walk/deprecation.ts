import type { Expression } from '../hcl/index.js';
import { deepMarks, MARK, withoutMarks, withoutMarksDeep, type Value } from '../values/index.js';
import { partOf } from './expression-parts.js';
import type { Frame } from './frame.js';
import { markedPaths } from './marked-paths.js';
import { deprecatedValueUsed } from './messages/values.js';

/** Warns of a value that is deprecated as a whole. Deprecated parts travel on, and are met where they are used. */
export function withoutDeprecation(frame: Frame, value: Value, expression: Expression): Value {
  if (!(value.marks & MARK.deprecated)) return value;
  frame.report(deprecatedValueUsed(frame.deprecation, expression.range));
  return withoutMarks(value, MARK.deprecated);
}

/** Warns of each deprecated part of a value that goes no further. */
export function withoutDeprecatedParts(frame: Frame, value: Value, expression: Expression): Value {
  if (!(deepMarks(value) & MARK.deprecated)) return value;
  for (const path of markedPaths(value, MARK.deprecated)) {
    frame.report(deprecatedValueUsed(frame.deprecation, partOf(expression, path).range));
  }
  return withoutMarksDeep(value, MARK.deprecated);
}
