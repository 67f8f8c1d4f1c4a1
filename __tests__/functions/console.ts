// Puts our results into the words of the reference tools' console, in which the recordings are.
import {
  callFunction,
  compareStrings,
  deepMarks,
  isMapping,
  isNotNull,
  isSequence,
  isWhollyKnown,
  MARK,
  num,
  sortedEntries,
  type Type,
  type Value,
} from '../../src/values/index.js';
import { jsonencode } from '../../src/functions/json.js';
import type { Evaluated } from './evaluate-call.js';
import type { Outcome } from './recordings.js';

function typeText(type: Type): string {
  if ('element' in type) return `${type.kind}(${typeText(type.element)})`;
  if (type.kind === 'tuple') return `tuple([${type.elements.map(typeText).join(',')}])`;
  if (type.kind !== 'object') return type.kind;
  const attributes = [...type.attributes].sort(([a], [b]) => compareStrings(a, b));
  return `object({${attributes.map(([name, attribute]) => `${name}: ${typeText(attribute)}`).join(',')}})`;
}

function valueText(value: Value): string {
  if (value.kind === 'unknown') return '(known after apply)';
  if (value.marks & MARK.sensitive) return '(sensitive value)';
  if (value.marks & MARK.ephemeral) return '(ephemeral value)';
  const converted = (text: string): string =>
    ['tuple', 'object', 'dynamic'].includes(value.type.kind) ? text : `to${value.type.kind}(${text})`;
  if (value.kind === 'null') return converted('null');
  if (isSequence(value)) return converted(`[${value.items.map(valueText).join(',')}]`);
  if (isMapping(value))
    return converted(
      `{${sortedEntries(value)
        .map(([key, item]) => `"${key}" = ${valueText(item)}`)
        .join('')}}`,
    );
  return value.kind === 'number' ? num.format(value.value) : JSON.stringify(value.value);
}

export function outcomeOf({ value, diagnostics: [problem] }: Evaluated): Outcome {
  if (problem) return { error: problem.summary, column: problem.subject.file.positionAt(problem.subject.start).column };
  const type = typeText(value.type);
  const json = isWhollyKnown(value) && deepMarks(value) === MARK.none ? callFunction(jsonencode, [value]) : undefined;
  if (json?.kind === 'string') return { type, json: json.value };
  return {
    type,
    shown: valueText(value),
    notNull: isNotNull(value),
    sensitive: (deepMarks(value) & MARK.sensitive) !== 0,
  };
}
