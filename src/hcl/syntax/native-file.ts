import { textOf, type Diagnostics, type Range, type SourceFile } from '../../diagnostics/index.js';
import type { Block, Body } from '../body/index.js';
import { Cursor, ParseFailure } from './cursor.js';
import { errorToShow, findBrokenSpan, indentationAt } from './recovery.js';
import { beginItem, blockOf, finishItem, noItems, type Draft, type Items } from './structure.js';
import type { Input } from './tokens.js';

/** A file with more is not configuration, and each failure may cost a scan to its end. */
const MOST_FAILURES = 20;

type Outline = readonly Pick<Block, 'header' | 'range'>[];

const outlines = new WeakMap<SourceFile, Outline>();

/** The header of the top-level block around a place, for callers that have a range but no syntax tree. */
export function headerAround({ file, start }: Range): string | undefined {
  const block = outlines.get(file)?.find(({ range }) => range.start <= start && start < range.end);
  return block && textOf(block.header);
}

/** Parses a file in the native syntax. An error breaks only the top-level item that holds it. */
export function parseNativeFile(input: Input, start: number, diagnostics: Diagnostics): Body {
  const items = noItems();
  const found: Diagnostics = [];
  let position = start;
  for (let failures = 0; position < input.text.length && failures < MOST_FAILURES; failures++) {
    position = readUntilFailure(input, position, items, found);
  }
  // An unclosed block takes in the blocks after it, so their errors are met again when they are read on their own.
  const distinct = new Map(
    found.map((diagnostic) => [`${diagnostic.subject.start} ${diagnostic.summary}`, diagnostic]),
  );
  for (const diagnostic of distinct.values()) diagnostics.push(diagnostic);
  outlines.set(
    input.file,
    items.blocks.map(({ header, range }) => ({ header, range })),
  );
  return { kind: 'native', ...items, range: { file: input.file, start, end: input.text.length } };
}

/** Adds top-level items, and gives the position from which to go on. */
function readUntilFailure(input: Input, position: number, items: Items, diagnostics: Diagnostics): number {
  const cursor = new Cursor(input, position);
  let draft: Draft | undefined;
  let resumeAt = input.text.length;
  let explanation: Diagnostics = [];
  try {
    while (cursor.peek() !== 'end') {
      if (cursor.accept('newline')) continue;
      draft = beginItem(cursor);
      finishItem(cursor, draft, items);
      draft = undefined;
    }
  } catch (thrown) {
    if (!(thrown instanceof ParseFailure)) throw thrown;
    const { end, fault } = findBrokenSpan(
      input,
      draft?.nameRange.start ?? cursor.start,
      draft?.kind !== 'block' && items.blocks.length === 0,
    );
    explanation = [errorToShow(thrown.diagnostic, fault)];
    resumeAt = end;
    if (draft) keepBrokenItem(draft, cursor.between(draft.nameRange.end, end), items);
    else if (cursor.peek() === '}') markLastBlockBroken(input, items);
  }
  for (const problem of [...cursor.recoverableErrors, ...cursor.duplicates]) {
    if (problem.subject.start < resumeAt) diagnostics.push(problem);
  }
  diagnostics.push(...explanation);
  return resumeAt;
}

/** Keeps a broken item's name, so that references to it raise no further errors. */
function keepBrokenItem(draft: Draft, rest: Range, items: Items): void {
  const { name, nameRange } = draft;
  if (draft.kind === 'block') {
    const { attributes, blocks } = draft.items ?? noItems();
    const isOwn = ({ range }: { range: Range }): boolean => range.end <= rest.end;
    const own = {
      attributes: new Map([...attributes].filter(([, attribute]) => isOwn(attribute))),
      blocks: blocks.filter(isOwn),
    };
    items.blocks.push(blockOf(draft, own, rest, true));
  } else if (draft.kind === 'argument' && !items.attributes.has(name)) {
    items.attributes.set(name, {
      name,
      nameRange,
      expression: { kind: 'invalid', range: rest },
      range: { ...rest, start: nameRange.start },
    });
  }
}

/** One closing brace too many ends a block early, and spills the rest of it, still indented, into the file. */
function markLastBlockBroken({ text }: Input, items: Items): void {
  const index = items.blocks.findLastIndex(({ range }) => indentationAt(text, range.start) === 0);
  const block = items.blocks[index];
  if (!block) return;
  items.blocks.splice(index, Infinity, { ...block, broken: true });
  for (const { name, range } of items.attributes.values()) {
    if (range.start > block.range.start) items.attributes.delete(name);
  }
}
