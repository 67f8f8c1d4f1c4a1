import { writtenAsBlock, type AttributeRule, type BlockRule, type Body, type BodySchema } from '../hcl/index.js';
import type { AttributeSchema, BlockSchema, NestedBlockSchema } from '../providers/index.js';
import type { ObjectType } from '../values/index.js';
import { placeholderFor } from './placeholder.js';

/** What may be written in a body, for the HCL reader, and the schema of each block type. */
export interface Syntax {
  readonly body: BodySchema;
  /** Undefined when there is no schema, and any block goes. */
  readonly nested: ReadonlyMap<string, NestedBlockSchema> | undefined;
}

const DYNAMIC: BlockRule = { labels: ['type'] };
const OPTIONAL: AttributeRule = { required: false };

const syntaxes = new WeakMap<BlockSchema, Map<string, Syntax>>();

export function syntaxOf(body: Body, schema: BlockSchema | undefined): Syntax {
  if (!schema) return { body: asWritten(body), nested: undefined };
  const asBlocks = argumentsWrittenAsBlocks(body, schema);
  const key = [...asBlocks.keys()].join();
  let variants = syntaxes.get(schema);
  if (!variants) syntaxes.set(schema, (variants = new Map<string, Syntax>()));
  let syntax = variants.get(key);
  if (!syntax) variants.set(key, (syntax = fromSchema(schema, asBlocks)));
  return syntax;
}

function fromSchema(schema: BlockSchema, asBlocks: ReadonlyMap<string, NestedBlockSchema>): Syntax {
  const nested = asBlocks.size > 0 ? new Map([...schema.blocks, ...asBlocks]) : schema.blocks;
  const attributes = new Map<string, AttributeRule>();
  for (const [name, { required, type }] of schema.attributes) {
    if (!asBlocks.has(name)) {
      attributes.set(name, required ? { required, type, placeholder: () => placeholderFor(type) } : { required, type });
    }
  }
  const blocks = new Map([['dynamic', DYNAMIC]]);
  for (const [type, { nesting, block }] of nested) {
    blocks.set(type, { labels: nesting === 'map' ? ['key'] : [], body: () => fromSchema(block, new Map()).body });
  }
  return { body: { attributes, blocks }, nested };
}

/** An argument that is a list or set of objects may be written as blocks, for the sake of the older provider SDK. */
function argumentsWrittenAsBlocks(body: Body, schema: BlockSchema): Map<string, NestedBlockSchema> {
  const found = new Map<string, NestedBlockSchema>();
  if (body.kind === 'native' && body.blocks.length === 0) return found;
  for (const [name, { type, nested }] of schema.attributes) {
    if ((type.kind !== 'list' && type.kind !== 'set') || type.element.kind !== 'object' || nested) continue;
    if (!writtenAsBlock(body, name) || asWritten(body).attributes.has(name) || usesNewerFeatures(schema)) continue;
    found.set(name, { nesting: type.kind, minItems: 0, maxItems: 0, block: blockOfObject(type.element) });
  }
  return found;
}

/** Nested attributes and blocks by key show a provider that is not built on the older SDK. */
function usesNewerFeatures({ attributes, blocks }: BlockSchema): boolean {
  return (
    [...attributes.values()].some(({ nested }) => nested) ||
    [...blocks.values()].some(
      ({ nesting, block }) => nesting === 'map' || nesting === 'group' || usesNewerFeatures(block),
    )
  );
}

const UNCONSTRAINED: Omit<AttributeSchema, 'type'> = {
  nested: undefined,
  required: false,
  optional: true,
  computed: false,
  sensitive: false,
  writeOnly: false,
  deprecated: false,
  deprecationMessage: '',
};

function blockOfObject(object: ObjectType): BlockSchema {
  const attributes = new Map([...object.attributes].map(([name, type]) => [name, { ...UNCONSTRAINED, type }]));
  return { attributes, blocks: new Map(), deprecated: false, deprecationMessage: '' };
}

/** Whatever the native syntax has there. JSON does not tell arguments from blocks, so nothing of it is read. */
function asWritten(body: Body): BodySchema {
  if (body.kind === 'overridden') {
    const [base, override] = [asWritten(body.base), asWritten(body.override)];
    return {
      attributes: new Map([...base.attributes, ...override.attributes]),
      blocks: new Map([...base.blocks, ...override.blocks]),
    };
  }
  if (body.kind === 'json') return { attributes: new Map(), blocks: new Map() };
  return {
    attributes: new Map([...body.attributes.keys()].map((name) => [name, OPTIONAL])),
    blocks: new Map(body.blocks.map(({ type, labels }) => [type, { labels }])),
  };
}
