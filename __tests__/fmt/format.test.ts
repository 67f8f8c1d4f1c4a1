import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatFile } from '../../src/hcl/index.js';
import { parse } from '../hcl/harness.js';
import { carelessFile } from './arbitraries.js';

function formatted(source: string): string {
  return formatFile(parse(source)).text;
}

/** Without places, and without the comments and blanks that a range's text would show. */
function treeOf(source: string): string {
  const { body, diagnostics } = parse(source);
  expect(diagnostics).toEqual([]);
  return JSON.stringify(body, (_, part) => {
    if (part instanceof Map) return [...part];
    return typeof part === 'bigint' ? String(part) : part?.file ? undefined : part;
  });
}

// Each .out file was made with `terraform fmt - < NAME.in`.
it.each(['spacing', 'layout', 'rewrites'])('writes the %s of terraform fmt', (name) => {
  const read = (extension: string) => readFileSync(new URL(`recorded/${name}.${extension}`, import.meta.url), 'utf8');
  expect(formatted(read('in'))).toBe(read('out'));
});

it.each([
  [
    '\ufeffa=1\r\nbb=2 # c \r\nx {\r\ny=<<E\r\n a\r\nE\r\n}\r\n',
    'a  = 1\r\nbb = 2 # c \r\nx {\r\n  y = <<E\r\n a\r\nE\r\n}\r\n',
  ],
  ['a=1\nbb=2\r\nc=3 #\nd=444 #', 'a  = 1\nbb = 2\r\nc  = 3   #\nd  = 444 #'],
  ['a="${b}"', 'a = b'],
  ['a=1\t\t', 'a = 1  '],
  ['a=1\n   ', 'a = 1\n   '],
  ['a=1 /* x */\nbbb=2 /* y */', 'a   = 1 /* x */\nbbb = 2 /* y */'],
  ['', ''],
])('saves %j as terraform fmt does', (source, want) => {
  expect(formatted(source)).toBe(want);
});

it.each([
  ['x "a$b"   "c%" {}\n', 'x "a$b" "c%" {}\n'],
  ['a="${(b)\n+(c)}"\nd="${e}"\n', 'a = "${(b)\n+ (c)}"\nd = e\n'],
  ['a="${ # c\nb}"\n', 'a = "${ # c\nb}"\n'],
  ['a=(\n', 'a=(\n'],
])('keeps the meaning of %j, which terraform fmt would change or refuse', (source, want) => {
  expect(formatted(source)).toBe(want);
});

it('is idempotent, and keeps the syntax tree', () => {
  fc.assert(
    fc.property(carelessFile, (source) => {
      const once = formatted(source);
      expect(treeOf(once)).toBe(treeOf(source));
      expect(formatFile(parse(once)).edits).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
