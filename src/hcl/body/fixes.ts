import { quote, textOf, type Fix } from '../../diagnostics/index.js';
import type { Attribute, ObjectLiteral } from '../ast.js';
import type { Block, NativeBody } from './body.js';

/** `name = { … }` becomes `name { … }`, when what the braces hold would also do as a block's body. */
export function rewriteAsBlock({ name, nameRange, expression }: Attribute): Fix | undefined {
  if (expression.kind !== 'object' || !readsAsBody(expression)) return undefined;
  const range = { file: nameRange.file, start: nameRange.end, end: expression.range.start };
  return { description: `Write ${quote(name)} as a block`, edits: [{ range, text: ' ' }], automatic: true };
}

function readsAsBody({ items, range }: ObjectLiteral): boolean {
  const { text } = range.file;
  const isOneLine = items.length === 1 && !textOf(range).includes('\n');
  let previousEnd = range.start + 1;
  const isBreak = (end: number): boolean => {
    const gap = text.slice(previousEnd, end);
    return isOneLine ? gap.trim() === '' : /^[ \t]*(#|\/\/|\r?\n)/.test(gap);
  };
  for (const { key, value } of items) {
    const isName = key.kind === 'traversal' && key.steps.length === 0;
    if (!isName || !isBreak(key.range.start) || text.slice(key.range.end, value.range.start).trim() !== '=') {
      return false;
    }
    previousEnd = value.range.end;
  }
  return items.length === 0 || isBreak(range.end - 1);
}

/** `name { … }` becomes `name = { … }`, when that makes a valid object and sets the argument only once. */
export function rewriteAsArgument(block: Block, parent: NativeBody): Fix | undefined {
  const { type, typeRange, body } = block;
  const isFlat = block.labels.length === 0 && body.kind === 'native' && body.blocks.length === 0;
  const isSetElsewhere =
    parent.attributes.has(type) || parent.blocks.some((other) => other !== block && other.type === type);
  // In an object, a first key named `for` would begin a loop.
  if (!isFlat || isSetElsewhere || block.broken || body.attributes.has('for')) return undefined;
  const range = { file: typeRange.file, start: typeRange.end, end: body.range.start };
  return { description: `Write ${quote(type)} as an argument`, edits: [{ range, text: ' = ' }], automatic: true };
}

/** Adds `name = value` as the first line of a block, in the layout of the lines around it. */
export function insertArgument(name: string, value: string, body: NativeBody): Fix | undefined {
  const { file, start, end } = body.range;
  // A whole file has no braces, and a body that stands in for a missing block has only its parent's first.
  if (file.text[start] !== '{' || file.text[end - 1] !== '}') return undefined;
  const indentOf = (line: number): string => /^[ \t]*/.exec(file.lineText(line))?.[0] ?? '';
  const line = file.lineAt(start);
  const outer = indentOf(line);
  const newline = file.text.includes('\r\n') ? '\r\n' : '\n';
  const next = indentOf(line + 1);
  const isOneLine = file.lineAt(end - 1) === line;
  const inner = !isOneLine && next.length > outer.length ? next : `${outer}  `;
  const added = `${name} = ${value}`
    .split('\n')
    .map((text) => newline + inner + text)
    .join('');
  const fix = { description: `Add the argument ${quote(name)}`, automatic: false };

  const lineEnd = file.lineStart(line) + file.lineText(line).length;
  if (/^\s*(#|\/\/|$)/.test(file.text.slice(start + 1, lineEnd))) {
    return { ...fix, edits: [{ range: { file, start: lineEnd, end: lineEnd }, text: added }] };
  }
  // A block on one line holds one argument at most, so it has to be opened up.
  const inside = { file, start: start + 1, end: end - 1 };
  const held = textOf(inside).trim();
  return { ...fix, edits: [{ range: inside, text: added + (held && newline + inner + held) + newline + outer }] };
}
