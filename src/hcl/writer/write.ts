import { graphemes } from '../../diagnostics/index.js';
import { num, sortedEntries, type Num, type Value } from '../../values/index.js';
import { writeKey, writeString } from './strings.js';

/** What can be written in a body. */
export type WritableItem =
  | { readonly kind: 'attribute'; readonly name: string; readonly value: Value }
  | {
      readonly kind: 'block';
      readonly type: string;
      readonly labels: readonly string[];
      readonly items: readonly WritableItem[];
    }
  | { readonly kind: 'comment'; readonly text: string }
  | { readonly kind: 'blank' };

const INDENT = '  ';
const LONGEST_ONE_LINE_LIST = 80;

/** Source text that reads back as `value`, laid out as `terraform fmt` would. An unknown is written as `null`. */
export function writeValue(value: Value): string {
  switch (value.kind) {
    case 'null':
    case 'unknown':
      return 'null';
    case 'bool':
      return String(value.value);
    case 'number':
      return writeNumber(value.value);
    case 'string':
      return writeString(value.value);
    case 'list':
    case 'set':
    case 'tuple':
      return writeSequence(value.items);
    case 'map':
    case 'object':
      return writeBraces(sortedEntries(value).map(([key, item]) => ({ name: writeKey(key), text: writeValue(item) })));
  }
}

/** The lines of a file or of a block's inside, each with its line ending. */
export function writeBody(items: readonly WritableItem[]): string {
  return align(items.map(entryOf))
    .map((entry) => `${entry}\n`)
    .join('');
}

/** The language has no word for infinity, but it has a way to get there. */
function writeNumber(number: Num): string {
  if (number === Infinity) return '1 / 0';
  return number === -Infinity ? '-1 / 0' : num.format(number);
}

function writeSequence(items: readonly Value[]): string {
  const texts = items.map(writeValue);
  const oneLine = texts.join(', ');
  if (oneLine.length <= LONGEST_ONE_LINE_LIST && !oneLine.includes('\n')) return `[${oneLine}]`;
  return enclose(
    '[',
    texts.map((text) => `${text},`),
    ']',
  );
}

/** One or more lines. With a name, they are written as `name = text`. */
interface Entry {
  readonly name?: string;
  readonly text: string;
}

function entryOf(item: WritableItem): Entry {
  switch (item.kind) {
    case 'attribute':
      return { name: item.name, text: writeValue(item.value) };
    case 'block':
      return { text: [item.type, ...item.labels.map(writeString), writeBraces(item.items.map(entryOf))].join(' ') };
    case 'comment':
      return {
        text: item.text
          .split(/\r\n|[\r\n]/)
          .map((line) => `# ${line}`.trimEnd())
          .join('\n'),
      };
    case 'blank':
      return { text: '' };
  }
}

function writeBraces(entries: readonly Entry[]): string {
  return entries.length === 0 ? '{}' : enclose('{', align(entries), '}');
}

function enclose(open: string, entries: readonly string[], close: string): string {
  const lines = entries.flatMap((entry) => entry.split('\n')).map((line) => line && INDENT + line);
  return `${open}\n${lines.join('\n')}\n${close}`;
}

/** Lines up the equals signs of each run of one-line arguments. */
function align(entries: readonly Entry[]): string[] {
  const runs: Entry[][] = [];
  let extendsRun = false;
  for (const entry of entries) {
    const isAligned = entry.name !== undefined && !entry.text.includes('\n');
    if (isAligned && extendsRun) runs.at(-1)?.push(entry);
    else runs.push([entry]);
    extendsRun = isAligned;
  }
  return runs.flatMap((run) => {
    const width = run.reduce((widest, { name = '' }) => Math.max(widest, widthOf(name)), 0);
    return run.map(({ name, text }) =>
      name === undefined ? text : `${name}${' '.repeat(width - widthOf(name))} = ${text}`,
    );
  });
}

function widthOf(text: string): number {
  return graphemes(text).length;
}
