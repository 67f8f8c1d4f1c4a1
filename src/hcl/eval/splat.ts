import {
  elementTypeOf,
  isNotNull,
  isSequence,
  lengthRange,
  listValue,
  NOT_NULL,
  refine,
  tupleValue,
  types,
  UNKNOWN,
  unknownValue,
  withMarks,
  type Type,
  type Value,
} from '../../values/index.js';
import type { Splat } from '../ast.js';
import { failedSince, valueOf, type Evaluation } from './evaluation.js';
import { Loop } from './loop.js';
import { splatOfNull } from './messages/access.js';

type Each = (item: Value) => Value;

export function evaluateSplat(splat: Splat, evaluation: Evaluation): Value {
  const { diagnostics } = evaluation;
  const before = diagnostics.length;
  const source = valueOf(splat.source, evaluation);
  const loop = new Loop(source, diagnostics);
  const each: Each = (splatItem) => loop.turn(() => valueOf(splat.each, { ...evaluation, splatItem }));
  if (failedSince(before, diagnostics)) {
    each(UNKNOWN);
    return UNKNOWN;
  }
  const { kind } = source.type;
  if (kind !== 'list' && kind !== 'set' && kind !== 'tuple') return withMarks(overSingle(source, each), source.marks);
  if (source.kind === 'null') {
    diagnostics.push(splatOfNull(source, splat.source.range));
    return UNKNOWN;
  }
  const result = overSequence(source, each);
  return failedSince(before, diagnostics) ? unknownValue(result.type) : withMarks(result, source.marks);
}

/** Anything but a sequence counts as a tuple of itself, or as an empty one when it is null. */
function overSingle(source: Value, each: Each): Value {
  if (source.kind === 'null') return tupleValue([]);
  if (source.type.kind === 'dynamic') return UNKNOWN;
  const item = each(source);
  return isNotNull(source) ? tupleValue([item]) : UNKNOWN;
}

function overSequence(source: Value, each: Each): Value {
  const { type } = source;
  const typeAfter = (element: Type): Type => each(unknownValue(element)).type;
  if (isSequence(source) && source.items.length > 0) {
    const items = source.items.map(each);
    return type.kind === 'tuple' ? tupleValue(items) : listValue(items, elementTypeOf(items));
  }
  if (type.kind === 'tuple') {
    return isSequence(source) ? source : unknownValue(types.tuple(type.elements.map(typeAfter)), NOT_NULL);
  }
  const element = typeAfter('element' in type ? type.element : types.dynamic);
  return refine(unknownValue(types.list(element)), { notNull: true, ...lengthRange(source) });
}
