/**
 * The fixes that turn a block into an argument, or an argument into a block. Adding or removing `=` is seldom all that
 * it takes: the argument may be a list, and what is nested may have to change too. So each fix follows the schema all the
 * way down, and there is none where what is written does not suit it.
 */
import { quote, textOf, type Edit, type Fix, type Range } from '../../diagnostics/index.js';
import { convert, tupleValue, types, UNKNOWN, unknownValue, type Type, type Value } from '../../values/index.js';
import type { Attribute, Expression, ObjectLiteral } from '../ast.js';
import { generatedType, type Block, type BlockRule, type NativeBody } from './body.js';

/** Undefined when there is no valid way to write it. */
type Edits = Edit[] | undefined;

const OBJECT_ARGUMENTS = new Set([
  ...['default', 'defaults', 'for_each', 'identity', 'outputs', 'providers', 'value', 'values', 'variables'],
  ...['config', 'encryption', 'env_vars', 'generate', 'inputs', 'mock_outputs', 'remote_state', 'signals'],
]);

/** For the arguments of the languages themselves, whose schemas have no types. */
export function takesObject(name: string): boolean {
  return OBJECT_ARGUMENTS.has(name);
}

/** `name = { … }` becomes `name { … }`. */
export function rewriteAsBlock({ name, nameRange, expression }: Attribute, rule: BlockRule): Fix | undefined {
  return fixOf(`Write ${quote(name)} as a block`, asBlock(nameRange, expression, rule));
}

/** `name { … }` becomes `name = { … }`, or `name = [{ … }]`. The fix of the first block of a name covers the others. */
export function rewriteAsArgument(block: Block, parent: NativeBody, type: Type = types.dynamic): Fix | undefined {
  const isFirst = parent.blocks.find((other) => generatedType(other) === block.type) === block;
  return isFirst ? fixOf(`Write ${quote(block.type)} as an argument`, asArgument(block.type, parent, type)) : undefined;
}

function asBlock(name: Range, value: Expression, { labels, body }: BlockRule): Edits {
  if (labels.length > 0 || value.kind !== 'object' || !readsAsBody(value)) return undefined;
  const opening = [replacing(name, value.range, ' ')];
  const schema = body?.();
  if (!schema) return opening;
  const names = new Set(value.items.map(({ key }) => textOf(key.range)));
  const lacksRequired = [...schema.attributes].some(([other, { required }]) => required && !names.has(other));
  if (lacksRequired || names.size < value.items.length) return undefined;
  const inner = value.items.map((item): Edits => {
    const key = textOf(item.key.range);
    const nested = schema.blocks.get(key);
    if (nested) return asBlock(item.key.range, item.value, nested);
    return mayBe(item.value, schema.attributes.get(key)?.type) ? [] : undefined;
  });
  return allOf([opening, ...inner]);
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

function asArgument(name: string, parent: NativeBody, type: Type | undefined): Edits {
  const blocks = parent.blocks.filter((block) => generatedType(block) === name);
  const [first, last] = [blocks.at(0), blocks.at(-1)];
  if (!type || !first || !last || first.type !== name || parent.attributes.has(name)) return undefined;
  const opening = (text: string): Edits => [replacing(first.typeRange, first.body.range, text)];
  if (type.kind !== 'list' && type.kind !== 'set') {
    return first === last ? allOf([opening(' = '), asObject(first, type)]) : undefined;
  }
  const items = blocks.flatMap((block, at) => {
    const next = blocks[at + 1];
    return [block.type === name ? asObject(block, type.element) : undefined, next ? asNextItem(block, next) : []];
  });
  const closing = { range: { ...last.range, start: last.range.end }, text: ']' };
  return allOf([opening(' = ['), ...items, [closing]]);
}

/** Comments between two blocks stay. Anything else there would end up inside the list. */
function asNextItem(previous: Block, next: Block): Edits {
  const gap = previous.range.file.text.slice(previous.range.end, next.range.start);
  if (!gap.split('\n').every((line) => /^\s*(?:#|\/\/|$)/.test(line))) return undefined;
  return [replacing(previous.range, next.body.range, gap.trim() === '' ? ', ' : `,${gap}`)];
}

function asObject({ labels, body, broken }: Block, type: Type): Edits {
  // In an object, a first key named `for` would begin a loop.
  if (labels.length > 0 || broken || body.kind !== 'native' || body.attributes.has('for')) return undefined;
  if (type.kind === 'dynamic') return body.blocks.length === 0 ? [] : undefined;
  if (type.kind !== 'map' && type.kind !== 'object') return undefined;
  const typeOf = (key: string): Type | undefined => (type.kind === 'object' ? type.attributes.get(key) : type.element);
  const nested = new Set(body.blocks.map(generatedType));
  const required = type.kind === 'object' ? [...type.attributes.keys()].filter((key) => !type.optional?.has(key)) : [];
  const suits =
    required.every((key) => body.attributes.has(key) || nested.has(key)) &&
    [...body.attributes.values()].every(({ name, expression }) => mayBe(expression, typeOf(name)));
  return suits ? allOf([...nested].map((key) => asArgument(key, body, typeOf(key)))) : undefined;
}

/** False when the way in which a value is written shows that it cannot be of the type. */
function mayBe(expression: Expression, type: Type | undefined): boolean {
  if (type === undefined) return false;
  if (expression.kind === 'object') return type.kind === 'dynamic' || type.kind === 'map' || type.kind === 'object';
  return convert(outlineOf(expression), type).kind !== 'failure';
}

function outlineOf(expression: Expression): Value {
  if (expression.kind === 'literal') return expression.value;
  if (expression.kind === 'tuple') return tupleValue(expression.items.map(outlineOf));
  if (expression.kind !== 'template') return UNKNOWN;
  const [only, ...others] = expression.parts;
  return only?.kind === 'literal' && others.length === 0 ? only.value : unknownValue(types.string);
}

/** Replaces what stands between two ranges. */
function replacing(before: Range, after: Range, text: string): Edit {
  return { range: { file: before.file, start: before.end, end: after.start }, text };
}

function allOf(parts: readonly Edits[]): Edits {
  return parts.every((edits) => edits !== undefined) ? parts.flat() : undefined;
}

/** The edits are joined into one, since a review can suggest only one run of lines at a time. */
function fixOf(description: string, edits: Edits): Fix | undefined {
  const [first, ...others] = edits?.toSorted((a, b) => a.range.start - b.range.start) ?? [];
  const joined = (whole: Edit, { range, text }: Edit): Edit => ({
    range: { ...whole.range, end: range.end },
    text: whole.text + range.file.text.slice(whole.range.end, range.start) + text,
  });
  return first && { description, edits: [others.reduce(joined, first)], automatic: true };
}
