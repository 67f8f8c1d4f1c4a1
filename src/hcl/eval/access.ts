import type { Diagnostic, Diagnostics, Range } from '../../diagnostics/index.js';
import {
  convert,
  isMapping,
  isSequence,
  normalizeText,
  num,
  types,
  UNKNOWN,
  unknownValue,
  withMarks,
  type Type,
  type Value,
} from '../../values/index.js';
import type { Index, Step } from '../ast.js';
import { valueOf, type Evaluation } from './evaluation.js';
import * as messages from './messages/access.js';

type Outcome = Value | Diagnostic;

export function applySteps(value: Value, steps: readonly Step[], diagnostics: Diagnostics): Value {
  if (steps.length === 0) return value;
  let current = value;
  for (const step of steps) {
    const outcome =
      step.kind === 'attribute'
        ? getAttribute(current, normalizeText(step.name), step.range)
        : getElement(current, step.key, step.range);
    if ('severity' in outcome) return fail(outcome, diagnostics);
    current = withMarks(outcome, current.marks);
  }
  return current;
}

export function evaluateIndex({ collection, key, bracketRange }: Index, evaluation: Evaluation): Value {
  const source = valueOf(collection, evaluation);
  const outcome = getElement(source, valueOf(key, evaluation), bracketRange);
  return 'severity' in outcome ? fail(outcome, evaluation.diagnostics) : withMarks(outcome, source.marks);
}

function fail(diagnostic: Diagnostic, diagnostics: Diagnostics): Value {
  diagnostics.push(diagnostic);
  return UNKNOWN;
}

/** A part of an unknown value is unknown for as long as the whole is. */
function unknownPart(whole: Value, type: Type | undefined): Value | undefined {
  if (whole.kind !== 'unknown' || !type) return undefined;
  return whole.untilApply ? { ...unknownValue(type), untilApply: true } : unknownValue(type);
}

function entryOf(source: Value, name: string): Value | undefined {
  if (isMapping(source)) return source.entries.get(name);
  const { type } = source;
  if (type.kind === 'object') return unknownPart(source, type.attributes.get(name));
  return type.kind === 'map' ? unknownPart(source, type.element) : undefined;
}

function getAttribute(source: Value, name: string, range: Range): Outcome {
  if (source.kind === 'null') return messages.attributeOfNull(name, range);
  switch (source.type.kind) {
    case 'object':
      return entryOf(source, name) ?? messages.noSuchAttribute(source, name, range);
    case 'map':
      return entryOf(source, name) ?? messages.noSuchMapElement(source, name, range);
    case 'dynamic':
      return source;
    default:
      return messages.hasNoAttributes(source, name, range);
  }
}

function getElement(source: Value, key: Value, range: Range): Outcome {
  if (source.kind === 'null') return messages.indexOfNull(range);
  if (key.kind === 'null') return messages.nullKey(range);
  const { kind } = source.type;
  if (kind === 'dynamic' || key.type.kind === 'dynamic') return unknownPart(source, types.dynamic) ?? UNKNOWN;
  if (kind === 'list' || kind === 'tuple') return elementAtPosition(source, key, range);
  if (kind === 'map' || kind === 'object') return elementAtKey(source, key, range);
  return messages.notIndexable(source, range);
}

function anyElement({ type }: Value): Value {
  return type.kind === 'list' || type.kind === 'map' ? unknownValue(type.element) : UNKNOWN;
}

function elementAtPosition(source: Value, given: Value, range: Range): Outcome {
  const key = convert(given, types.number);
  if (key.kind === 'failure') return messages.unsuitableKey(source, key, range);
  if (key.kind !== 'number') return anyElement(source);
  const { type } = source;
  const position = num.isInteger(key.value) ? num.toFloat(key.value) : -1;
  const element = isSequence(source)
    ? source.items[position]
    : unknownPart(source, type.kind === 'tuple' ? type.elements[position] : anyElement(source).type);
  if (!element) return messages.noSuchPosition(source, key, range);
  return source.kind === 'unknown' && type.kind === 'list' ? element : withMarks(element, key.marks);
}

function elementAtKey(source: Value, given: Value, range: Range): Outcome {
  const key = convert(given, types.string);
  if (key.kind === 'failure') return messages.unsuitableKey(source, key, range);
  if (key.kind !== 'string') return anyElement(source);
  const element = entryOf(source, key.value);
  if (!element) return messages.noSuchKey(source, key, range);
  // As in Terraform, a sensitive key makes the element of a map sensitive, but not the attribute of an object.
  return source.kind === 'map' ? withMarks(element, key.marks) : element;
}
