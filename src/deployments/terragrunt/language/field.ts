import type { Diagnostics, Range } from '../../../diagnostics/index.js';
import { asKeyword, type Expression, type Scope } from '../../../hcl/index.js';
import {
  aType,
  convert,
  holdsPrivate,
  isMapping,
  isSequence,
  types,
  UNKNOWN,
  withMarks,
  type Type,
  type Value,
} from '../../../values/index.js';
import { invalidChoice, unsuitableValue } from '../messages.js';

/** An evaluated argument, with where it is written. */
export interface Field {
  readonly name: string;
  readonly nameRange: Range;
  readonly expression: Expression;
  readonly value: Value;
  /** What the names in its expression mean. */
  readonly scope: Scope;
  /** Where a problem with its value goes. */
  readonly diagnostics: Diagnostics;
}

/** A block, or an object that stands for one. Its fields are evaluated when they are asked for. */
export interface EvaluatedBlock {
  readonly name: string;
  readonly header: Range;
  /** Undefined for one that is not set, or is null. */
  get(name: string): Field | undefined;
}

function converted(field: Field, type: Type): Value | undefined {
  const value = convert(field.value, type);
  if (value.kind !== 'failure') return value;
  field.diagnostics.push(unsuitableValue(field.name, aType(type), field.expression.range));
  return undefined;
}

/** Undefined when it is not set, not known, or of another type, which is reported. */
export function stringOf(field: Field | undefined): string | undefined {
  const value = field && converted(field, types.string);
  return value?.kind === 'string' ? value.value : undefined;
}

/** Also undefined when it is private, and so may not show in a name or a message. */
export function publicStringOf(field: Field | undefined): string | undefined {
  return field && !holdsPrivate(field.value) ? stringOf(field) : undefined;
}

/** One of some keywords. Any other word is reported. */
export function choiceOf<Choice extends string>(
  field: Field | undefined,
  choices: readonly Choice[],
): Choice | undefined {
  const written = stringOf(field);
  const choice = choices.find((candidate) => candidate === written);
  if (field && written !== undefined && !choice) field.diagnostics.push(invalidChoice(field, choices));
  return choice;
}

/** Undefined when it is set but cannot be told. */
export function flagOf(field: Field | undefined, unset: boolean): boolean | undefined {
  if (!field) return unset;
  const value = converted(field, types.bool);
  return value?.kind === 'bool' ? value.value : undefined;
}

/** The items of a list of strings, each at its own place if it has one. Undefined when not even their number is known. */
export function itemsOf(field: Field | undefined): Field[] | undefined {
  if (!field) return [];
  const list = converted(field, types.list(types.string));
  if (!list || !isSequence(list)) return undefined;
  const written = field.expression.kind === 'tuple' ? field.expression.items : [];
  return list.items.flatMap((item, at) =>
    item.kind === 'null'
      ? []
      : { ...field, value: withMarks(item, list.marks), expression: written[at] ?? field.expression },
  );
}

/** Whether a list of strings holds one of some words. Undefined when that cannot be told. */
export function namesAny(field: Field | undefined, words: readonly string[]): boolean | undefined {
  const texts = itemsOf(field)?.map(stringOf);
  if (texts?.some((text) => text !== undefined && words.includes(text))) return true;
  return texts?.includes(undefined) === false ? false : undefined;
}

/** Reads an object as a block. Where it is unknown, so is every field. */
export function asBlock(field: Field): EvaluatedBlock {
  const { value, expression } = field;
  return {
    name: field.name,
    header: field.nameRange,
    get(name) {
      const entry = isMapping(value) ? value.entries.get(name) : value.kind === 'unknown' ? UNKNOWN : undefined;
      if (!entry || entry.kind === 'null') return undefined;
      const item =
        expression.kind === 'object' ? expression.items.findLast(({ key }) => asKeyword(key) === name) : undefined;
      const place = item
        ? { nameRange: item.key.range, expression: item.value }
        : { expression: asLiteral(entry, expression) };
      return { ...field, name, value: withMarks(entry, value.marks), ...place };
    },
  };
}

/** A value that stands in the place of the expression that it is a part of. */
export function asLiteral(value: Value, { range }: Expression): Expression {
  return { kind: 'literal', value, range };
}
