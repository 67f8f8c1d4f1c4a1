import { graphemes } from '../diagnostics/index.js';
import {
  defineFunction,
  elementOf,
  equals,
  FunctionError,
  isMappingType,
  isSequence,
  isSequenceType,
  isWhollyKnown,
  lengthOf,
  listValue,
  numberValue,
  types,
  typesEqual,
  unify,
  unknownValue,
  valueKey,
  withMarks,
  type Type,
  type Value,
} from '../values/index.js';
import { converted, isListOrTuple, itemsIn, marked, noCommonType, param, wrongType } from './arguments.js';

export const length = defineFunction({
  params: [marked({ ...param.any('value'), allowUnknown: true, allowDynamic: true })],
  returns: types.number,
  call: (value) => {
    if (isSequenceType(value.type) || isMappingType(value.type)) return lengthOf(value);
    if (value.type.kind === 'string') return withMarks(stringLength(value), value.marks);
    if (value.type.kind === 'dynamic') return withMarks(unknownValue(types.number), value.marks);
    throw wrongType('a string or a collection', value);
  },
});

function stringLength(text: Value): Value {
  if (text.kind === 'string') return numberValue(graphemes(text.value).length);
  const prefix = text.kind === 'unknown' ? text.refinement?.prefix : undefined;
  return unknownValue(types.number, { min: { value: graphemes(prefix ?? '').length, inclusive: true } });
}

const isTrue = (value: Value): boolean => value.kind === 'bool' && value.value;
const UNKNOWN_BOOL = unknownValue(types.bool);

/** One true value settles it, whatever is unknown. */
function anyOf(values: readonly Value[]): Value | boolean {
  return values.some(isTrue) || (values.every(isWhollyKnown) ? false : UNKNOWN_BOOL);
}

export const anytrue = defineFunction({
  params: [param.list('list', types.bool)],
  returns: types.bool,
  call: (list) => anyOf(list.items),
});

export const alltrue = defineFunction({
  params: [param.list('list', types.bool)],
  returns: types.bool,
  call: (list) => {
    // Terraform stops at the first element that is not true, even if a later one is false.
    const first = list.items.find((item) => !isTrue(item));
    return first?.kind === 'unknown' ? UNKNOWN_BOOL : first === undefined;
  },
});

export const contains = defineFunction({
  params: [param.any('list'), param.any('value')],
  returns: types.bool,
  call: (list, value) => {
    if (!isSequence(list)) throw wrongType('a list, set or tuple', list);
    return anyOf(list.items.map((item) => equals(value, item)));
  },
});

export const index = defineFunction({
  params: [param.any('list'), param.any('value')],
  returns: types.number,
  call: (list, value) => {
    if (!isListOrTuple(list.type)) throw wrongType('a list or tuple', list);
    for (const [position, item] of itemsIn(list).entries()) {
      const same = equals(item, value);
      if (same.kind === 'unknown') return unknownValue(types.number);
      if (isTrue(same)) return position;
    }
    throw new FunctionError('the value is not in the list');
  },
});

function keyListType(keys: Value, searched: Value): Type {
  const type = unify([keys.type, searched.type]);
  if (!type) throw noCommonType('the keys and the search set');
  return type;
}

export const matchkeys = defineFunction({
  params: [param.list('values'), param.list('keys'), param.list('searchset')],
  returns: (values, keys, searched) => {
    keyListType(keys, searched);
    return values.type;
  },
  call: (values, keys, searched, type) => {
    if (values.items.length !== keys.items.length) throw new FunctionError('there must be as many keys as values');
    if (searched.items.length === 0) return listValue([], elementOf(type));
    if (values.hasUnknown || keys.hasUnknown || searched.hasUnknown) return unknownValue(type);
    const keysOf = (list: Value): string[] => itemsIn(converted(list, keyListType(keys, searched))).map(valueKey);
    const wanted = new Set(keysOf(searched));
    const isWanted = keysOf(keys).map((key) => wanted.has(key));
    return listValue(
      values.items.filter((_, position) => isWanted[position]),
      elementOf(type),
    );
  },
});

export const coalesce = defineFunction({
  params: [],
  variadic: param.anything('vals'),
  returns: (values) => {
    if (values.length === 0) throw new FunctionError('it needs at least one argument');
    const type = unify(values.map((value) => value.type));
    if (!type) throw noCommonType('its arguments');
    return type;
  },
  call: (values, type) => {
    for (const given of values) {
      const value = converted(given, type);
      if (value.kind === 'unknown') return unknownValue(type);
      const isEmpty =
        value.kind === 'null' || (type.kind === 'string' && value.kind === 'string' && value.value === '');
      if (!isEmpty) return value;
    }
    throw new FunctionError('every argument is null or an empty string');
  },
});

export const coalescelist = defineFunction({
  params: [],
  variadic: param.anything('vals'),
  returns: (lists) => {
    const [first] = lists;
    if (!first) throw new FunctionError('it needs at least one list');
    for (const list of lists) {
      if (list.kind === 'unknown') return types.dynamic;
      if (!isListOrTuple(list.type)) throw wrongType('a list or tuple', list);
    }
    return lists.every(({ type }) => typesEqual(type, first.type)) ? first.type : types.dynamic;
  },
  call: (lists, type) => {
    const found = lists.find((list) => list.kind === 'unknown' || (isSequence(list) && list.items.length > 0));
    if (!found) throw new FunctionError('every argument is null or empty');
    return found.kind === 'unknown' ? unknownValue(type) : found;
  },
});
