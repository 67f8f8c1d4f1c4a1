import type { Diagnostic } from '../../diagnostics/index.js';
import type { Layout, NestedLayout } from '../../graph/index.js';
import { missingItemRange } from '../../hcl/index.js';
import { impliedType, type BlockSchema, type NestedBlockSchema } from '../../providers/index.js';
import {
  hasDynamic,
  listValue,
  mapValue,
  nullValue,
  objectValue,
  setValue,
  tupleValue,
  withoutOptional,
  type Value,
} from '../../values/index.js';
import * as messages from '../messages/bodies.js';

export interface DecodedBlock {
  readonly written: NestedLayout;
  readonly label: string | undefined;
  readonly value: Value;
}

const emptyBlocks = new WeakMap<BlockSchema, ReadonlyMap<string, Value>>();

/** What each argument and block type is when it is left out. */
export function emptyEntries(schema: BlockSchema): ReadonlyMap<string, Value> {
  const known = emptyBlocks.get(schema);
  if (known) return known;
  const entries = new Map<string, Value>();
  for (const [name, { type }] of schema.attributes) entries.set(name, nullValue(withoutOptional(type)));
  for (const [name, nested] of schema.blocks) entries.set(name, joinBlocks(nested, []));
  emptyBlocks.set(schema, entries);
  return entries;
}

/** The one value that all the blocks of a type make together. */
export function joinBlocks({ nesting, block }: NestedBlockSchema, decoded: readonly DecodedBlock[]): Value {
  const type = impliedType(block);
  const values = decoded.map(({ value }) => value);
  switch (nesting) {
    case 'single':
      return values[0] ?? nullValue(type);
    case 'group':
      return values[0] ?? objectValue(emptyEntries(block));
    case 'set':
      return setValue(values, type);
    case 'list':
      return hasDynamic(type) ? tupleValue(values) : listValue(values, type);
    case 'map': {
      const entries = new Map(decoded.map(({ label, value }) => [label ?? '', value]));
      return hasDynamic(type) ? objectValue(entries) : mapValue(entries, type);
    }
  }
}

/** Whether there are too few or too many blocks of a type. */
export function countProblem(
  type: string,
  { nesting, minItems, maxItems }: NestedBlockSchema,
  decoded: readonly DecodedBlock[],
  parent: Layout,
): Diagnostic | undefined {
  if (nesting === 'map') {
    const repeated = decoded.find(({ label }, index) => decoded.findIndex((other) => other.label === label) < index);
    return repeated && messages.duplicateBlock(type, repeated.written.block.header);
  }
  if (nesting === 'single' || nesting === 'group') {
    if (decoded[1]) return messages.duplicateBlock(type, decoded[1].written.block.header);
    return decoded.length < minItems ? messages.missingBlock(type, missingItemRange(parent.body)) : undefined;
  }
  if (decoded.length < minItems) return messages.tooFewBlocks(type, minItems, missingItemRange(parent.body));
  const extra = maxItems > 0 ? decoded[maxItems] : undefined;
  return extra && messages.tooManyBlocks(type, maxItems, missingItemRange(extra.written.layout.body));
}
