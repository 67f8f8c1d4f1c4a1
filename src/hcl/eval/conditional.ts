import { spanning } from '../../diagnostics/index.js';
import {
  childTypes,
  convert,
  deepMarks,
  enforceTypeLimits,
  isCollectionType,
  isContainer,
  isNotNull,
  isPrimitiveType,
  lengthRange,
  MARK,
  mixedElements,
  nullValue,
  num,
  numberRange,
  refine,
  resultOfForm,
  types,
  typesEqual,
  unify,
  UNKNOWN,
  unknownValue,
  withMarks,
  type Bound,
  type ConversionFailure,
  type Refinement,
  type Type,
  type Value,
} from '../../values/index.js';
import type { Conditional } from '../ast.js';
import type { Evaluation } from '../scope.js';
import { accept, asOperand, attempt, valueOf } from './evaluation.js';
import { inconsistentResults, invalidCondition, unconvertibleResult } from './messages/expressions.js';

/** Both branches are evaluated for their types, but only the problems of the chosen one count. */
export function evaluateConditional(expression: Conditional, evaluation: Evaluation): Value {
  const { diagnostics, work } = evaluation;
  const whenTrue = attempt(expression.whenTrue, evaluation);
  const whenFalse = attempt(expression.whenFalse, evaluation);
  const type = resultType(whenTrue.value, whenFalse.value);
  if (!type) {
    const both = spanning(expression.whenTrue.range, expression.whenFalse.range);
    diagnostics.push(inconsistentResults(whenTrue.value, whenFalse.value, both));
    return UNKNOWN;
  }
  if (type.kind !== 'dynamic' && type !== whenTrue.value.type && type !== whenFalse.value.type) {
    work.spendOnType(whenTrue.value);
    work.spendOnType(whenFalse.value);
  }
  const given = valueOf(expression.condition, evaluation);
  const marks = given.marks | whenTrue.value.marks | whenFalse.value.marks;
  if (given.kind === 'unknown') {
    const operands = [given, asOperand(whenTrue), asOperand(whenFalse)];
    return withMarks(resultOfForm('conditional', operands, eitherOf(whenTrue.value, whenFalse.value, type)), marks);
  }
  const condition = convert(given, types.bool);
  if (condition.kind !== 'bool') {
    diagnostics.push(invalidCondition(given, expression.condition.range));
    return unknownValue(type);
  }
  const chosen = condition.value ? whenTrue : whenFalse;
  const other = condition.value ? whenFalse : whenTrue;
  accept(chosen, evaluation);
  const result = convertResult(chosen.value, other.value.type, type);
  // A result that was converted shows the type of the other, which may have private keys.
  const otherPrivacy = result === chosen.value ? MARK.none : deepMarks(other.value) & MARK.private;
  if (result.kind !== 'failure') return withMarks(result, marks | otherPrivacy);
  diagnostics.push(unconvertibleResult(result, (condition.value ? expression.whenTrue : expression.whenFalse).range));
  return unknownValue(type);
}

/** Terraform does not unify the elements of a tuple or an object when the other result is a collection of `any`. */
function convertResult(value: Value, other: Type, type: Type): Value | ConversionFailure {
  const isOpen =
    other.kind === type.kind && (type.kind === 'list' || type.kind === 'map') && type.element.kind === 'dynamic';
  if (!isOpen || !isContainer(value)) return convert(value, type);
  const elements = childTypes(value.type);
  const isMixed = elements.some((element) => !typesEqual(element, elements[0] ?? element));
  return isMixed && elements.every(({ kind }) => kind !== 'dynamic') ? mixedElements(type.kind) : convert(value, type);
}

function isPlainNull(value: Value): boolean {
  return value.kind === 'null' && value.type.kind === 'dynamic' && (value.marks & ~MARK.private) === MARK.none;
}

function resultType(a: Value, b: Value): Type | undefined {
  if (isPlainNull(a)) return b.type;
  if (isPlainNull(b) || (a.type === b.type && isPrimitiveType(a.type))) return a.type;
  return a.type.kind === 'dynamic' || b.type.kind === 'dynamic' ? types.dynamic : unify([a.type, b.type]);
}

/** An unknown that keeps what holds for both values. */
function eitherOf(a: Value, b: Value, type: Type): Value {
  enforceTypeLimits(type);
  if (a.kind === 'null' && b.kind === 'null') return nullValue(type);
  return refine(unknownValue(type), { notNull: isNotNull(a) && isNotNull(b), ...sharedBounds(a, b) });
}

function sharedBounds(a: Value, b: Value): Refinement {
  if (a.type.kind === 'number' && b.type.kind === 'number') {
    const [x, y] = [numberRange(a), numberRange(b)];
    return { min: outerBound(x.min, y.min, -1), max: outerBound(x.max, y.max, 1) };
  }
  if (!isCollectionType(a.type) || !typesEqual(a.type, b.type)) return {};
  const [x, y] = [lengthRange(a), lengthRange(b)];
  return { minLength: Math.min(x.minLength, y.minLength), maxLength: Math.max(x.maxLength, y.maxLength) };
}

/** The bound that lies further in a direction. */
function outerBound(a: Bound, b: Bound, direction: 1 | -1): Bound {
  const order = num.compare(a.value, b.value) * direction;
  return order > 0 || (order === 0 && a.inclusive) ? a : b;
}
