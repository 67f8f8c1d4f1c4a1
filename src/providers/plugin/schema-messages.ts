import { PbfReader } from 'pbf';
import { typeFromJson, type Type } from '../../values/index.js';
import { EMPTY_BLOCK, flatBlock, optional, required } from '../schema/builders.js';
import type { PluginSchemas, SchemaSection } from '../schema/format.js';
import { nestedAttributeType } from '../schema/implied-type.js';
import type { AttributeSchema, BlockSchema, FunctionParameter, FunctionSignature, Nesting } from '../schema/schema.js';
import * as replies from './protocol/replies.js';

const NESTINGS: readonly Nesting[] = ['single', 'list', 'set', 'map', 'group'];

export function schemasOf(schemas: replies.Schemas, identities: replies.Identities, protocol: number): PluginSchemas {
  const readBlock = blockReader(protocol === 5 ? replies.readBlock : replies.readBlock6);
  const blockOf = (schema: replies.Schema | undefined): BlockSchema =>
    schema?.version ? { ...readBlock(schema.block), version: schema.version } : readBlock(schema?.block);
  const sections = new Map<SchemaSection, ReadonlyMap<string, BlockSchema>>([
    ['provider', mapOf({ '': schemas.provider }, blockOf)],
    ['managed', mapOf(schemas.managed, blockOf)],
    ['data', mapOf(schemas.data, blockOf)],
    ['ephemeral', mapOf(schemas.ephemeral, blockOf)],
    ['action', mapOf(schemas.actions, ({ schema }) => blockOf(schema))],
    ['list', mapOf(schemas.lists, blockOf)],
    ['identity', mapOf(identities.types, identityOf)],
  ]);
  const functions = mapOf(schemas.functions, signatureOf);
  return { protocol, sections, functions, needsSchemaCall: !schemas.abilities?.schemaCallOptional };
}

/** Most of a large provider's schema is the same few blocks again and again: each is decoded once. */
function blockReader(decode: (reader: PbfReader) => replies.Block): (bytes: Uint8Array | undefined) => BlockSchema {
  const blocksByBytes = new Map<string, BlockSchema>();
  return function readBlock(bytes): BlockSchema {
    if (bytes === undefined) return EMPTY_BLOCK;
    const key = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
    const known = blocksByBytes.get(key);
    if (known) return known;
    const { attributes, blocks, ...rest } = decode(new PbfReader(bytes));
    const nested = blocks.map(
      ({ name, block, nesting, ...counts }) =>
        [name, { ...counts, nesting: nestingOf(nesting), block: readBlock(block) }] as const,
    );
    const block = { ...rest, attributes: attributesOf(attributes), blocks: new Map(nested) };
    blocksByBytes.set(key, block);
    return block;
  };
}

function attributesOf(
  attributes: readonly (replies.Attribute & Partial<replies.Attribute6>)[],
): BlockSchema['attributes'] {
  return new Map(
    attributes.map((attribute): [string, AttributeSchema] => {
      const nested = attribute.nested && {
        nesting: nestingOf(attribute.nested.nesting),
        block: { ...EMPTY_BLOCK, attributes: attributesOf(attribute.nested.attributes) },
      };
      const type = nested ? nestedAttributeType(nested.nesting, nested.block) : typeOf(attribute);
      return [attribute.name, { ...attribute, type, nested }];
    }),
  );
}

function identityOf({ attributes }: replies.Identity): BlockSchema {
  const entries = attributes.map(
    (each) => [each.name, (each.requiredForImport ? required : optional)(typeOf(each))] as const,
  );
  return flatBlock(Object.fromEntries(entries));
}

function signatureOf({ params, variadic, returns }: replies.Signature): FunctionSignature {
  const parameterOf = (parameter: replies.Parameter): FunctionParameter => ({ ...parameter, type: typeOf(parameter) });
  return { params: params.map(parameterOf), variadic: variadic && parameterOf(variadic), returns: typeOf(returns) };
}

function nestingOf(number: number): Nesting {
  return NESTINGS[number - 1] ?? 'single';
}

function typeOf(typed: { readonly type: string } | undefined): Type {
  return typeFromJson(JSON.parse(typed?.type ?? '"dynamic"'));
}

function mapOf<From, To>(record: Record<string, From>, convert: (entry: From) => To): Map<string, To> {
  return new Map(Object.entries(record).map(([name, entry]) => [name, convert(entry)]));
}
