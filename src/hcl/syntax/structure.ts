import type { Range } from '../../diagnostics/index.js';
import type { Attribute } from '../ast.js';
import type { Block } from '../body/index.js';
import { duplicateArgument } from '../body/messages.js';
import type { Cursor } from './cursor.js';
import { readExpression, withinDepthLimit } from './expressions.js';
import { decodeText } from './literals.js';
import { PROBLEMS } from './messages.js';

/** A body while it is being read. */
export interface Items {
  readonly attributes: Map<string, Attribute>;
  readonly blocks: Block[];
  inline?: Range;
}

/** An argument or a block while it is being read. After a syntax error, it shows how far the parser came. */
export interface Draft {
  readonly name: string;
  readonly nameRange: Range;
  kind: 'argument' | 'block' | undefined;
  readonly labels: string[];
  readonly labelRanges: Range[];
  items: Items | undefined;
}

export function noItems(): Items {
  return { attributes: new Map(), blocks: [] };
}

/** Reads the name with which each argument and block begins. */
export function beginItem(cursor: Cursor): Draft {
  const token = cursor.peek();
  if (token !== 'name') {
    cursor.fail(token === 'plain-string' || token === 'open-quote' ? PROBLEMS.quotedArgumentName : PROBLEMS.notAnItem);
  }
  return {
    name: cursor.text,
    nameRange: cursor.take(),
    kind: undefined,
    labels: [],
    labelRanges: [],
    items: undefined,
  };
}

/** Reads the rest of an argument or a block, up to the end of its line, and adds it to `parent`. */
export function finishItem(cursor: Cursor, draft: Draft, parent: Items): void {
  if (cursor.accept('=')) {
    draft.kind = 'argument';
    const attribute = readArgumentValue(cursor, draft);
    if (cursor.peek() === ',') cursor.fail(PROBLEMS.commaAfterArgument);
    if (cursor.peek() !== 'end') cursor.expect('newline', PROBLEMS.noNewlineAfterArgument);
    const earlier = parent.attributes.get(attribute.name);
    if (earlier) cursor.duplicates.push(duplicateArgument('Attribute redefined', attribute, earlier));
    else parent.attributes.set(attribute.name, attribute);
  } else {
    if (!beginsBlock(cursor)) cursor.fail(PROBLEMS.nameAlone, draft.nameRange);
    draft.kind = 'block';
    const block = readBlock(cursor, draft);
    if (cursor.peek() !== 'end') cursor.expect('newline', PROBLEMS.noNewlineAfterBlock);
    parent.blocks.push(block);
  }
}

export function blockOf(draft: Draft, items: Items, bodyRange: Range, broken: boolean): Block {
  const { name: type, nameRange: typeRange, labels, labelRanges } = draft;
  const { file, start } = typeRange;
  return {
    type,
    typeRange,
    labels,
    labelRanges,
    header: { file, start, end: (labelRanges.at(-1) ?? typeRange).end },
    range: { file, start, end: bodyRange.end },
    body: {
      kind: 'native',
      attributes: items.attributes,
      blocks: items.blocks,
      inline: items.inline,
      range: bodyRange,
    },
    broken,
  };
}

function beginsBlock(cursor: Cursor): boolean {
  const token = cursor.peek();
  return token === '{' || token === 'plain-string' || token === 'open-quote' || token === 'name';
}

function readArgumentValue(cursor: Cursor, { name, nameRange }: Draft): Attribute {
  const expression = withinDepthLimit(readExpression(cursor));
  return { name, nameRange, expression, range: cursor.since(nameRange.start) };
}

function readBlock(cursor: Cursor, draft: Draft): Block {
  const errorsBefore = cursor.recoverableErrors.length;
  while (cursor.peek() !== '{') {
    const { start } = cursor;
    draft.labels.push(readLabel(cursor));
    draft.labelRanges.push(cursor.since(start));
  }
  const open = cursor.take();
  const items = (draft.items = noItems());
  const next = cursor.peek();
  cursor.enter('keep');
  if (next === 'newline' || next === '}' || next === 'end') readLines(cursor, open, items);
  else readOneLine(cursor, open, items);
  cursor.leave();
  return blockOf(draft, items, cursor.since(open.start), cursor.recoverableErrors.length > errorsBefore);
}

function readLabel(cursor: Cursor): string {
  const token = cursor.peek();
  const { text } = cursor;
  if (token === 'newline') cursor.fail(PROBLEMS.braceOnNextLine);
  if (token === '=') cursor.fail(PROBLEMS.equalsAfterLabel);
  if (cursor.accept('plain-string')) return text.slice(1, -1);
  if (!cursor.accept('open-quote')) return cursor.expectName(PROBLEMS.notALabel);
  let label = '';
  if (cursor.peek() === 'text') {
    label = decodeText(cursor, true);
    cursor.skip();
  }
  if (cursor.peek() === '${' || cursor.peek() === '%{') cursor.fail(PROBLEMS.templateInLabel);
  cursor.expect('close-template', PROBLEMS.unclosedLabel);
  return label;
}

function readLines(cursor: Cursor, open: Range, items: Items): void {
  for (let token = cursor.peek(); token !== '}'; token = cursor.peek()) {
    if (token === 'end') cursor.fail(PROBLEMS.unclosedBlock, open);
    if (token === 'newline') cursor.skip();
    else finishItem(cursor, beginItem(cursor), items);
  }
  cursor.skip();
}

function readOneLine(cursor: Cursor, open: Range, items: Items): void {
  if (cursor.peek() !== 'name') cursor.fail(PROBLEMS.notAnItem);
  const draft = beginItem(cursor);
  if (beginsBlock(cursor)) {
    cursor.fail(PROBLEMS.blockInOneLineBlock, cursor.between(draft.nameRange.start, cursor.range.end));
  }
  if (!cursor.accept('=')) cursor.fail(PROBLEMS.nameAlone, draft.nameRange);
  const attribute = readArgumentValue(cursor, draft);
  items.attributes.set(draft.name, attribute);
  items.inline = attribute.range;
  if (cursor.peek() === 'end') cursor.fail(PROBLEMS.unclosedBlock, open);
  cursor.expect('}', PROBLEMS.overfullOneLineBlock);
}
