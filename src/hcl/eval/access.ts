import type { Diagnostic, Diagnostics, Range } from '../../diagnostics/index.js';
import {
  convert,
  elementOf,
  isMapping,
  isSequence,
  MARK,
  normalizeText,
  num,
  partOfUnknown,
  standingFor,
  stringValue,
  types,
  UNKNOWN,
  unknownValue,
  withMarks,
  withMarksOf,
  type Type,
  type Value,
} from '../../values/index.js';
import type { Index, Step } from '../ast.js';
import type { Evaluation } from '../scope.js';
import { valueOf } from './evaluation.js';
import * as messages from './messages/access.js';

type ValueOrProblem = Value | Diagnostic;

export function applySteps(value: Value, steps: readonly Step[], diagnostics: Diagnostics): Value {
  if (steps.length === 0) return value;
  let current = value;
  for (const step of steps) {
    const outcome =
      step.kind === 'attribute'
        ? getAttribute(current, normalizeText(step.name), step.range)
        : getElement(current, step.key, step.range);
    if ('severity' in outcome) return withMarks(fail(outcome, diagnostics), current.marks & MARK.private);
    current = withMarksOf(outcome, current);
  }
  return current;
}

export function evaluateIndex({ collection, key, bracketRange }: Index, evaluation: Evaluation): Value {
  const source = valueOf(collection, evaluation);
  const given = valueOf(key, evaluation);
  const outcome = getElement(source, given, bracketRange);
  if ('severity' in outcome) return fail(outcome, evaluation.diagnostics);
  return withMarks(withMarksOf(outcome, source), given.marks & MARK.private);
}

function fail(diagnostic: Diagnostic, diagnostics: Diagnostics): Value {
  diagnostics.push(diagnostic);
  return UNKNOWN;
}

function unknownPart(whole: Value, key: Value, type: Type | undefined): Value | undefined {
  return whole.kind === 'unknown' && type ? partOfUnknown(whole, key, type) : undefined;
}

function entryOf(source: Value, name: string): Value | undefined {
  if (isMapping(source)) return source.entries.get(name);
  const { type } = source;
  return unknownPart(source, stringValue(name), type.kind === 'object' ? type.attributes.get(name) : elementOf(type));
}

function getAttribute(source: Value, name: string, range: Range): ValueOrProblem {
  if (source.kind === 'null') return messages.attributeOfNull(name, range);
  switch (source.type.kind) {
    case 'object':
      return entryOf(source, name) ?? messages.noSuchAttribute(source, name, range);
    case 'map':
      return entryOf(source, name) ?? messages.noSuchMapElement(source, name, range);
    case 'dynamic':
      return unknownPart(source, stringValue(name), types.dynamic) ?? source;
    default:
      return messages.hasNoAttributes(source, name, range);
  }
}

function getElement(source: Value, key: Value, range: Range): ValueOrProblem {
  if (source.kind === 'null') return messages.indexOfNull(range);
  if (key.kind === 'null') return messages.nullKey(range);
  const { kind } = source.type;
  if (kind === 'dynamic' || key.type.kind === 'dynamic') {
    return unknownPart(source, key, types.dynamic) ?? anyElement(source, key, types.dynamic);
  }
  if (kind === 'list' || kind === 'tuple') return elementAtPosition(source, key, range);
  if (kind === 'map' || kind === 'object') return elementAtKey(source, key, range);
  return messages.notIndexable(source, range);
}

/** The element at a key that is not known. */
function anyElement(source: Value, key: Value, type = elementOf(source.type)): Value {
  return standingFor(unknownValue(type), { kind: 'part', of: source, key });
}

function elementAtPosition(source: Value, given: Value, range: Range): ValueOrProblem {
  const key = convert(given, types.number);
  if (key.kind === 'failure') return messages.unsuitableKey(source, key, range);
  if (key.kind !== 'number') return anyElement(source, key);
  const { type } = source;
  const position = num.isInteger(key.value) ? num.toFloat(key.value) : -1;
  const element = isSequence(source)
    ? source.items[position]
    : unknownPart(source, key, type.kind === 'tuple' ? type.elements[position] : elementOf(type));
  if (!element) return messages.noSuchPosition(source, key, range);
  return source.kind === 'unknown' && type.kind === 'list' ? element : withMarks(element, key.marks);
}

function elementAtKey(source: Value, given: Value, range: Range): ValueOrProblem {
  const key = convert(given, types.string);
  if (key.kind === 'failure') return messages.unsuitableKey(source, key, range);
  if (key.kind !== 'string') return anyElement(source, key);
  const element = entryOf(source, key.value);
  if (!element) return messages.noSuchKey(source, key, range);
  // As in Terraform, a sensitive key makes the element of a map sensitive, but not the attribute of an object.
  return source.kind === 'map' ? withMarks(element, key.marks) : element;
}
