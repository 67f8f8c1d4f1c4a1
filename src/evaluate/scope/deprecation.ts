import type { Range } from '../../diagnostics/index.js';
import { ignoresNestedDeprecations } from '../../graph/index.js';
import type { Expression } from '../../hcl/index.js';
import { deepMarks, MARK, withoutMarks, withoutMarksDeep, type Value } from '../../values/index.js';
import { deprecatedValueUsed } from '../messages/values.js';
import { partOf } from '../provenance/expression-parts.js';
import { markedPaths } from '../provenance/marked-paths.js';
import type { Frame } from './frame.js';

export function reportDeprecatedUse(frame: Frame, subject: Range): void {
  if (!ignoresNestedDeprecations(frame.module.node)) frame.report(deprecatedValueUsed(frame.deprecation, subject));
}

/** Warns of a value that is deprecated as a whole. Deprecated parts travel on, and are met where they are used. */
export function withoutDeprecation(frame: Frame, value: Value, expression: Expression): Value {
  if (!(value.marks & MARK.deprecated)) return value;
  reportDeprecatedUse(frame, expression.range);
  return withoutMarks(value, MARK.deprecated);
}

/** Warns of each deprecated part of a value that goes no further. */
export function withoutDeprecatedParts(frame: Frame, value: Value, expression: Expression): Value {
  if (!(deepMarks(value) & MARK.deprecated)) return value;
  for (const path of markedPaths(value, MARK.deprecated)) {
    reportDeprecatedUse(frame, partOf(expression, path).range);
  }
  return withoutMarksDeep(value, MARK.deprecated);
}
