import { quote, textOf, type Fix } from '../../diagnostics/index.js';
import type { NativeBody } from './body.js';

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
