import type { Variable } from '../config/index.js';
import { writeBody, type WritableItem } from '../hcl/index.js';
import { blankOf, describeType, type Value } from '../values/index.js';

/** The text of a variable file: the required variables with blanks to fill in, then the others with their defaults. */
export function variableTemplate(variables: readonly Variable[]): string {
  const isRequired = (variable: Variable): boolean => variable.default === undefined;
  const ordered = [...variables.filter(isRequired), ...variables.filter((variable) => !isRequired(variable))];
  // A block with a mistake may have lost its `sensitive`.
  const sound = ordered.filter(({ broken }) => !broken);
  return sound.map((variable) => writeBody([...remarksOn(variable), ...entryFor(variable)])).join('\n');
}

function comment(text: string): WritableItem {
  return { kind: 'comment', text: text.trimEnd() };
}

function remarksOn({ description, deprecated }: Variable): WritableItem[] {
  return [description, deprecated && `Deprecated: ${deprecated}`].flatMap((text) => (text ? comment(text) : []));
}

function entryFor({ name, constraint, default: fallback, sensitive, ephemeral, deprecated }: Variable): WritableItem[] {
  const assign = (value: Value): WritableItem => ({ kind: 'attribute', name, value });
  const commentedOut = (value: Value): WritableItem => comment(writeBody([assign(value)]));
  const blank = blankOf(constraint.type);
  if (fallback === undefined) {
    return [comment(`Required${sensitive ? ' and sensitive' : ''}: ${describeType(constraint.type)}.`), assign(blank)];
  }
  if (sensitive || ephemeral) return [comment('Sensitive, so its default is not shown.'), commentedOut(blank)];
  // Setting a deprecated variable draws a warning, even to its default.
  return [deprecated === undefined ? assign(fallback.value) : commentedOut(fallback.value)];
}
