import type { Dialect, Repetition } from '../../config/index.js';
import { describeLimit, error, warning, type Diagnostic, type Range } from '../../diagnostics/index.js';
import { aType, describeValue, type Value } from '../../values/index.js';

type Kind = Repetition['kind'];

export const CHECKED_ONCE = 'There are too many, so the block was checked once with an unknown key.';

function invalid(kind: Kind, detail: string, subject: Range, summary = `Invalid ${kind} argument`): Diagnostic {
  return error('invalid-repetition', summary, detail, subject);
}

export function repetitionOfWrongType(kind: Kind, value: Value, subject: Range): Diagnostic {
  const hint = value.type.kind === 'bool' ? ' Write CONDITION ? 1 : 0.' : '';
  return invalid(
    kind,
    `"${kind}" must be a number, but this is ${aType(value.type)}.${hint}`,
    subject,
    'Incorrect value type',
  );
}

export function badCount(value: Value, subject: Range): Diagnostic {
  return invalid(
    'count',
    `"count" must be a whole number, zero or more, but this is ${describeValue(value)}.`,
    subject,
  );
}

export function badEnabled(value: Value, subject: Range): Diagnostic {
  return invalid('enabled', `"enabled" must be true or false, but this is ${describeValue(value)}.`, subject);
}

export function badForEach(value: Value, subject: Range): Diagnostic {
  const isList = value.kind !== 'null' && (value.type.kind === 'list' || value.type.kind === 'tuple');
  const found = value.kind === 'null' ? 'null' : aType(value.type);
  const hint = isList ? ' Wrap it in toset(), or make a map with a "for" expression.' : '';
  return invalid('for_each', `"for_each" needs a map or a set of strings, but this is ${found}.${hint}`, subject);
}

export function badForEachMember(member: Value, subject: Range, dialect: Dialect): Diagnostic {
  const found = member.kind === 'null' ? 'null' : aType(member.type);
  const detail = `The members of a "for_each" set become keys, so they must be strings, but one is ${found}.`;
  return invalid('for_each', detail, subject, dialect.titles.badForEachSet);
}

export function markedRepetition(kind: Kind, mark: 'sensitive' | 'ephemeral', subject: Range): Diagnostic {
  return invalid(
    kind,
    `This is ${mark}, and instance keys are shown and saved. Derive "${kind}" from something that is not.`,
    subject,
  );
}

export function tooManyInstances(kind: Kind, subject: Range): Diagnostic {
  const detail = `tfwalk does not expand ${describeLimit('instances')}, and expands fewer in a very large root. This "${kind}" makes too many, so the block was checked once with an unknown key.`;
  return warning('limit-exceeded', 'Limit exceeded', detail, subject);
}
