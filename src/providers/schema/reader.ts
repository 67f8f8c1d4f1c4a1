import { inflateSync } from 'node:zlib';
import { typeFromJson } from '../../values/index.js';
import {
  FLAG,
  INDEX_START,
  type SchemaSection,
  type StoredAttribute,
  type StoredBlock,
  type StoredFunction,
  type StoredIndex,
  type StoredParameter,
} from './format.js';
import { nestedAttributeType } from './implied-type.js';
import type {
  AttributeSchema,
  BlockSchema,
  NestedBlockSchema,
  FunctionParameter,
  FunctionSignature,
} from './schema.js';

/** A provider's schemas, each decoded when it is first asked for. */
export class StoredSchemas {
  readonly needsSchemaCall: boolean;
  readonly protocol: number;
  readonly functions: ReadonlyMap<string, FunctionSignature>;
  readonly #sections = new Map<SchemaSection, Map<string, Group>>();

  constructor(bytes: Buffer) {
    let offset = INDEX_START + bytes.readUInt32BE();
    const index = JSON.parse(inflateSync(bytes.subarray(INDEX_START, offset)).toString()) as StoredIndex;
    this.needsSchemaCall = index.needsSchemaCall;
    this.protocol = index.protocol;
    this.functions = new Map(index.functions.map(readFunction));
    for (const [section, byteLength, names] of index.groups) {
      const group = new Group(names, bytes.subarray(offset, offset + byteLength));
      offset += byteLength;
      const groups = this.#sections.get(section) ?? new Map<string, Group>();
      this.#sections.set(section, groups);
      for (const name of names) groups.set(name, group);
    }
  }

  block(section: SchemaSection, name: string): BlockSchema | undefined {
    return this.#sections.get(section)?.get(name)?.root(name);
  }

  names(section: SchemaSection): Iterable<string> {
    return [...(this.#sections.get(section)?.keys() ?? [])];
  }
}

class Group {
  readonly #names: readonly string[];
  readonly #bytes: Buffer;
  #lines: readonly string[] | undefined;
  #roots: readonly number[] | undefined;
  readonly #decoded = new Map<number, BlockSchema>();

  constructor(names: readonly string[], bytes: Buffer) {
    this.#names = names;
    this.#bytes = bytes;
  }

  root(name: string): BlockSchema | undefined {
    const position = (this.#roots ??= this.#line(0) as number[])[this.#names.indexOf(name)];
    return position === undefined ? undefined : this.#blockAt(position);
  }

  #line(index: number): unknown {
    const line = (this.#lines ??= inflateSync(this.#bytes).toString().split('\n'))[index];
    if (line === undefined) throw new Error(`A stored schema has no line ${index}`);
    return JSON.parse(line);
  }

  #blockAt(position: number): BlockSchema {
    const known = this.#decoded.get(position);
    if (known !== undefined) return known;
    const [storedAttributes, storedBlocks, version, deprecation] = this.#line(position + 1) as StoredBlock;
    const attributes = new Map<string, AttributeSchema>();
    for (const attribute of storedAttributes) attributes.set(attribute[0], this.#readAttribute(attribute));
    const blocks = new Map<string, NestedBlockSchema>();
    for (const [name, nesting, inner, minItems, maxItems] of storedBlocks) {
      blocks.set(name, { nesting, minItems, maxItems, block: this.#blockAt(inner) });
    }
    const block = {
      attributes,
      blocks,
      deprecated: deprecation !== undefined,
      deprecationMessage: deprecation ?? '',
      ...(version > 0 && { version }),
    };
    this.#decoded.set(position, block);
    return block;
  }

  #readAttribute([, flags, type, deprecationMessage = '']: StoredAttribute): AttributeSchema {
    const isNested = typeof type === 'object' && 'nesting' in type;
    const nested = isNested ? { nesting: type.nesting, block: this.#blockAt(type.block) } : undefined;
    return {
      type: nested ? nestedAttributeType(nested.nesting, nested.block) : typeFromJson(type),
      nested,
      required: (flags & FLAG.required) !== 0,
      optional: (flags & FLAG.optional) !== 0,
      computed: (flags & FLAG.computed) !== 0,
      sensitive: (flags & FLAG.sensitive) !== 0,
      writeOnly: (flags & FLAG.writeOnly) !== 0,
      deprecated: (flags & FLAG.deprecated) !== 0,
      deprecationMessage,
    };
  }
}

function readFunction([name, returns, params, variadic]: StoredFunction): [string, FunctionSignature] {
  return [
    name,
    {
      params: params.map(readParameter),
      variadic: variadic && readParameter(variadic),
      returns: typeFromJson(returns),
    },
  ];
}

function readParameter([name, type, allowNull, allowUnknown]: StoredParameter): FunctionParameter {
  return { name, type: typeFromJson(type), allowNull, allowUnknown };
}
