import { error, quote, textOf, type Cause, type Diagnostic, type Range } from '../../../diagnostics/index.js';
import {
  aType,
  describePath,
  describeValue,
  holdsSecret,
  neverUnify,
  secrecyOf,
  unify,
  type ConversionFailure,
  type Path,
  type Type,
  type Value,
} from '../../../values/index.js';
import type { Binary, Call, Expression, ObjectItem, ObjectLiteral, Traversal, Unary } from '../../ast.js';

export function variablesNotAllowed({ root, rootRange }: Traversal): Diagnostic {
  const detail = `Only a constant can stand here, so ${quote(root)} cannot be looked up. If it is meant as text, put it in quotes.`;
  return error('not-constant', 'Variables not allowed', detail, rootRange);
}

export function functionsNotAllowed({ name, range }: Call): Diagnostic {
  const detail = `Only a constant can stand here, so ${name}() cannot be called. Write out its result.`;
  return error('not-constant', 'Function calls not allowed', detail, range);
}

/** The same finding with nothing in it that could come from a secret collection. */
export function withoutDetail(
  { severity, code, summary, subject, stage, cause }: Diagnostic,
  collection: Value,
): Diagnostic {
  const detail = `This goes wrong for an element of a ${secrecyOf(collection)} collection, so the particulars are not shown.`;
  return { severity, code, summary, subject, stage, cause, detail };
}

export function invalidOperand(operator: string, failure: ConversionFailure, subject: Range): Diagnostic {
  const detail = `The ${operator} operator cannot take this: ${failure.message}.`;
  return error('invalid-operand', 'Invalid operand', detail, subject);
}

export function operationFailed({ operator, range }: Binary | Unary, reason: string): Diagnostic {
  return error('invalid-operand', 'Operation failed', `The ${operator} operator fails here: ${reason}.`, range);
}

export function nullOperand(expression: Binary | Unary, operand: Expression): Diagnostic {
  if (expression.kind === 'unary') return operationFailed(expression, 'its operand is null');
  return operationFailed(expression, `its ${operand === expression.left ? 'left' : 'right'} side is null`);
}

export function invalidCondition(condition: Value, subject: Range): Diagnostic {
  if (condition.kind === 'null') {
    return error('null-value', 'Null condition', 'A condition must be true or false, and this one is null.', subject);
  }
  const detail = `A condition must be true or false, and this one is ${aType(condition.type)}. Compare it with something.`;
  return error('invalid-condition', 'Incorrect condition type', detail, subject);
}

function partAt(type: Type, step: string | number): Type | undefined {
  if (type.kind === 'object' && typeof step === 'string') return type.attributes.get(step);
  return type.kind === 'tuple' && typeof step === 'number' ? type.elements[step] : undefined;
}

function stepsOf(type: Type): (string | number)[] {
  if (type.kind === 'object') return [...type.attributes.keys()].sort();
  return type.kind === 'tuple' ? [...type.elements.keys()] : [];
}

/** Names the innermost place where two types that do not unify differ. */
function describeClash(a: Type, b: Type, path: Path): string {
  const place = path.length > 0 ? `At ${describePath(path).replace(/^\./, '')}, the` : 'The';
  for (const step of a.kind === b.kind ? [...stepsOf(a), ...stepsOf(b)] : []) {
    const [x, y] = [partAt(a, step), partAt(b, step)];
    if (x && y && !unify([x, y])) return describeClash(x, y, [...path, step]);
    if (x && y) continue;
    if (typeof step === 'number') return `${place} tuples differ in length, and their elements share no type.`;
    return `${place} ${x ? 'first' : 'second'} result has the attribute ${quote(step)} and the other does not, and the attributes share no type that would make both a map.`;
  }
  return `${place} first result is ${aType(a)} and the second is ${aType(b)}.`;
}

function inconsistent(detail: string, subject: Range, cause: Cause | undefined): Diagnostic {
  return error('inconsistent-types', 'Inconsistent conditional result types', detail, subject, { cause });
}

export function inconsistentResults(a: Value, b: Value, subject: Range): Diagnostic {
  const secret = holdsSecret(a) || holdsSecret(b);
  const clash = secret ? `These do not, and they hold ${secrecyOf(a, b)} values.` : describeClash(a.type, b.type, []);
  const cause = neverUnify(a.type, b.type) ? undefined : 'no-common-type';
  return inconsistent(`Both results of a conditional must convert to one type. ${clash}`, subject, cause);
}

export function unconvertibleResult(failure: ConversionFailure, subject: Range): Diagnostic {
  const detail = `This result does not convert to the type that the two share: ${failure.message}.`;
  return inconsistent(detail, subject, 'no-common-type');
}

export function invalidInterpolation(value: Value, subject: Range): Diagnostic {
  const detail =
    value.kind === 'null'
      ? 'This is null, which cannot be put into a string. Give it a fallback, as with coalesce().'
      : `This is ${aType(value.type)}, which cannot be put into a string. Pick one element, or use join() or jsonencode().`;
  return error('invalid-interpolation', 'Invalid template interpolation value', detail, subject);
}

export function ambiguousKey({ range }: Traversal): Diagnostic {
  const text = textOf(range);
  const detail = `Write (${text}) to take the key from that reference, or put it in quotes to use it as it stands.`;
  const fix = { description: 'Put the key in parentheses', edits: [{ range, text: `(${text})` }], automatic: false };
  return error('invalid-key', 'Ambiguous attribute key', detail, range, { fix });
}

export function nullObjectKey(object: ObjectLiteral, { key, value }: ObjectItem): Diagnostic {
  const detail = `A key must be a string, and ${quote(textOf(key.range))} gives null.`;
  return object.fromJson
    ? error('invalid-key', 'Invalid object key expression', detail, key.range)
    : error('invalid-key', 'Null value as key', detail, value.range);
}

export function unsuitableObjectKey(
  object: ObjectLiteral,
  { key }: ObjectItem,
  failure: ConversionFailure,
): Diagnostic {
  const summary = object.fromJson ? 'Invalid object key expression' : 'Incorrect key type';
  return error('invalid-key', summary, `This cannot be a key: ${failure.message}.`, key.range);
}

export function duplicateJsonKey(key: Value, subject: Range): Diagnostic {
  const detail = `This object already has the same key, ${describeValue(key)}. Remove one of the two.`;
  return error('duplicate-key', 'Duplicate object attribute', detail, subject);
}
