import { groupBy } from '../../../diagnostics/index.js';
import { objectValue, stringValue, tupleValue, UNKNOWN, type Value } from '../../../values/index.js';
import type { Argument } from '../argument.js';

type Element = readonly [name: string, value: Value | undefined];

/**
 * What an `aws_iam_policy_document` will encode once its unknown arguments are known. Statements that come from its
 * `source_policy_documents` are one unknown, and nothing can be told when other documents override its own.
 */
export function documentOfDataSource(source: Argument): Value {
  const hasAny = (name: string): boolean => source.all(`${name}.*`).length > 0;
  if (hasAny('override_policy_documents') || source.get('override_json').isSet) return UNKNOWN;
  const hasSources = hasAny('source_policy_documents') || source.get('source_json').isSet;
  const statements = [...source.all('statement.*').map(statementOf), ...(hasSources ? [UNKNOWN] : [])];
  return objectOf([
    ['Version', valueOr(source.get('version'), '2012-10-17')],
    ['Statement', tupleValue(statements)],
  ]);
}

function statementOf(block: Argument): Value {
  if (block.value.kind === 'unknown') return block.value;
  const sid = block.get('sid');
  return objectOf([
    ['Sid', sid.known ? sid.value : undefined],
    ['Effect', valueOr(block.get('effect'), 'Allow')],
    ['Action', membersOf(block.all('actions.*'))],
    ['NotAction', membersOf(block.all('not_actions.*'))],
    ['Resource', membersOf(block.all('resources.*'))],
    ['NotResource', membersOf(block.all('not_resources.*'))],
    ['Principal', grouped(block.all('principals.*'), 'type', identifiersOf)],
    ['NotPrincipal', grouped(block.all('not_principals.*'), 'type', identifiersOf)],
    ['Condition', grouped(block.all('condition.*'), 'test', (tests) => grouped(tests, 'variable', valuesOf))],
  ]);
}

function identifiersOf(principals: readonly Argument[]): Value | undefined {
  return membersOf(principals.flatMap((each) => each.all('identifiers.*')));
}

function valuesOf(conditions: readonly Argument[]): Value | undefined {
  return membersOf(conditions.flatMap((each) => each.all('values.*')));
}

/** An object with an attribute for each value that the blocks have under `name`. */
function grouped(
  blocks: readonly Argument[],
  name: string,
  valueOf: (alike: Argument[]) => Value | undefined,
): Value | undefined {
  if (blocks.length === 0) return undefined;
  if (blocks.some((block) => !block.get(name).known)) return UNKNOWN;
  const groups = groupBy(blocks, (block) => block.get(name).known ?? '');
  return objectOf([...groups].map(([key, alike]) => [key, valueOf(alike) ?? UNKNOWN]));
}

/** The provider leaves out an empty list, and writes a list of one as that one. */
function membersOf(members: readonly Argument[]): Value | undefined {
  // It also drops an empty string, which is why one counts as unknown here.
  const values = members.map(({ value, isSet }) => (isSet ? value : UNKNOWN));
  return values.length > 1 ? tupleValue(values) : values[0];
}

function valueOr({ value, isSet }: Argument, fallback: string): Value {
  return isSet ? value : stringValue(fallback);
}

function objectOf(elements: readonly Element[]): Value {
  return objectValue(new Map(elements.flatMap(([name, value]) => (value ? [[name, value]] : []))));
}
