import type { Matcher, RE2JS } from 're2js';
import { enforceLimit, quote } from '../diagnostics/index.js';
import {
  defineFunction,
  elementOf,
  FunctionError,
  listValue,
  mapValues,
  nullValue,
  objectValue,
  stringValue,
  tupleValue,
  types,
  type Type,
  type Value,
} from '../values/index.js';
import { param } from './arguments.js';
import { re2 } from './libraries.js';
import { memoize } from './memoize.js';
import { TextBuilder } from './text-builder.js';

interface Pattern {
  readonly program: RE2JS;
  readonly groupCount: number;
  /** The number of each named group. Of two with one name, the last counts. */
  readonly names: ReadonlyMap<string, number>;
  readonly hasUnnamedGroups: boolean;
}

/** The name of a group, or else quoted text, an escape or a class, in which nothing opens a group. */
const GROUP_NAME = /\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\\.|\[:\^?\w+:\]|[^\]\\])*|\(\?P?<(\w+)>/gs;

/** The library refuses two groups of one name, so it is given each name with a number after it. */
const compileOnce = memoize((source): Pattern => {
  const numbered = source.replace(GROUP_NAME, (written, name: string | undefined, offset: number) =>
    name === undefined ? written : `(?P<${name}_${offset}>`,
  );
  const program = re2.module.RE2JS.compile(numbered);
  const groupCount = program.groupCount();
  const groups = Object.entries(program.namedGroups());
  const names = new Map(groups.map(([name, group]) => [name.slice(0, name.lastIndexOf('_')), group]));
  return { program, groupCount, names, hasUnnamedGroups: groups.length < groupCount };
});

export function compilePattern(source: string, argumentIndex?: number): Pattern {
  try {
    return compileOnce(source);
  } catch (thrown) {
    if (!(thrown instanceof re2.module.RE2JSSyntaxException)) throw thrown;
    const problem = `${thrown.getDescription()} at ${quote(thrown.getPattern() ?? source)}`;
    throw new FunctionError(
      `the pattern is not valid RE2, which has no lookaround or backreferences: ${problem}`,
      argumentIndex,
    );
  }
}

/** Stops at each match in turn. An empty match right after another match does not count. */
function* matchesOf({ program }: Pattern, text: string): Generator<Matcher> {
  const matcher = program.matcher(text);
  let previousEnd = -1;
  for (let from = 0; from <= text.length && matcher.find(from);) {
    const end = matcher.end();
    const isEmpty = matcher.start() === end;
    if (!isEmpty || end !== previousEnd) yield matcher;
    previousEnd = end;
    from = isEmpty ? end + String.fromCodePoint(text.codePointAt(end) ?? 0).length : end;
  }
}

export function replaceMatches(text: string, source: string, replacement: string): string {
  const pattern = compilePattern(source);
  // `$$`, `$name` or `${name}`. A name runs as far as it can, so `$1a` is the group `1a`.
  const references = [...replacement.matchAll(/\$(?:\$|([\p{L}\p{Nd}_]+)|\{([\p{L}\p{Nd}_]+)\})/gu)];
  const result = new TextBuilder();
  let copied = 0;
  for (const match of matchesOf(pattern, text)) {
    result.append(text.slice(copied, match.start()));
    let expanded = 0;
    for (const { 0: written, 1: bare, 2: braced, index } of references) {
      const name = bare ?? braced;
      result.append(replacement.slice(expanded, index));
      result.append(name === undefined ? '$' : groupText(pattern, match, name));
      expanded = index + written.length;
    }
    result.append(replacement.slice(expanded));
    copied = match.end();
  }
  result.append(text.slice(copied));
  return result.text;
}

function groupText({ names, groupCount }: Pattern, match: Matcher, name: string): string {
  const group = /^(0|[1-9]\d*)$/.test(name) ? Number(name) : names.get(name);
  return group === undefined || group > groupCount ? '' : (match.group(group) ?? '');
}

/** The groups decide what a match looks like: a string with none, a tuple with unnamed ones, an object with named ones. */
function matchType(source: Value): Type {
  if (source.kind !== 'string') return types.dynamic;
  const { names, groupCount, hasUnnamedGroups } = compilePattern(source.value, 0);
  if (groupCount === 0) return types.string;
  if (names.size === 0) return types.tuple(new Array<Type>(groupCount).fill(types.string));
  if (hasUnnamedGroups) {
    throw new FunctionError('either all groups must have names or none; write (?:...) to group only', 0);
  }
  return types.object(mapValues(names, () => types.string));
}

function matchValue({ names, groupCount }: Pattern, match: Matcher): Value {
  const groupValue = (group: number): Value => {
    const text = match.group(group);
    return text === null ? nullValue(types.string) : stringValue(text);
  };
  if (groupCount === 0) return groupValue(0);
  if (names.size > 0) return objectValue(mapValues(names, groupValue));
  return tupleValue(Array.from({ length: groupCount }, (_, index) => groupValue(index + 1)));
}

const PARAMS = [param.string('pattern'), param.string('string')] as const;

export const regex = defineFunction({
  params: PARAMS,
  returns: matchType,
  call: (source, text) => {
    const pattern = compilePattern(source, 0);
    const [first] = matchesOf(pattern, text);
    if (!first) {
      throw new FunctionError(`the pattern does not match ${quote(text)}; use regexall() or can() to test for a match`);
    }
    return matchValue(pattern, first);
  },
});

export const regexall = defineFunction({
  params: PARAMS,
  returns: (source) => types.list(matchType(source)),
  call: (source, text, type) => {
    const pattern = compilePattern(source, 0);
    const matches: Value[] = [];
    for (const match of matchesOf(pattern, text)) {
      enforceLimit('valueSize', matches.push(matchValue(pattern, match)) * (pattern.groupCount + 1));
    }
    return listValue(matches, elementOf(type));
  },
});
