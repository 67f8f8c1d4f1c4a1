import { typeFromJson, type Type } from '../../values/index.js';
import { EMPTY_BLOCK, flatBlock, optional, required } from '../built-in/schema-builders.js';
import { nestedAttributeType } from '../implied-type.js';
import type { FunctionParameter, FunctionSignature } from '../provider.js';
import type { AttributeSchema, BlockSchema, NestedBlockSchema, Nesting } from '../schema.js';
import type { PluginSchemas, Section } from '../stored/format.js';
import type { Message } from './protobuf.js';
import type { Protocol } from './protocol.js';

// Field numbers, by message.
const RESPONSE = { provider: 1, managed: 2, data: 3, capabilities: 6, functions: 7, ephemeral: 8, action: 11 } as const;
const CAPABILITIES = { schemaCallOptional: 2 } as const;
const SCHEMA = { block: 2 } as const;
const BLOCK = { attributes: 2, blocks: 3, deprecated: 6, deprecationMessage: 7 } as const;
const ATTRIBUTE = { name: 1, type: 2, required: 4, optional: 5, computed: 6, sensitive: 7, deprecated: 9 } as const;
const ATTRIBUTE_BY_PROTOCOL = {
  5: { nested: undefined, writeOnly: 10, deprecationMessage: 11 },
  6: { nested: 10, writeOnly: 11, deprecationMessage: 12 },
} as const;
const NESTED_BLOCK = { name: 1, block: 2, nesting: 3, minItems: 4, maxItems: 5 } as const;
const NESTED_ATTRIBUTES = { attributes: 1, nesting: 3 } as const;
const FUNCTION = { params: 1, variadic: 2, returns: 3 } as const;
const PARAMETER = { name: 1, type: 2, allowNull: 3, allowUnknown: 4 } as const;
const IDENTITY = { attributes: 2 } as const;
const IDENTITY_ATTRIBUTE = { name: 1, type: 2, requiredForImport: 3 } as const;

const NESTINGS: readonly Nesting[] = ['single', 'list', 'set', 'map', 'group'];

export function readSchemas(response: Message, identities: Message | undefined, protocol: Protocol): PluginSchemas {
  const reader = new BlockReader(protocol);
  const readSchema = (schema: Message): BlockSchema => reader.blockIn(schema, SCHEMA.block);
  const sections = new Map<Section, ReadonlyMap<string, BlockSchema>>([
    ['provider', new Map([['', readSchema(response.message(RESPONSE.provider))]])],
    ['managed', response.map(RESPONSE.managed, readSchema)],
    ['data', response.map(RESPONSE.data, readSchema)],
    ['ephemeral', response.map(RESPONSE.ephemeral, readSchema)],
    ['action', response.map(RESPONSE.action, (action) => readSchema(action.message(1)))],
    ['identity', identities?.map(1, readIdentity) ?? new Map()],
  ]);
  return {
    protocol,
    sections,
    functions: response.map(RESPONSE.functions, readFunction),
    needsSchemaCall: !response.message(RESPONSE.capabilities).flag(CAPABILITIES.schemaCallOptional),
  };
}

class BlockReader {
  readonly #fields: (typeof ATTRIBUTE_BY_PROTOCOL)[Protocol];
  /** Most of a large provider's schema is the same few blocks again and again: each is read once. */
  readonly #blocksByBytes = new Map<string, BlockSchema>();

  constructor(protocol: Protocol) {
    this.#fields = ATTRIBUTE_BY_PROTOCOL[protocol];
  }

  blockIn(parent: Message, field: number): BlockSchema {
    const bytes = parent.bytes(field).toString('latin1');
    const block = this.#blocksByBytes.get(bytes) ?? this.#readBlock(parent.message(field));
    this.#blocksByBytes.set(bytes, block);
    return block;
  }

  #readBlock(block: Message): BlockSchema {
    return {
      attributes: this.#readAttributes(block.messages(BLOCK.attributes)),
      blocks: new Map(
        block.messages(BLOCK.blocks).map((nested) => [nested.text(NESTED_BLOCK.name), this.#readNestedBlock(nested)]),
      ),
      deprecated: block.flag(BLOCK.deprecated),
      deprecationMessage: block.text(BLOCK.deprecationMessage),
    };
  }

  #readNestedBlock(nested: Message): NestedBlockSchema {
    return {
      nesting: readNesting(nested, NESTED_BLOCK.nesting),
      minItems: nested.integer(NESTED_BLOCK.minItems),
      maxItems: nested.integer(NESTED_BLOCK.maxItems),
      block: this.blockIn(nested, NESTED_BLOCK.block),
    };
  }

  #readAttributes(attributes: readonly Message[]): Map<string, AttributeSchema> {
    return new Map(attributes.map((attribute) => [attribute.text(ATTRIBUTE.name), this.#readAttribute(attribute)]));
  }

  #readAttribute(attribute: Message): AttributeSchema {
    const nested = this.#readNestedAttributes(attribute);
    return {
      type: nested ? nestedAttributeType(nested.nesting, nested.block) : readType(attribute, ATTRIBUTE.type),
      nested,
      required: attribute.flag(ATTRIBUTE.required),
      optional: attribute.flag(ATTRIBUTE.optional),
      computed: attribute.flag(ATTRIBUTE.computed),
      sensitive: attribute.flag(ATTRIBUTE.sensitive),
      writeOnly: attribute.flag(this.#fields.writeOnly),
      deprecated: attribute.flag(ATTRIBUTE.deprecated),
      deprecationMessage: attribute.text(this.#fields.deprecationMessage),
    };
  }

  #readNestedAttributes(attribute: Message): AttributeSchema['nested'] {
    if (this.#fields.nested === undefined || !attribute.has(this.#fields.nested)) return undefined;
    const nested = attribute.message(this.#fields.nested);
    const attributes = this.#readAttributes(nested.messages(NESTED_ATTRIBUTES.attributes));
    return { nesting: readNesting(nested, NESTED_ATTRIBUTES.nesting), block: { ...EMPTY_BLOCK, attributes } };
  }
}

function readIdentity(identity: Message): BlockSchema {
  const attributes = identity.messages(IDENTITY.attributes).map((attribute): [string, AttributeSchema] => {
    const presence = attribute.flag(IDENTITY_ATTRIBUTE.requiredForImport) ? required : optional;
    return [attribute.text(IDENTITY_ATTRIBUTE.name), presence(readType(attribute, IDENTITY_ATTRIBUTE.type))];
  });
  return flatBlock(Object.fromEntries(attributes));
}

function readFunction(signature: Message): FunctionSignature {
  return {
    params: signature.messages(FUNCTION.params).map(readParameter),
    variadic: signature.messages(FUNCTION.variadic).map(readParameter)[0],
    returns: readType(signature.message(FUNCTION.returns), 1),
  };
}

function readParameter(parameter: Message): FunctionParameter {
  return {
    name: parameter.text(PARAMETER.name),
    type: readType(parameter, PARAMETER.type),
    allowNull: parameter.flag(PARAMETER.allowNull),
    allowUnknown: parameter.flag(PARAMETER.allowUnknown),
  };
}

function readNesting(message: Message, field: number): Nesting {
  return NESTINGS[message.integer(field) - 1] ?? 'single';
}

function readType(message: Message, field: number): Type {
  return typeFromJson(JSON.parse(message.text(field)));
}
