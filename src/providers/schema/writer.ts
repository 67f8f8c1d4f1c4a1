import { deflateSync } from 'node:zlib';
import { compareStrings, typeToJson } from '../../values/index.js';
import {
  FLAG,
  INDEX_START,
  type GroupHeader,
  type PluginSchemas,
  type StoredAttribute,
  type StoredBlock,
  type StoredFunction,
  type StoredIndex,
  type StoredNestedBlock,
  type StoredParameter,
} from './format.js';
import type { AttributeSchema, BlockSchema, FunctionParameter, FunctionSignature } from './schema.js';

/** Characters of JSON after which a group is closed. Smaller groups open faster and compress worse. */
const GROUP_SIZE = 8 * 1024;

const FLAG_NAMES = Object.keys(FLAG) as (keyof typeof FLAG)[];

/** Everything is sorted, so one plugin always gives the same bytes. */
export function writeSchemas({ sections, functions, needsSchemaCall, protocol }: PluginSchemas): Buffer {
  const headers: GroupHeader[] = [];
  const bodies: Buffer[] = [];
  for (const [section, schemas] of sections) {
    for (const group of splitIntoGroups(schemas)) {
      const body = deflateSync(group.toLines());
      headers.push([section, body.length, group.names]);
      bodies.push(body);
    }
  }
  const index: StoredIndex = {
    protocol,
    groups: headers,
    functions: byName(functions).map(storeFunction),
    needsSchemaCall,
  };
  const indexBytes = deflateSync(JSON.stringify(index));
  const indexLength = Buffer.alloc(INDEX_START);
  indexLength.writeUInt32BE(indexBytes.length);
  return Buffer.concat([indexLength, indexBytes, ...bodies]);
}

/** Neighbours in name order belong to one service: they are used together and share blocks. */
function splitIntoGroups(schemas: ReadonlyMap<string, BlockSchema>): Group[] {
  const groups: Group[] = [];
  for (const [name, block] of byName(schemas)) {
    let group = groups.at(-1);
    if (group === undefined || group.size >= GROUP_SIZE) groups.push((group = new Group()));
    group.add(name, block);
  }
  return groups;
}

class Group {
  readonly names: string[] = [];
  size = 0;
  readonly #roots: number[] = [];
  readonly #positionByText = new Map<string, number>();
  readonly #positionByBlock = new Map<BlockSchema, number>();

  add(name: string, block: BlockSchema): void {
    this.names.push(name);
    this.#roots.push(this.#positionOf(block));
  }

  toLines(): string {
    return [JSON.stringify(this.#roots), ...this.#positionByText.keys()].join('\n');
  }

  #positionOf(block: BlockSchema): number {
    const known = this.#positionByBlock.get(block);
    if (known !== undefined) return known;
    const text = JSON.stringify(this.#storeBlock(block));
    let position = this.#positionByText.get(text);
    if (position === undefined) {
      position = this.#positionByText.size;
      this.#positionByText.set(text, position);
      this.size += text.length;
    }
    this.#positionByBlock.set(block, position);
    return position;
  }

  #storeBlock(block: BlockSchema): StoredBlock {
    const attributes = byName(block.attributes).map(([name, attribute]) => this.#storeAttribute(name, attribute));
    const blocks = byName(block.blocks).map(
      ([name, { nesting, block: inner, minItems, maxItems }]): StoredNestedBlock => [
        name,
        nesting,
        this.#positionOf(inner),
        minItems,
        maxItems,
      ],
    );
    const stored = [attributes, blocks, block.version ?? 0] as const;
    return block.deprecated ? [...stored, block.deprecationMessage] : stored;
  }

  #storeAttribute(name: string, attribute: AttributeSchema): StoredAttribute {
    const { nested, deprecationMessage } = attribute;
    const flags = FLAG_NAMES.reduce((sum, flag) => (attribute[flag] ? sum | FLAG[flag] : sum), 0);
    const type = nested
      ? { nesting: nested.nesting, block: this.#positionOf(nested.block) }
      : typeToJson(attribute.type);
    return deprecationMessage === '' ? [name, flags, type] : [name, flags, type, deprecationMessage];
  }
}

function storeFunction([name, { params, variadic, returns }]: [string, FunctionSignature]): StoredFunction {
  const fixed = [name, typeToJson(returns), params.map(storeParameter)] as const;
  return variadic === undefined ? fixed : [...fixed, storeParameter(variadic)];
}

function storeParameter({ name, type, allowNull, allowUnknown }: FunctionParameter): StoredParameter {
  return [name, typeToJson(type), allowNull, allowUnknown];
}

function byName<T>(entries: ReadonlyMap<string, T>): [string, T][] {
  return [...entries].sort(([a], [b]) => compareStrings(a, b));
}
