import { counted, quote } from '../diagnostics/index.js';
import { isSequence } from './inspect.js';
import * as num from './number.js';
import { isCollectionType } from './type-facts.js';
import type { Type } from './type.js';
import { MARK, type Value } from './value.js';

/** The way to a part of a value: attribute names and keys, and positions. */
export type Path = readonly (string | number)[];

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

/** Whether the value's content, keys and length must stay out of messages. */
export function isSecret(value: Value): boolean {
  return (value.marks & (MARK.sensitive | MARK.ephemeral)) !== MARK.none;
}

/** A few words that can follow "is": `"web"`, `3`, `a list of string with 2 elements`. */
export function describeValue(value: Value): string {
  if (isSecret(value)) return value.marks & MARK.sensitive ? 'a sensitive value' : 'an ephemeral value';
  switch (value.kind) {
    case 'null':
      return 'null';
    case 'unknown':
      return `${value.type.kind === 'dynamic' ? 'a value' : aType(value.type)} that is not known yet`;
    case 'string':
      return quote(value.value);
    case 'bool':
      return String(value.value);
    case 'number': {
      const text = num.format(value.value);
      return text.length > LONGEST_NUMBER ? `${text.slice(0, LONGEST_NUMBER)}…` : text;
    }
    default: {
      const length = isSequence(value) ? value.items.length : value.entries.size;
      return `${aType(value.type)} with ${counted(length, value.kind === 'object' ? 'attribute' : 'element')}`;
    }
  }
}
