import { nearestName, quote } from '../diagnostics/index.js';
import {
  compareStrings,
  convert,
  defineFunction,
  describeType,
  elementOf,
  FunctionError,
  isMapping,
  isMappingType,
  isSequence,
  isWhollyKnown,
  listValue,
  mapValue,
  mapValues,
  objectValue,
  sortedByKey,
  sortedEntries,
  stringValue,
  tupleValue,
  types,
  typesEqual,
  unknownValue,
  withMarks,
  type FunctionDefinition,
  type Marks,
  type Type,
  type Value,
} from '../values/index.js';
import {
  converted,
  entriesIn,
  isListOrTuple,
  itemsIn,
  LIST_OF_STRINGS,
  marked,
  marksOf,
  param,
  stringList,
  textIn,
  textsIn,
  wrongType,
} from './arguments.js';

function mapOrObject(entries: ReadonlyMap<string, Value>, type: Type, marks: Marks): Value {
  return withMarks(type.kind === 'map' ? mapValue(entries, type.element) : objectValue(entries), marks);
}

export const keys = defineFunction({
  params: [marked({ ...param.any('inputMap'), allowUnknown: true })],
  returns: types.dynamic,
  call: (map) => withMarks(keysOf(map), map.marks),
});

/** An object's keys are part of its type, and so are known even when the object is not. */
function keysOf(map: Value): Value {
  if (map.type.kind === 'object') {
    return tupleValue(sortedByKey(map.type.attributes).map(([name]) => stringValue(name)));
  }
  if (map.type.kind !== 'map') throw wrongType('a map or object', map, 0);
  return isMapping(map) ? stringList([...map.entries.keys()].sort(compareStrings)) : unknownValue(LIST_OF_STRINGS);
}

export const values = defineFunction({
  params: [marked(param.any('mapping'))],
  returns: (map) => {
    if (map.type.kind === 'object') return types.tuple(sortedByKey(map.type.attributes).map(([, type]) => type));
    if (map.type.kind === 'map') return types.list(map.type.element);
    throw wrongType('a map or object', map);
  },
  call: (map, type) => {
    const items = isMapping(map) ? sortedEntries(map).map(([, value]) => value) : [];
    return withMarks(type.kind === 'list' ? listValue(items, type.element) : tupleValue(items), map.marks);
  },
});

export const lookup = defineFunction({
  params: [marked(param.any('inputMap')), marked(param.string('key'))],
  variadic: marked(param.anything('default')),
  returns: (map, key, [fallback, extra]) => {
    if (extra) throw new FunctionError('it takes a map, a key and at most one default');
    if (map.type.kind === 'object') {
      if (key.kind !== 'string') return types.dynamic;
      const type = map.type.attributes.get(key.value) ?? fallback?.type;
      if (!type) throw missingKey(textIn(key), map.type.attributes.keys(), 0);
      return type;
    }
    if (map.type.kind !== 'map') throw wrongType('a map or object', map, 0);
    if (fallback && convert(fallback, map.type.element).kind === 'failure') {
      throw new FunctionError(`it must have the type of the map's elements, ${describeType(map.type.element)}`, 2);
    }
    return map.type.element;
  },
  nullable: true,
  call: (map, key, [fallback], type) => {
    const found = entriesIn(map).get(textIn(key)) ?? (fallback && converted(fallback, type));
    if (!found) throw missingKey(textIn(key), entriesIn(map).keys());
    return withMarks(found, map.marks | key.marks);
  },
});

function missingKey(key: string, present: Iterable<string>, argumentIndex?: number): FunctionError {
  const nearest = nearestName(key, present);
  const advice = nearest === undefined ? 'give a default as the third argument' : `the nearest is ${quote(nearest)}`;
  return new FunctionError(`there is no key ${quote(key)}; ${advice}`, argumentIndex);
}

export const merge = defineFunction({
  params: [],
  variadic: marked({ ...param.any('maps'), allowNull: true, allowDynamic: true }),
  returns: mergedType,
  call: (maps, type) => {
    const present = maps.filter(({ kind }) => kind !== 'null');
    const merged = new Map<string, Value>();
    for (const map of present) for (const [key, value] of mergedEntries(map)) merged.set(key, value);
    return mapOrObject(merged, type, marksOf(present));
  },
});

/** After an untyped null Terraform checks no more types, and takes whatever is empty or has string keys. */
function mergedEntries(map: Value): Iterable<readonly [string, Value]> {
  if (isMapping(map)) return map.entries;
  const hasStringKeys = map.kind === 'set' && map.items.every(({ kind }) => kind === 'string');
  if (!hasStringKeys && !(isSequence(map) && map.items.length === 0)) throw wrongType('a map or object', map);
  return itemsIn(map).map((item) => [textIn(item), item]);
}

/** Arguments of one type keep it. Otherwise the result is an object, if its attributes can be told. */
function mergedType(maps: readonly Value[]): Type {
  for (const map of maps) {
    if (map.type.kind === 'dynamic') return types.dynamic;
    if (!isMappingType(map.type)) throw wrongType('a map or object', map);
  }
  const [first] = maps;
  if (first && maps.every(({ type }) => typesEqual(type, first.type))) return first.type;
  // With everything known, `call` builds the object and its type with it.
  if (maps.every(({ kind }) => kind !== 'unknown')) return types.dynamic;
  const attributes = new Map<string, Type>();
  for (const map of maps.filter(({ kind }) => kind !== 'null')) {
    if (map.type.kind === 'object') for (const [name, type] of map.type.attributes) attributes.set(name, type);
    else if (isMapping(map)) for (const key of map.entries.keys()) attributes.set(key, elementOf(map.type));
    else return types.dynamic;
  }
  return types.object(attributes);
}

export const zipmap = defineFunction({
  params: [marked(param.list('keys', types.string)), marked(param.any('values'))],
  returns: (names, items) => {
    if (!isListOrTuple(items.type)) throw wrongType('a list or tuple of values', items);
    if (items.type.kind !== 'tuple') return types.map(elementOf(items.type));
    return isWhollyKnown(names) ? types.object(zip(names, items.type.elements)) : types.dynamic;
  },
  call: (names, items, type) => {
    if (names.hasUnknown) return withMarks(unknownValue(type), names.marks | items.marks);
    return mapOrObject(zip(names, itemsIn(items)), type, names.marks | names.nestedMarks | items.marks);
  },
});

function zip<Item>(names: Value, items: readonly Item[]): Map<string, Item> {
  const texts = textsIn(names);
  if (texts.length !== items.length) throw new FunctionError('there must be as many keys as values');
  return new Map(items.map((item, index) => [texts[index] ?? '', item]));
}

/** For a null inside the map, OpenTofu blames the argument and Terraform the call. */
export function defineTranspose(argumentIndex: 0 | undefined): FunctionDefinition {
  const type = types.map(LIST_OF_STRINGS);
  return defineFunction({
    params: [{ name: 'values', type: { kind: 'map', element: LIST_OF_STRINGS } }],
    returns: type,
    call: (map) => {
      if (map.hasUnknown) return unknownValue(type);
      const keysByText = new Map<string, string[]>();
      for (const [key, list] of sortedEntries(map)) {
        if (list.kind === 'null') {
          throw new FunctionError('each value of the map must be a list, not null', argumentIndex);
        }
        for (const text of textsIn(list, argumentIndex)) {
          const found = keysByText.get(text);
          if (found) found.push(key);
          else keysByText.set(text, [key]);
        }
      }
      return mapValue(mapValues(keysByText, stringList), LIST_OF_STRINGS);
    },
  });
}
