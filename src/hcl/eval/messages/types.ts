import {
  error,
  quote,
  spanning,
  suggest,
  textOf,
  type Diagnostic,
  type Fix,
  type Range,
} from '../../../diagnostics/index.js';
import type { ConversionFailure } from '../../../values/index.js';
import type { Call, Expression } from '../../ast.js';

const EXAMPLES = {
  list: 'list(string)',
  set: 'set(string)',
  map: 'map(string)',
  object: 'object({ name = string })',
  tuple: 'tuple([string, number])',
} as const;

type Constructor = keyof typeof EXAMPLES;

const KEYWORDS = ['string', 'number', 'bool', 'any'];
/** What people write who come from other languages. */
const FOREIGN_KEYWORDS = new Map([
  ['boolean', 'bool'],
  ['int', 'number'],
  ['integer', 'number'],
  ['float', 'number'],
  ['str', 'string'],
]);
const LEGACY_TYPES = new Map([
  ['string', 'string'],
  ['list', 'list(string)'],
  ['map', 'map(string)'],
]);
const SIMPLE_TYPE = /^(?:(?:list|set|map)\((?:string|number|bool|any)\)|string|number|bool|any)$/;
const QUOTED_NAME = /^"[A-Za-z_][\w-]*"$/;

export function isConstructor(name: string): name is Constructor {
  return Object.hasOwn(EXAMPLES, name);
}

function invalid(detail: string, subject: Range, fix?: Fix): Diagnostic {
  return error('invalid-type-constraint', 'Invalid type specification', detail, subject, { fix });
}

function rewrite(range: Range, text: string, { automatic = true } = {}): Fix {
  return { description: `Change ${textOf(range)} to ${text}`, edits: [{ range, text }], automatic };
}

function insideQuotes({ kind, range }: Expression): string {
  return kind === 'template' ? textOf(range).slice(1, -1) : '';
}

function unquoteType(expression: Expression): Fix | undefined {
  const text = insideQuotes(expression);
  return SIMPLE_TYPE.test(text) ? rewrite(expression.range, text) : undefined;
}

function argumentsRange(call: Call): Range {
  return spanning(call.openRange, call.closeRange);
}

export function quotedType(expression: Expression): Diagnostic {
  const { range } = expression;
  const modern = LEGACY_TYPES.get(insideQuotes(expression));
  if (modern === undefined) {
    const detail = 'A type is written without quotes, such as number or list(string).';
    return error('invalid-type-constraint', 'Invalid legacy variable type hint', detail, range, {
      fix: unquoteType(expression),
    });
  }
  const detail = `Types in quotes ended with Terraform 0.11. Write ${modern}.`;
  return error('invalid-type-constraint', 'Invalid quoted type constraints', detail, range, {
    // A quoted "list" or "map" could hold anything, and the modern type would turn its numbers into strings.
    fix: rewrite(range, modern, { automatic: modern === 'string' }),
  });
}

export function notAType(expression: Expression): Diagnostic {
  const detail = 'A type is a keyword such as string, or a call such as list(string), and has no quotes.';
  return invalid(detail, expression.range, unquoteType(expression));
}

export function unknownKeyword(keyword: string, subject: Range): Diagnostic {
  if (isConstructor(keyword)) return invalid(`Say what the ${keyword} holds, as in ${EXAMPLES[keyword]}.`, subject);
  const native = FOREIGN_KEYWORDS.get(keyword);
  const detail = `There is no type called ${quote(keyword)}.`;
  if (native !== undefined && textOf(subject) === keyword) {
    return invalid(`${detail} Did you mean ${quote(native)}?`, subject, rewrite(subject, native, { automatic: false }));
  }
  const { hint, fix } = suggest(keyword, KEYWORDS, subject);
  return invalid(detail + (hint || ' The simple types are string, number, bool and any.'), subject, fix);
}

export function unknownConstructor({ name, nameRange }: Call, subject: Range): Diagnostic {
  const { hint, fix } = suggest(name, [...Object.keys(EXAMPLES), 'optional'], nameRange);
  const advice = hint || ' Use list, set, map, object or tuple.';
  return invalid(`There is no kind of type called ${quote(name)}.${advice}`, subject, fix);
}

export function keywordCalled(call: Call): Diagnostic {
  return invalid(`The type ${call.name} is written alone, with no parentheses.`, argumentsRange(call));
}

export function needsOneArgument(name: Constructor, call: Call): Diagnostic {
  const [second, last] = [call.args[1], call.args.at(-1)];
  const subject = second && last ? spanning(second.range, last.range) : argumentsRange(call);
  return invalid(`${name}() takes exactly one argument, as in ${EXAMPLES[name]}.`, subject);
}

export function wrongArgument(name: 'object' | 'tuple', subject: Range): Diagnostic {
  const shape = name === 'object' ? 'its attributes in braces' : 'its element types in brackets';
  return invalid(`${name}() takes ${shape}, as in ${EXAMPLES[name]}.`, subject);
}

export function attributeNameExpected(key: Expression): Diagnostic {
  const fix =
    QUOTED_NAME.test(textOf(key.range)) && key.kind === 'template' ? rewrite(key.range, insideQuotes(key)) : undefined;
  return invalid('In an object type, an attribute is a plain name with no quotes.', key.range, fix);
}

export function repeatedAttribute(name: string, subject: Range): Diagnostic {
  return invalid(`This object type already has an attribute ${quote(name)}. Remove one of the two.`, subject);
}

export function misplacedOptional({ nameRange }: Call): Diagnostic {
  return invalid(
    'Only an attribute of an object type can be optional. To make a variable optional, give it a default.',
    nameRange,
  );
}

export function optionalArguments(call: Call): Diagnostic {
  return invalid('optional() takes a type and perhaps a default, as in optional(number, 80).', argumentsRange(call));
}

export function invalidDefault(failure: ConversionFailure, subject: Range): Diagnostic {
  const detail = `This default does not suit the attribute's type: ${failure.message}.`;
  return error('invalid-type-constraint', 'Invalid default value for optional attribute', detail, subject);
}
