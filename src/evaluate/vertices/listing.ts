import type { Listing } from '../../config/index.js';
import type { Layout } from '../../graph/index.js';
import { missingItemRange, type Expression } from '../../hcl/index.js';
import { convert, num, types, UNKNOWN, type Type, type Value } from '../../values/index.js';
import { badLimit, missingListConfig, nullListArgument } from '../messages/listings.js';
import { wrongValueType } from '../messages/values.js';
import type { Frame } from '../scope/frame.js';

/** Checks what a `list` block has besides its `config`. False when that is missing, and so is not worth decoding. */
export function checkListing(
  frame: Frame,
  { limit, includeResource, hasConfig }: Listing,
  { schema, body }: Layout,
): boolean {
  const most = limit && readArgument(frame, 'limit', limit, types.number);
  if (limit && most?.kind === 'number' && (!num.isInteger(most.value) || num.toFloat(most.value) < 0)) {
    frame.report(badLimit(limit.range), limit);
  }
  if (includeResource) readArgument(frame, 'include_resource', includeResource, types.bool);
  const required = hasConfig ? [] : [...(schema?.attributes ?? [])].filter(([, attribute]) => attribute.required);
  if (required.length > 0) {
    frame.report(
      missingListConfig(
        required.map(([name]) => name),
        missingItemRange(body),
      ),
    );
  }
  return required.length === 0;
}

function readArgument(frame: Frame, name: string, expression: Expression, type: Type): Value {
  const value = convert(frame.evaluate(expression), type);
  if (value.kind === 'null') frame.report(nullListArgument(name, expression.range), expression);
  if (value.kind !== 'failure') return value;
  frame.report(wrongValueType(name, value, expression.range), expression);
  return UNKNOWN;
}
