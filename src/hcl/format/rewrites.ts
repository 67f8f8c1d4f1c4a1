// What `terraform fmt` changes besides spacing: it quotes labels, and brings the syntax of 0.11 up to date.
import type { Range } from '../../diagnostics/index.js';
import type { Attribute } from '../ast.js';
import type { Block, Body } from '../body/index.js';
import { writeString } from '../writer/strings.js';
import { endsLine, type Lexeme } from './lexemes.js';

/** Gives the tokens to put in the place of those in its range. */
interface Rewrite {
  readonly range: Range;
  readonly apply: (lexemes: readonly Lexeme[]) => readonly Lexeme[];
}

export interface RewriteOptions {
  /** Whether a `"${...}"` that spans lines loses its quotes too. */
  readonly unwrapsAcrossLines: boolean;
}

const MODERN_TYPES = new Map([
  ['"string"', 'string'],
  ['"list"', 'list(string)'],
  ['"map"', 'map(string)'],
  ['list', 'list(any)'],
  ['map', 'map(any)'],
  ['set', 'set(any)'],
]);
const UNPRINTABLE = /[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu;

export function rewritten(lexemes: readonly Lexeme[], body: Body, options: RewriteOptions): Lexeme[] {
  const rewrites = rewritesIn(body, [], options).sort((a, b) => a.range.start - b.range.start);
  let position = 0;
  const takeUpTo = (offset: number): Lexeme[] => {
    const start = position;
    while ((lexemes[position]?.end ?? Infinity) <= offset) position++;
    return lexemes.slice(start, position);
  };
  const pieces = rewrites.flatMap(({ range, apply }) => [takeUpTo(range.start), apply(takeUpTo(range.end))]);
  return [...pieces, lexemes.slice(position)].flat();
}

function rewritesIn(body: Body, enclosing: readonly string[], options: RewriteOptions): Rewrite[] {
  if (body.kind !== 'native') return [];
  const isVariable = enclosing.length === 1 && enclosing[0] === 'variable';
  const valueRewrite = ({ name, expression: { range } }: Attribute): Rewrite => ({
    range,
    apply: isVariable && name === 'type' ? modernType : (lexemes) => unwrapped(lexemes, options),
  });
  return [
    ...Array.from(body.attributes.values(), valueRewrite),
    ...body.blocks.flatMap((block) => [
      labelRewrite(block),
      ...rewritesIn(block.body, [...enclosing, block.type], options),
    ]),
  ];
}

/** Comments between the type and the last label are lost, as they are to `terraform fmt`. */
function labelRewrite({ typeRange, labels, labelRanges }: Block): Rewrite {
  const end = labelRanges.at(-1)?.end ?? typeRange.end;
  const quoted = labels.map((label): Lexeme => ({ kind: 'plain-string', text: writeLabel(label), end }));
  return { range: { ...typeRange, start: typeRange.end, end }, apply: () => quoted };
}

function writeLabel(label: string): string {
  return writeString(label.normalize()).replace(UNPRINTABLE, (character) => {
    const digits = (character.codePointAt(0) ?? 0).toString(16);
    return digits.length > 4 ? `\\U${digits.padStart(8, '0')}` : `\\u${digits.padStart(4, '0')}`;
  });
}

function modernType(lexemes: readonly Lexeme[]): readonly Lexeme[] {
  const [only] = lexemes;
  const text = only && lexemes.length === 1 ? MODERN_TYPES.get(only.text) : undefined;
  return only && text !== undefined ? [{ kind: 'name', text, end: only.end }] : lexemes;
}

/** `"${x}"` as a whole value becomes `x`, in parentheses if it spans lines. */
function unwrapped(lexemes: readonly Lexeme[], { unwrapsAcrossLines }: RewriteOptions): readonly Lexeme[] {
  const [first, opener] = lexemes;
  const [closer, last] = lexemes.slice(-2);
  if (first?.kind !== 'open-quote' || opener?.kind !== '${') return lexemes;
  if (closer?.kind !== 'close-sequence' || last?.kind !== 'close-template') return lexemes;
  const inside = lexemes.slice(2, -2);
  if (hasOwnSequence(inside) || (!unwrapsAcrossLines && inside.some(endsLine))) return lexemes;
  const isCode = ({ kind }: Lexeme): boolean => kind !== 'newline';
  const code = inside
    .slice(inside.findIndex(isCode), inside.findLastIndex(isCode) + 1)
    .map((lexeme) => ({ ...lexeme, isUnwrapped: true }));
  if (code.every(isCode) || (code[0]?.kind === '(' && code.at(-1)?.kind === ')')) return code;
  return [{ ...opener, kind: '(', text: '(' }, ...code, { ...last, kind: ')', text: ')' }];
}

/** Whether a `${...}` or `%{...}` closes here, other than within a further quoted string. */
function hasOwnSequence(lexemes: readonly Lexeme[]): boolean {
  let quotes = 0;
  return lexemes.some(({ kind, text }) => {
    if (text === '"' && kind !== 'text') quotes += kind === 'open-quote' ? 1 : -1;
    return quotes === 0 && kind === 'close-sequence';
  });
}
