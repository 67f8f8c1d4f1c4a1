import {
  elementOf,
  elementTypeOf,
  isNotNull,
  isSequence,
  isSequenceType,
  lengthRange,
  listValue,
  MARK,
  NOT_NULL,
  refine,
  resultOfForm,
  tupleValue,
  types,
  UNKNOWN,
  unknownValue,
  withMarks,
  type Type,
  type Value,
} from '../../values/index.js';
import type { Splat } from '../ast.js';
import type { Evaluation } from '../scope.js';
import { failedSince, traced, valueOf } from './evaluation.js';
import { Loop } from './loop.js';
import { splatOfNull } from './messages/access.js';

type Each = (item: Value) => Value;

const ANY_ITEM = resultOfForm('splat-item', [], UNKNOWN);

export function evaluateSplat(splat: Splat, evaluation: Evaluation): Value {
  const before = evaluation.diagnostics.length;
  const source = valueOf(splat.source, evaluation);
  const result = withMarks(splatOver(source, splat, evaluation, before), source.marks & MARK.private);
  if (source.kind !== 'unknown' || !evaluation.work.tracesUnknowns) return result;
  return resultOfForm('splat', [source, ...traced([splat.each], { ...evaluation, splatItem: ANY_ITEM })], result);
}

/** `before` is how many diagnostics there were before the source was evaluated. */
function splatOver(source: Value, splat: Splat, evaluation: Evaluation, before: number): Value {
  const { diagnostics } = evaluation;
  const loop = new Loop(source, evaluation);
  const each: Each = (splatItem) => loop.iterate(() => valueOf(splat.each, { ...evaluation, splatItem }));
  if (failedSince(before, diagnostics)) {
    each(UNKNOWN);
    return UNKNOWN;
  }
  if (!isSequenceType(source.type)) return withMarks(overSingle(source, each), source.marks);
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
  const element = typeAfter(elementOf(type));
  return refine(unknownValue(types.list(element)), { notNull: true, ...lengthRange(source) });
}
