import type { Diagnostic, Diagnostics } from '../../diagnostics/index.js';
import { convert, normalizeText, types, type Type, type Value } from '../../values/index.js';
import type { Call, Expression } from '../ast.js';
import { ANY_CONSTRAINT, type Defaults, type TypeConstraint } from './defaults.js';
import { evaluateConstant } from './evaluate.js';
import { failedSince } from './evaluation.js';
import * as messages from './messages/types.js';
import { asCall, asKeyword, asList, asPairs } from './static.js';

interface TypeConstraintOptions {
  /** Whether the old forms of a variable's type apply: `list` and `map` alone, and advice on quoted types. Default: yes. */
  readonly legacyForms?: boolean;
}

const KEYWORDS = new Map<string, Type>([
  ['string', types.string],
  ['number', types.number],
  ['bool', types.bool],
  ['any', types.dynamic],
]);

/** Reads a type such as `list(object({ port = optional(number, 80) }))`. With a mistake in it, it allows anything. */
export function decodeTypeConstraint(
  expression: Expression,
  diagnostics: Diagnostics,
  { legacyForms = true }: TypeConstraintOptions = {},
): TypeConstraint {
  const keyword = asKeyword(expression);
  if (legacyForms && (keyword === 'list' || keyword === 'map')) return plain(types[keyword](types.dynamic));
  if (legacyForms && expression.kind === 'template') return fail(messages.quotedType(expression), diagnostics);
  const before = diagnostics.length;
  const constraint = decode(expression, diagnostics);
  return failedSince(before, diagnostics) ? ANY_CONSTRAINT : constraint;
}

function plain(type: Type): TypeConstraint {
  return { type, defaults: undefined };
}

function fail(diagnostic: Diagnostic, diagnostics: Diagnostics): TypeConstraint {
  diagnostics.push(diagnostic);
  return ANY_CONSTRAINT;
}

function decode(expression: Expression, diagnostics: Diagnostics): TypeConstraint {
  if (expression.kind === 'invalid') return ANY_CONSTRAINT;
  const keyword = asKeyword(expression);
  if (keyword !== undefined) {
    const type = KEYWORDS.get(keyword);
    return type ? plain(type) : fail(messages.unknownKeyword(keyword, expression.range), diagnostics);
  }
  const call = asCall(expression);
  if (!call) return fail(messages.notAType(expression), diagnostics);
  const { name } = call;
  if (KEYWORDS.has(name)) return fail(messages.keywordCalled(call), diagnostics);
  if (name === 'optional') return fail(messages.misplacedOptional(call), diagnostics);
  if (!messages.isConstructor(name)) return fail(messages.unknownConstructor(call, expression.range), diagnostics);
  const [argument, surplus] = call.args;
  if (!argument || surplus) return fail(messages.needsOneArgument(name, call), diagnostics);
  if (name === 'object') return decodeObject(argument, diagnostics);
  if (name === 'tuple') return decodeTuple(argument, diagnostics);
  const { type, defaults } = decode(argument, diagnostics);
  return { type: types[name](type), defaults: defaults && { element: defaults } };
}

function decodeTuple(argument: Expression, diagnostics: Diagnostics): TypeConstraint {
  const elements = asList(argument)?.map((element) => decode(element, diagnostics));
  if (!elements) return fail(messages.wrongArgument('tuple', argument.range), diagnostics);
  const children = new Map(elements.flatMap(({ defaults }, index) => (defaults ? [[index, defaults]] : [])));
  return {
    type: types.tuple(elements.map(({ type }) => type)),
    defaults: children.size > 0 ? { children } : undefined,
  };
}

function decodeObject(argument: Expression, diagnostics: Diagnostics): TypeConstraint {
  const pairs = asPairs(argument);
  if (!pairs) return fail(messages.wrongArgument('object', argument.range), diagnostics);
  const attributes = new Map<string, Type>();
  const optional = new Set<string>();
  const values = new Map<string, Value>();
  const children = new Map<string, Defaults>();
  for (const { key, value } of pairs) {
    const name = normalizeText(asKeyword(key) ?? '');
    if (name === '' || attributes.has(name)) {
      diagnostics.push(name === '' ? messages.attributeNameExpected(key) : messages.repeatedAttribute(name, key.range));
      continue;
    }
    const call = asCall(value);
    const isOptional = call?.name === 'optional';
    const attribute: AttributeConstraint = isOptional ? decodeOptional(call, diagnostics) : decode(value, diagnostics);
    attributes.set(name, attribute.type);
    if (isOptional) optional.add(name);
    if (attribute.defaults) children.set(name, attribute.defaults);
    if (attribute.fallback) values.set(name, attribute.fallback);
  }
  const defaults = values.size + children.size > 0 ? { values, children } : undefined;
  return { type: types.object(attributes, optional.size > 0 ? optional : undefined), defaults };
}

interface AttributeConstraint extends TypeConstraint {
  /** The second argument of `optional()`. */
  readonly fallback?: Value;
}

function decodeOptional(call: Call, diagnostics: Diagnostics): AttributeConstraint {
  const [typeArgument, defaultArgument, surplus] = call.args;
  if (!typeArgument || surplus) diagnostics.push(messages.optionalArguments(call));
  const constraint = typeArgument ? decode(typeArgument, diagnostics) : ANY_CONSTRAINT;
  if (!defaultArgument || surplus) return constraint;
  const fallback = convert(evaluateConstant(defaultArgument, diagnostics), constraint.type);
  if (fallback.kind === 'failure') return fail(messages.invalidDefault(fallback, defaultArgument.range), diagnostics);
  return { ...constraint, fallback };
}
