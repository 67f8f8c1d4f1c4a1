import {
  convert,
  MARK,
  objectValue,
  resultOfForm,
  stringValue,
  types,
  UNKNOWN,
  withMarks,
  type Marks,
  type Value,
} from '../../values/index.js';
import type { Expression, ObjectLiteral } from '../ast.js';
import type { Evaluation } from '../scope.js';
import { valueOf } from './evaluation.js';
import { ambiguousKey, duplicateJsonKey, nullObjectKey, unsuitableObjectKey } from './messages/expressions.js';
import { asKeyword } from './static.js';

/** The name that a key such as `name` or `null` stands for, where it would be an expression anywhere else. */
export function bareKey(object: ObjectLiteral, key: Expression): string | undefined {
  return object.fromJson ? undefined : asKeyword(key);
}

function evaluateKey(object: ObjectLiteral, key: Expression, evaluation: Evaluation): Value {
  const name = bareKey(object, key);
  if (name !== undefined) return stringValue(name);
  if (key.kind !== 'traversal') return valueOf(key, evaluation);
  evaluation.diagnostics.push(ambiguousKey(key));
  return UNKNOWN;
}

export function evaluateObject(object: ObjectLiteral, evaluation: Evaluation): Value {
  const { diagnostics } = evaluation;
  const entries = new Map<string, Value>();
  const operands: Value[] = [];
  let marks: Marks = MARK.none;
  let known = true;
  for (const item of object.items) {
    const key = convert(evaluateKey(object, item.key, evaluation), types.string);
    const value = valueOf(item.value, evaluation);
    if (key.kind === 'failure') diagnostics.push(unsuitableObjectKey(object, item, key));
    else if (key.kind === 'null') diagnostics.push(nullObjectKey(object, item));
    else marks |= key.marks;
    if (key.kind !== 'failure') operands.push(key, value);
    if (key.kind !== 'string') known = false;
    else if (object.fromJson && entries.has(key.value)) diagnostics.push(duplicateJsonKey(key, item.key.range));
    else entries.set(key.value, value);
  }
  return known ? withMarks(objectValue(entries), marks) : resultOfForm('object', operands, UNKNOWN);
}
