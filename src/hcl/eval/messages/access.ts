import { counted, didYouMean, error, quote, type Diagnostic, type Range } from '../../../diagnostics/index.js';
import {
  aType,
  describeValue,
  isCollectionType,
  isMapping,
  isSecret,
  lengthRange,
  num,
  secrecyOf,
  type ConversionFailure,
  type NumberValue,
  type StringValue,
  type Value,
} from '../../../values/index.js';

const GUARD = 'Test for null first, or wrap the expression in try().';
/** A miss inside try() is routine, so searching a large map for a near key each time would cost too much. */
const MOST_CANDIDATES = 250;

/**
 * There is no fix to go with it, since the typo may be in the data and not in the code that reads it.
 * The keys of a sensitive value may be part of the secret, so none of them is named.
 */
function nearKeyHint(source: Value, name: string): string {
  if (isSecret(source) || lengthRange(source).maxLength > MOST_CANDIDATES) return '';
  if (source.type.kind === 'object') return didYouMean(name, source.type.attributes.keys());
  return isMapping(source) ? didYouMean(name, source.entries.keys()) : '';
}

export function attributeOfNull(name: string, subject: Range): Diagnostic {
  const detail = `The value before the dot is null, so it has no attribute ${quote(name)}. ${GUARD}`;
  return error('null-value', 'Attempt to get attribute from null value', detail, subject);
}

export function indexOfNull(subject: Range): Diagnostic {
  const detail = `The value before the brackets is null, so it has no elements. ${GUARD}`;
  return error('null-value', 'Attempt to index null value', detail, subject);
}

export function splatOfNull(source: Value, subject: Range): Diagnostic {
  const detail = `This is ${aType(source.type)} that is null, so [*] has no elements to go through. ${GUARD}`;
  return error('null-value', 'Splat of null value', detail, subject);
}

export function noSuchAttribute(source: Value, name: string, subject: Range): Diagnostic {
  const detail = `The object before the dot has no attribute ${quote(name)}.${nearKeyHint(source, name)}`;
  return error('unsupported-attribute', 'Unsupported attribute', detail, subject);
}

export function hasNoAttributes({ type }: Value, name: string, subject: Range): Diagnostic {
  const ofObjects = isCollectionType(type) && type.element.kind === 'object';
  const one = type.kind === 'set' ? '' : `[0].${name} for one element, or `;
  const advice = ofObjects || type.kind === 'tuple' ? ` Write ${one}[*].${name} for all elements.` : '';
  const detail = `The value before the dot is ${aType(type)}, which has no attributes.${advice}`;
  return error('unsupported-attribute', 'Unsupported attribute', detail, subject);
}

export function noSuchMapElement(source: Value, name: string, subject: Range): Diagnostic {
  const detail = `The map before the dot has no key ${quote(name)}.${nearKeyHint(source, name)}`;
  return error('invalid-index', 'Missing map element', detail, subject);
}

function invalidIndex(detail: string, subject: Range): Diagnostic {
  return error('invalid-index', 'Invalid index', detail, subject);
}

export function nullKey(subject: Range): Diagnostic {
  return invalidIndex('The key in the brackets is null. Give a number or a string.', subject);
}

export function notIndexable({ type }: Value, subject: Range): Diagnostic {
  const detail =
    type.kind === 'set'
      ? 'The members of a set have no position and no key. Go through them with "for", or convert the set with tolist().'
      : `The value before the brackets is ${aType(type)}, which has no elements.`;
  return invalidIndex(detail, subject);
}

export function unsuitableKey({ type }: Value, failure: ConversionFailure, subject: Range): Diagnostic {
  return invalidIndex(`This key cannot select from ${aType(type)}: ${failure.message}.`, subject);
}

export function noSuchKey(source: Value, key: StringValue, subject: Range): Diagnostic {
  const what = source.type.kind;
  if (isSecret(key)) return invalidIndex(`The ${what} does not have this key, which is ${secrecyOf(key)}.`, subject);
  return invalidIndex(`The ${what} has no key ${quote(key.value)}.${nearKeyHint(source, key.value)}`, subject);
}

export function noSuchPosition(source: Value, key: NumberValue, subject: Range): Diagnostic {
  const what = source.type.kind;
  if (isSecret(source) || isSecret(key)) return invalidIndex(`The ${what} has no element at this position.`, subject);
  const position = describeValue(key);
  if (!num.isInteger(key.value) || num.sign(key.value) < 0) {
    return invalidIndex(`A position in a ${what} is a whole number from 0 up, and ${position} is not.`, subject);
  }
  const length = lengthRange(source).maxLength;
  const extent = length === 0 ? 'is empty' : `has ${counted(length, 'element')}, counted from 0`;
  return invalidIndex(`The ${what} ${extent}, so there is none at position ${position}.`, subject);
}
