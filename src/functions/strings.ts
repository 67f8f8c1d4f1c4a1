import { enforceLimit, graphemes, LIMITS } from '../diagnostics/index.js';
import { defineFunction, FunctionError, types, unknownValue, type FunctionDefinition } from '../values/index.js';
import { LIST_OF_STRINGS, param, stringList, textFunction, textIn, textsIn, wholeNumber } from './arguments.js';
import { replaceMatches } from './regexp.js';
import { joinWithinLimit, repeatWithinLimit } from './text-builder.js';

const NOT_ASCII = /[^\0-\x7f]/;

/** Terraform changes case one code point at a time, so `ß` never becomes `SS` and `Σ` ignores its place in the word. */
function changeCase(text: string, change: (text: string) => string): string {
  if (!NOT_ASCII.test(text)) return change(text);
  return text.replace(/./gsu, (character) => {
    const changed = change(character);
    return changed.length === character.length ? changed : character;
  });
}

const toUpper = (text: string): string => changeCase(text, (part) => part.toUpperCase());

export const upper = textFunction('str', toUpper);
export const lower = textFunction('str', (text) => changeCase(text.replaceAll('İ', 'i'), (part) => part.toLowerCase()));

/** A word starts after white space, or after ASCII punctuation other than the underscore. */
const WORD_START = /(?<=^|\p{White_Space}|[^\w\x80-\u{10ffff}])./gsu;
/** Letters that stand for two, and so have a title case apart from their upper case. */
const DIGRAPHS = ['Ǆǅǆ', 'Ǉǈǉ', 'Ǌǋǌ', 'Ǳǲǳ'];

export const title = textFunction('str', (text) =>
  text.replace(WORD_START, (letter) => DIGRAPHS.find((cases) => cases.includes(letter))?.[1] ?? toUpper(letter)),
);

function trimEnd(text: string, isCut: (character: string) => boolean): string {
  let end = text.length;
  while (end > 0) {
    const width = (text.codePointAt(end - 2) ?? 0) > 0xffff ? 2 : 1;
    if (!isCut(text.slice(end - width, end))) break;
    end -= width;
  }
  return text.slice(0, end);
}

function trimBothEnds(text: string, isCut: (character: string) => boolean): string {
  let start = 0;
  for (const character of text) {
    if (!isCut(character)) break;
    start += character.length;
  }
  return trimEnd(text.slice(start), isCut);
}

function twoTextFunction(name: string, call: (text: string, second: string) => string): FunctionDefinition {
  return defineFunction({ params: [param.string('str'), param.string(name)], returns: types.string, call });
}

export const chomp = textFunction('str', (text) => trimEnd(text, (last) => last === '\n' || last === '\r'));
export const trimspace = textFunction('str', (text) => trimBothEnds(text, (end) => /\p{White_Space}/u.test(end)));
export const trim = twoTextFunction('cutset', (text, cutset) => {
  const characters = new Set(cutset);
  return trimBothEnds(text, (end) => characters.has(end));
});
export const trimprefix = twoTextFunction('prefix', (text, prefix) =>
  text.startsWith(prefix) ? text.slice(prefix.length) : text,
);
export const trimsuffix = twoTextFunction('suffix', (text, suffix) =>
  text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
);

export const startswith = defineFunction({
  params: [{ ...param.string('str'), allowUnknown: true }, param.string('prefix')],
  returns: types.bool,
  call: (text, prefix) => {
    if (text.kind !== 'unknown') return textIn(text).startsWith(prefix);
    const known = text.refinement?.prefix ?? '';
    const decided = Buffer.byteLength(known) >= Buffer.byteLength(prefix);
    return decided ? known.startsWith(prefix) : unknownValue(types.bool);
  },
});

export const endswith = defineFunction({
  params: [param.string('str'), param.string('suffix')],
  returns: types.bool,
  call: (text, suffix) => text.endsWith(suffix),
});

export const strcontains = defineFunction({
  params: [param.string('str'), param.string('substr')],
  returns: types.bool,
  nullable: true,
  call: (text, part) => text.includes(part),
});

export const strrev = textFunction('str', (text) => graphemes(text).reverse().join(''));

export const substr = defineFunction({
  params: [param.string('str'), param.number('offset'), param.number('length')],
  returns: types.string,
  call: (text, givenOffset, givenLength) => {
    const offset = wholeNumber(givenOffset, 'the offset');
    const length = wholeNumber(givenLength, 'the length');
    const rest = graphemes(text).slice(offset);
    // As in Terraform, a length of 0 means "to the end" when the offset counts from the end.
    const toTheEnd = length < 0 || (length === 0 && offset < 0);
    return (toTheEnd ? rest : rest.slice(0, length)).join('');
  },
});

export const indent = defineFunction({
  params: [param.number('spaces'), param.string('str')],
  returns: types.string,
  call: (spaces, text) => {
    const count = wholeNumber(spaces, 'the number of spaces');
    if (count < 0) throw new FunctionError('the number of spaces must not be negative');
    return joinWithinLimit(text.split('\n'), `\n${repeatWithinLimit(' ', count)}`);
  },
});

export const join = defineFunction({
  params: [param.string('separator')],
  variadic: param.list('lists', types.string),
  returns: types.string,
  call: (separator, lists) => {
    if (lists.length === 0) throw new FunctionError('it needs a list after the separator');
    if (lists.some((list) => list.hasUnknown)) return unknownValue(types.string);
    const pieces = lists.flatMap((list, index) => textsIn(list, index + 1));
    return joinWithinLimit(pieces, separator);
  },
});

export const split = defineFunction({
  params: [param.string('separator'), param.string('str')],
  returns: LIST_OF_STRINGS,
  call: (separator, text) => {
    const pieces = separator === '' ? Array.from(text) : text.split(separator, LIMITS.valueSize.most + 1);
    enforceLimit('valueSize', pieces.length);
    return stringList(pieces);
  },
});

export const replace = defineFunction({
  params: [param.string('str'), param.string('substr'), param.string('replace')],
  returns: types.string,
  call: (text, search, replacement) => {
    const isPattern = search.length > 1 && search.startsWith('/') && search.endsWith('/');
    if (isPattern) return replaceMatches(text, search.slice(1, -1), replacement);
    return joinWithinLimit(search === '' ? ['', ...Array.from(text), ''] : text.split(search), replacement);
  },
});
