import type { Range } from '../../diagnostics/index.js';
import { ignoresNestedDeprecations } from '../../graph/index.js';
import type { Expression } from '../../hcl/index.js';
import { deepMarks, MARK, withoutMarks, withoutMarksDeep, type Path, type Value } from '../../values/index.js';
import { deprecatedValueUsed } from '../messages/values.js';
import { markedParts } from '../provenance/marked-paths.js';
import type { Frame } from './frame.js';

/** One warning for each deprecated thing that the value comes from. */
function reportDeprecatedUse(frame: Frame, { deprecations }: Value, subject: Range): void {
  if (ignoresNestedDeprecations(frame.module.node)) return;
  for (const reason of deprecations ?? [undefined]) {
    const warning = deprecatedValueUsed(reason, subject);
    frame.report({ ...warning, identity: warning.detail, mayQuotePrivate: false });
  }
}

/** Warns of a value that is deprecated as a whole. Deprecated parts travel on, and are met where they are used. */
export function withoutDeprecation(frame: Frame, value: Value, expression: Expression): Value {
  if (!(value.marks & MARK.deprecated)) return value;
  reportDeprecatedUse(frame, value, expression.range);
  return withoutMarks(value, MARK.deprecated);
}

/** Warns of each deprecated part of a value that goes no further. */
export function withoutDeprecatedParts(frame: Frame, value: Value, placeOf: (path: Path) => Range): Value {
  if (!(deepMarks(value) & MARK.deprecated)) return value;
  for (const { path, part } of markedParts(value, MARK.deprecated)) reportDeprecatedUse(frame, part, placeOf(path));
  return withoutMarksDeep(value, MARK.deprecated);
}
