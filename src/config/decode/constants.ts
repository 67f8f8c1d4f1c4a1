import { isError, type Diagnostics, type Range } from '../../diagnostics/index.js';
import { callsOf, evaluateConstant, traversalsOf, type Attribute, type Expression } from '../../hcl/index.js';
import { convert, types, type Value } from '../../values/index.js';
import { invalidConstraint, unsuitableValue } from '../messages/arguments.js';
import type { WrittenConstraint } from '../model.js';
import { parseConstraints } from '../versions.js';
import type { Decoding } from './decoding.js';

/** The value of an expression with no references or calls, or undefined if it has an error. */
export function constantOf(expression: Expression, diagnostics: Diagnostics): Value | undefined {
  const before = diagnostics.length;
  const value = evaluateConstant(expression, diagnostics);
  return value.kind === 'unknown' || diagnostics.slice(before).some(isError) ? undefined : value;
}

/** The string that an expression is, with no conversion. Anything else is undefined, and is not reported. */
export function constantString(expression: Expression): string | undefined {
  const value = constantOf(expression, []);
  return value?.kind === 'string' ? value.value : undefined;
}

/** Where the reference tools point when an expression's value is unsuitable: from its first operand or piece of text. */
export function valueRange(expression: Expression): Range {
  return { ...expression.range, start: firstPart(expression).range.start };
}

function firstPart(expression: Expression): Expression {
  switch (expression.kind) {
    case 'template':
      return expression.parts[0] ?? expression;
    case 'parentheses':
      return firstPart(expression.inner);
    case 'conditional':
      return firstPart(expression.condition);
    default:
      return expression;
  }
}

function decodeConstant(
  { expression }: Pick<Attribute, 'expression'>,
  kind: 'string' | 'bool',
  { diagnostics }: Decoding,
): Value | undefined {
  const value = constantOf(expression, diagnostics);
  const converted = value && convert(value, types[kind]);
  if (converted?.kind === kind) return converted;
  if (value) {
    const wanted = kind === 'bool' ? 'true or false, as a value' : 'a string';
    diagnostics.push(unsuitableValue(wanted, valueRange(expression)));
  }
  return undefined;
}

export function decodeString(
  attribute: Pick<Attribute, 'expression'> | undefined,
  decoding: Decoding,
): string | undefined {
  const value = attribute && decodeConstant(attribute, 'string', decoding);
  return value?.kind === 'string' ? value.value : undefined;
}

export function decodeBool(attribute: Attribute | undefined, decoding: Decoding): boolean | undefined {
  const value = attribute && decodeConstant(attribute, 'bool', decoding);
  return value?.kind === 'bool' ? value.value : undefined;
}

/** A version constraint, placed at its whole argument. Null, like no argument, asks for nothing. */
export function decodeConstraint(
  attribute: Attribute | undefined,
  diagnostics: Diagnostics,
): WrittenConstraint | undefined {
  const value = attribute && constantOf(attribute.expression, diagnostics);
  if (!value || value.kind === 'null') return undefined;
  const text = constraintText(value, attribute.expression.range, diagnostics);
  return text === undefined ? undefined : { text, range: attribute.range };
}

export function constraintText(value: Value, subject: Range, diagnostics: Diagnostics): string | undefined {
  const converted = convert(value, types.string);
  const text = converted.kind === 'string' ? converted.value : undefined;
  if (text !== undefined && parseConstraints(text, 'module')) return text;
  diagnostics.push(invalidConstraint(text, subject));
  return undefined;
}

/** Whether it has a reference or a call, and so is no constant. */
export function isComputedExpression(expression: Expression): boolean {
  return traversalsOf(expression).length + callsOf(expression).length > 0;
}
