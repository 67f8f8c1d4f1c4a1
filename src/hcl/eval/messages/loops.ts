import { error, type Diagnostic, type Range } from '../../../diagnostics/index.js';
import { aType, describeValue, type ConversionFailure, type Value } from '../../../values/index.js';

/** Why a converted value is of no use: it did not convert, or else it is null. */
export function reasonOf(result: Value | ConversionFailure): string {
  return result.kind === 'failure' ? result.message : 'it is null';
}

export function notIterable(collection: Value, subject: Range): Diagnostic {
  if (collection.kind === 'null') {
    const detail = 'This is null, so "for" has nothing to go through. Use an empty collection in its place.';
    return error('null-value', 'Iteration over null value', detail, subject);
  }
  const detail = `"for" goes through a list, set, tuple, map or object, and this is ${aType(collection.type)}.`;
  return error('wrong-type', 'Iteration over non-iterable value', detail, subject);
}

export function conditionAlwaysNull(subject: Range): Diagnostic {
  return error('null-value', 'Condition is null', 'What follows "if" must be true or false, and it is null.', subject);
}

export function invalidCondition(reason: string, subject: Range): Diagnostic {
  const detail = `What follows "if" must be true or false: ${reason}.`;
  return error('invalid-condition', "Invalid 'for' condition", detail, subject);
}

export function invalidKey(reason: string, subject: Range): Diagnostic {
  return error('invalid-key', 'Invalid object key', `What stands before "=>" must give a string: ${reason}.`, subject);
}

export function duplicateKey(key: Value, subject: Range): Diagnostic {
  const detail = `More than one element gives the same key, ${describeValue(key)}. Make the keys differ, or put "..." after the value to gather such elements in a list.`;
  return error('duplicate-key', 'Duplicate object key', detail, subject);
}
