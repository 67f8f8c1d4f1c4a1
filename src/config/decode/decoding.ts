import type { Diagnostics, Range } from '../../diagnostics/index.js';
import { isIdentifier, type Block, type Content } from '../../hcl/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { duplicateBlock, invalidName } from '../messages/declarations.js';

/** What every block decoder is given. */
export interface Decoding {
  readonly dialect: Dialect;
  readonly diagnostics: Diagnostics;
  readonly isOverride: boolean;
}

/** What is wrong inside a block with a syntax error most likely follows from that error, so it is not reported. */
export function mutedIfBroken(block: Block, decoding: Decoding): Decoding {
  return block.broken ? { ...decoding, diagnostics: [] } : decoding;
}

/** Computes something, such as a schema, once for each dialect. */
export function perDialect<Result>(compute: (dialect: Dialect) => Result): (dialect: Dialect) => Result {
  const results = new Map<Dialect, Result>();
  return (dialect) => {
    const result = results.get(dialect) ?? compute(dialect);
    results.set(dialect, result);
    return result;
  };
}

/** The names, for spreading into a list, if the condition holds. */
export function onlyIf(condition: boolean, ...names: string[]): string[] {
  return condition ? names : [];
}

export interface Label {
  readonly text: string;
  readonly range: Range;
}

/** The schema that the block was read with guarantees that it has this label. */
export function labelOf(block: Block, index = 0): Label {
  return { text: block.labels[index] ?? '', range: block.labelRanges[index] ?? block.header };
}

export function checkName({ text, range }: Label, title: string, diagnostics: Diagnostics): boolean {
  if (isIdentifier(text)) return true;
  diagnostics.push(invalidName(title, text, range));
  return false;
}

export function blocksOf(content: Content, ...types: string[]): Block[] {
  return content.blocks.filter(({ type }) => types.includes(type));
}

/** The first block of a type of which there may be only one. */
export function soleBlock(content: Content, type: string, title: string, diagnostics: Diagnostics): Block | undefined {
  const [first, ...others] = blocksOf(content, type);
  if (first) for (const other of others) diagnostics.push(duplicateBlock(title, type, other.header, first.header));
  return first;
}

/** Each item whose key an earlier item has, with the first that has it. */
export function* repeatsIn<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string,
): Generator<[repeat: Item, first: Item]> {
  const firsts = new Map<string, Item>();
  for (const item of items) {
    const first = firsts.get(keyOf(item));
    if (first === undefined) firsts.set(keyOf(item), item);
    else yield [item, first];
  }
}
