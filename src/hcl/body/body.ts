import type { Range } from '../../diagnostics/index.js';
import type { Type } from '../../values/index.js';
import type { Attribute, Expression } from '../ast.js';

/** What stands between a block's braces, or in a whole file. It has a meaning only once read against a schema. */
export type Body = NativeBody | JsonBody | OverriddenBody;

interface WrittenBody {
  /** With the braces. */
  readonly range: Range;
  /** If this body is what partial reads left over, the schemas that they used. */
  readonly readWith?: readonly BodySchema[];
}

export interface NativeBody extends WrittenBody {
  readonly kind: 'native';
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly blocks: readonly Block[];
  /** In a block written on one line, its only argument. */
  readonly inline?: Range | undefined;
}

export interface JsonBody extends WrittenBody {
  readonly kind: 'json';
  readonly value: Expression;
  /** Where the file has syntax errors. */
  readonly faults: readonly Range[];
}

export interface OverriddenBody {
  readonly kind: 'overridden';
  readonly range: Range;
  readonly base: Body;
  readonly override: Body;
}

export interface Block {
  readonly type: string;
  readonly typeRange: Range;
  readonly labels: readonly string[];
  readonly labelRanges: readonly Range[];
  /** The type and the labels; in JSON, the opening brace. */
  readonly header: Range;
  readonly range: Range;
  readonly body: Body;
  /** It holds a syntax error, so its body has only what could be read: declare it, but do not check it. */
  readonly broken: boolean;
}

export interface AttributeRule {
  readonly required: boolean;
  /** Given for the arguments of providers and modules, so that a fix can suit it. */
  readonly type?: Type;
  /** Source text for a value to offer when the argument is missing. */
  readonly placeholder?: () => string;
}

export interface BlockRule {
  readonly labels: readonly string[];
  /** What the block may hold. Given for the blocks of providers, so that a fix can suit it. */
  readonly body?: () => BodySchema;
}

export interface BodySchema {
  readonly attributes: ReadonlyMap<string, AttributeRule>;
  readonly blocks: ReadonlyMap<string, BlockRule>;
}

export interface Content {
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly blocks: readonly Block[];
}

export interface PartialContent extends Content {
  readonly rest: Body;
}

export interface SchemaOutline {
  readonly required?: readonly string[];
  readonly optional?: readonly string[];
  /** The names of each block type's labels. */
  readonly blocks?: Readonly<Record<string, readonly string[]>>;
}

export function bodySchema({ required = [], optional = [], blocks = {} }: SchemaOutline): BodySchema {
  return {
    attributes: new Map([...required, ...optional].map((name) => [name, { required: required.includes(name) }])),
    blocks: new Map(Object.entries(blocks).map(([type, labels]) => [type, { labels }])),
  };
}

export function emptyBody(range: Range): Body {
  return { kind: 'native', attributes: new Map(), blocks: [], range };
}

/** `base` as an override file changes it: arguments replace arguments, and blocks replace all blocks of their type. */
export function overrideBody(base: Body, override: Body): Body {
  return { kind: 'overridden', range: base.range, base, override };
}

export function firstCharacterOf({ file, start, end }: Range): Range {
  return { file, start, end: Math.min(start + 1, end) };
}

/** Where to report a missing item: the opening brace, the closing one in JSON, or a one-line block's argument. */
export function missingItemRange(body: Body): Range {
  if (body.kind === 'overridden') return missingItemRange(body.base);
  if (body.kind === 'json' && body.value.kind === 'object') return { ...body.range, start: body.range.end - 1 };
  return firstCharacterOf((body.kind === 'native' ? body.inline : undefined) ?? body.range);
}

/** The type of the blocks that a block stands for, seeing through `dynamic`. */
export function generatedType(block: Block): string {
  return block.type === 'dynamic' ? (block.labels[0] ?? block.type) : block.type;
}

/** Whether `name` is written as a block, plain or dynamic. JSON does not show the difference. */
export function writtenAsBlock(body: Body, name: string): boolean {
  if (body.kind === 'overridden') return writtenAsBlock(body.base, name) || writtenAsBlock(body.override, name);
  return body.kind === 'native' && body.blocks.some((block) => generatedType(block) === name);
}
