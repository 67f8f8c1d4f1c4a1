import { isDeepStrictEqual } from 'node:util';
import { decode, encode, ExtData } from '@msgpack/msgpack';
import { LIMITS } from '../../diagnostics/index.js';
import {
  boolValue,
  elementTypeOf,
  listValue,
  mapValue,
  normalizeText,
  nullValue,
  num,
  numberValue,
  objectValue,
  setValue,
  stringValue,
  tupleValue,
  typeFromJson,
  typeToJson,
  unknownValue,
  type CollectionType,
  type MappingValue,
  type Num,
  type Type,
  type Value,
} from '../../values/index.js';
import { carriesItsType, slotType } from './wire-types.js';

/** Refinements are left out, which the protocol always allows. */
const UNKNOWN_ON_WIRE = new ExtData(0, new Uint8Array(1));

/** A value nests as deep as an expression may, inside the blocks of a schema. */
const DEEPEST = 4 * LIMITS.nesting.most;

/** The plugin protocol's msgpack form of a value in a slot of the given type. Marks are dropped. */
export function encodeValue(value: Value, slot: Type): Uint8Array {
  return encode(toWire(value, slot), { useBigInt64: true, maxDepth: DEEPEST });
}

/** Throws when the bytes are not a value of that type. */
export function decodeValue(bytes: Uint8Array, slot: Type): Value {
  return fromWire(decode(bytes, { useBigInt64: true }), slot);
}

/** An object without the attributes that another has too. Throws when the first is no object. */
export function withoutUnchanged(object: Uint8Array, other: Uint8Array): Uint8Array {
  const before = new Map(entriesOf(decode(other, { useBigInt64: true })));
  const after = entriesOf(decode(object, { useBigInt64: true }));
  const changed = after.filter(
    ([name, wire]) => wire !== before.get(name) && !isDeepStrictEqual(wire, before.get(name)),
  );
  return encode(Object.fromEntries(changed), { useBigInt64: true, maxDepth: DEEPEST });
}

function toWire(value: Value, slot: Type): unknown {
  if (carriesItsType(value, slot)) {
    return [Buffer.from(JSON.stringify(typeToJson(value.type))), toWire(value, value.type)];
  }
  switch (value.kind) {
    case 'null':
      return null;
    case 'unknown':
      return UNKNOWN_ON_WIRE;
    case 'string':
    case 'bool':
      return value.value;
    case 'number':
      return numberToWire(value.value);
    case 'map':
    case 'object':
      return mappingToWire(value, slot);
    default:
      return value.items.map((item, index) => toWire(item, slotType(slot, index)));
  }
}

/** A plugin wants every attribute of an object's type, set or not. */
function mappingToWire({ entries }: MappingValue, slot: Type): unknown {
  const keys = slot.kind === 'object' ? slot.attributes.keys() : entries.keys();
  return Object.fromEntries(
    Array.from(keys, (key) => [key, toWire(entries.get(key) ?? nullValue(), slotType(slot, key))]),
  );
}

/** Decimal text keeps every digit of a number that is no machine integer. */
function numberToWire(value: Num): number | bigint | string {
  if (typeof value !== 'number') return num.format(value);
  return Number.isFinite(value) && Math.abs(value) >= 2 ** 31 ? BigInt(value) : value;
}

function fromWire(wire: unknown, slot: Type): Value {
  if (wire === null) return nullValue(slot);
  if (wire instanceof ExtData) return unknownValue(slot);
  switch (slot.kind) {
    case 'dynamic': {
      const [type, inner] = itemsOf(wire);
      return fromWire(inner, typeFromJson(JSON.parse(new TextDecoder().decode(type as Uint8Array))));
    }
    case 'string':
      return typeof wire === 'string' ? stringValue(wire) : mismatch('string');
    case 'bool':
      return typeof wire === 'boolean' ? boolValue(wire) : mismatch('bool');
    case 'number':
      return numberValue(numberFromWire(wire) ?? mismatch('number'));
    case 'list':
    case 'set': {
      const items = itemsFromWire(wire, slot);
      return (slot.kind === 'list' ? listValue : setValue)(items, elementType(items, slot));
    }
    case 'tuple':
      return tupleValue(itemsFromWire(wire, slot));
    case 'map': {
      const entries = entriesFromWire(wire, slot);
      return mapValue(entries, elementType([...entries.values()], slot));
    }
    case 'object':
      return objectValue(entriesFromWire(wire, slot));
  }
}

function numberFromWire(wire: unknown): Num | undefined {
  if (typeof wire === 'string') return num.parse(wire);
  if (typeof wire === 'bigint') return num.fromBigInt(wire);
  return typeof wire === 'number' ? num.fromFloat(wire) : undefined;
}

function itemsFromWire(wire: unknown, slot: Type): Value[] {
  return itemsOf(wire).map((item, index) => fromWire(item, slotType(slot, index)));
}

function entriesFromWire(wire: unknown, slot: Type): Map<string, Value> {
  return new Map(entriesOf(wire).map(([key, item]) => [normalizeText(key), fromWire(item, slotType(slot, key))]));
}

function elementType(elements: readonly Value[], collection: CollectionType): Type {
  return elements.length === 0 ? collection.element : elementTypeOf(elements);
}

function entriesOf(wire: unknown): [string, unknown][] {
  return typeof wire === 'object' && wire !== null ? Object.entries(wire) : mismatch('map');
}

function itemsOf(wire: unknown): readonly unknown[] {
  return Array.isArray(wire) ? wire : mismatch('list');
}

function mismatch(wanted: string): never {
  throw new Error(`a ${wanted} was expected`);
}
