import { counted, quote, shortened } from '../diagnostics/index.js';
import { deepMarks, isSequence } from './inspect.js';
import * as num from './number.js';
import { isCollectionType } from './type-facts.js';
import type { Type } from './type.js';
import { MARK, type Marks, type Path, type Value } from './value.js';

/** The marks that keep a value out of messages. */
export const SECRET_MARKS: Marks = MARK.sensitive | MARK.ephemeral | MARK.private;

const PLAIN_NAME = /^[A-Za-z_][\w-]*$/;
const LONGEST_NUMBER = 40;

/** As it would be written after a name: `.rules[0]["a b"]`. */
export function describePath(path: Path): string {
  return path
    .map((step) => {
      if (typeof step === 'number') return `[${step}]`;
      return PLAIN_NAME.test(step) ? `.${step}` : `[${quote(step)}]`;
    })
    .join('');
}

/** `string`, `list of number`, `object`. */
export function describeType(type: Type): string {
  if (isCollectionType(type)) return `${type.kind} of ${describeType(type.element)}`;
  return type.kind === 'dynamic' ? 'any type' : type.kind;
}

/** `a string`, `an object`. */
export function aType(type: Type): string {
  if (type.kind === 'dynamic') return 'a value of any type';
  return `${type.kind === 'object' ? 'an' : 'a'} ${describeType(type)}`;
}

/** Whether the value's content, keys and length must stay out of messages. No check may pass or fail on this. */
export function isSecret(value: Value): boolean {
  return (value.marks & SECRET_MARKS) !== MARK.none;
}

/** Whether the value or some part of it must stay out of messages. */
export function holdsSecret(value: Value): boolean {
  return (deepMarks(value) & SECRET_MARKS) !== MARK.none;
}

/** The word for why secret values are not shown. */
export function secrecyOf(...values: readonly Value[]): 'sensitive' | 'private' {
  return values.some((value) => deepMarks(value) & (MARK.sensitive | MARK.ephemeral)) ? 'sensitive' : 'private';
}

/** A few words that can follow "is": `"web"`, `3`, `a list of string with 2 elements`. */
export function describeValue(value: Value): string {
  if (value.marks & MARK.sensitive) return 'a sensitive value';
  if (isSecret(value)) return value.marks & MARK.ephemeral ? 'an ephemeral value' : 'a private value';
  switch (value.kind) {
    case 'null':
      return 'null';
    case 'unknown':
      return `${value.type.kind === 'dynamic' ? 'a value' : aType(value.type)} that is not known yet`;
    case 'string':
      return quote(value.value);
    case 'bool':
      return String(value.value);
    case 'number':
      return shortened(num.format(value.value), LONGEST_NUMBER);
    default: {
      const length = isSequence(value) ? value.items.length : value.entries.size;
      return `${aType(value.type)} with ${counted(length, value.kind === 'object' ? 'attribute' : 'element')}`;
    }
  }
}
