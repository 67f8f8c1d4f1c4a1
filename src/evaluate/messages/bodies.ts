import { counted, error, quote, type Diagnostic, type Range } from '../../diagnostics/index.js';
import type { Attribute } from '../../hcl/index.js';
import { describeValue, type ConversionFailure, type Value } from '../../values/index.js';

export function wrongArgumentType({ name, expression }: Attribute, failure: ConversionFailure): Diagnostic {
  const detail = `This value does not fit ${quote(name)}: ${failure.message}.`;
  return error('wrong-type', 'Incorrect attribute value type', detail, expression.range, { cause: failure.cause });
}

export function badDynamicCollection(value: Value, subject: Range): Diagnostic {
  const detail = `A dynamic block needs a list, set or map to go through, but this is ${describeValue(value)}.`;
  return error('invalid-dynamic-block', 'Invalid dynamic for_each value', detail, subject);
}

export function duplicateBlock(type: string, subject: Range): Diagnostic {
  const detail = `There is already such a ${quote(type)} block here. Merge the two.`;
  return error('duplicate-block', `Duplicate ${type} block`, detail, subject);
}

export function missingBlock(type: string, subject: Range): Diagnostic {
  return error('missing-block', `Missing ${type} block`, `Add a ${quote(type)} block here.`, subject);
}

export function tooFewBlocks(type: string, least: number, subject: Range): Diagnostic {
  const detail = `This needs at least ${counted(least, `${quote(type)} block`)}.`;
  return error('missing-block', `Insufficient ${type} blocks`, detail, subject);
}

export function tooManyBlocks(type: string, most: number, subject: Range): Diagnostic {
  const detail = `This takes at most ${counted(most, `${quote(type)} block`)}.`;
  return error('duplicate-block', `Too many ${type} blocks`, detail, subject);
}
