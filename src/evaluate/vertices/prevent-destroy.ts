import type { Resource } from '../../config/index.js';
import { convert, MARK, types, waitsForApply } from '../../values/index.js';
import { badGuard } from '../messages/values.js';
import type { Frame } from '../scope/frame.js';

/** Whether a plan fails if it destroys an instance of a block. Undefined when only we cannot tell. */
export function readPreventDestroy(outer: Frame, resource: Resource, hasInstances: boolean): boolean | undefined {
  const { preventDestroy = false, preventDestroyWhen: expression } = resource;
  if (!expression) return preventDestroy;
  const frame = outer.within({});
  // A plan evaluates it only for an object, so where there may be none it may well fail.
  const given = frame.evaluate(expression, !hasInstances);
  const value = convert(given, types.bool);
  if (value.kind === 'failure' || value.marks & (MARK.sensitive | MARK.ephemeral)) {
    if (hasInstances) frame.report(badGuard(given, expression.range), expression);
    return undefined;
  }
  // A guard that gives no answer stops the destruction too.
  if (value.kind === 'null' || waitsForApply(given)) return true;
  return value.kind === 'bool' ? value.value : undefined;
}
