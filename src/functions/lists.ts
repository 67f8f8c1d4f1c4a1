import { enforceLimit } from '../diagnostics/index.js';
import {
  compareStrings,
  deepMarks,
  defineFunction,
  elementOf,
  FunctionError,
  hasKnownLength,
  isSequence,
  isSequenceType,
  isWhollyKnown,
  lengthRange,
  listValue,
  MARK,
  nullValue,
  num,
  numberValue,
  tupleValue,
  types,
  unify,
  UNKNOWN,
  unknownValue,
  valueKey,
  withMarks,
  type Marks,
  type Num,
  type SequenceValue,
  type Type,
  type Value,
} from '../values/index.js';
import {
  converted,
  isListOrTuple,
  itemsIn,
  LIST_OF_STRINGS,
  marked,
  marksOf,
  numberIn,
  param,
  stringList,
  textsIn,
  wholeNumber,
  wrongType,
} from './arguments.js';

function listOrTuple(items: readonly Value[], type: Type, marks: Marks): Value {
  return withMarks(type.kind === 'list' ? listValue(items, type.element) : tupleValue(items), marks);
}

export const concat = defineFunction({
  params: [],
  variadic: marked(param.any('seqs')),
  returns: (sequences) => {
    if (sequences.length === 0) throw new FunctionError('it needs at least one list');
    const given = sequences.map(({ type }) => type);
    return (given.every(({ kind }) => kind === 'list') ? unify(given) : undefined) ?? concatenatedTuple(sequences);
  },
  call: (sequences, type) => {
    const parts = sequences.map((sequence, index) =>
      type.kind === 'list' ? converted(sequence, type, index) : sequence,
    );
    enforceLimit(
      'valueSize',
      parts.reduce((total, part) => total + itemsIn(part).length, 0),
    );
    return listOrTuple(parts.flatMap(itemsIn), type, marksOf(sequences));
  },
});

function concatenatedTuple(sequences: readonly Value[]): Type {
  const parts: (readonly Type[])[] = [];
  let length = 0;
  for (const [index, sequence] of sequences.entries()) {
    const { type } = sequence;
    if (!isListOrTuple(type)) throw wrongType('a list or tuple', sequence, index);
    if (type.kind === 'list' && sequence.kind === 'unknown') return types.dynamic;
    const elements = type.kind === 'tuple' ? type.elements : itemsIn(sequence).map(() => elementOf(type));
    enforceLimit('valueSize', (length += elements.length));
    parts.push(elements);
  }
  return types.tuple(parts.flat());
}

export const flatten = defineFunction({
  params: [marked(param.any('list'))],
  returns: types.dynamic,
  call: (list) => {
    // Terraform looks at the type only once everything inside is known.
    if (!isSequence(list)) {
      if (!isWhollyKnown(list)) return withMarks(UNKNOWN, deepMarks(list));
      throw wrongType('a list, set or tuple', list);
    }
    const flat: Flattened = { leaves: [], marks: MARK.none, isKnown: true };
    addLeaves(list, flat);
    return withMarks(flat.isKnown ? tupleValue(flat.leaves) : UNKNOWN, flat.marks);
  },
});

interface Flattened {
  readonly leaves: Value[];
  marks: Marks;
  isKnown: boolean;
}

function addLeaves(value: Value, flat: Flattened): void {
  const mayBeSequence = isSequenceType(value.type) || value.type.kind === 'dynamic';
  if (!mayBeSequence || value.kind === 'null') {
    flat.leaves.push(value);
    return;
  }
  flat.marks |= value.marks;
  if (isSequence(value) && hasKnownLength(value)) for (const item of value.items) addLeaves(item, flat);
  else flat.isKnown = false;
}

export const reverse = defineFunction({
  params: [marked(param.any('list'))],
  returns: (list) => {
    if (!isSequenceType(list.type)) throw wrongType('a list or tuple', list, 0);
    return list.type.kind === 'tuple' ? types.tuple(list.type.elements.toReversed()) : types.list(elementOf(list.type));
  },
  call: (list, type) => listOrTuple(itemsIn(list).toReversed(), type, list.marks),
});

export const slice = defineFunction({
  params: [marked(param.any('list')), param.number('start_index'), param.number('end_index')],
  returns: (list, givenStart, givenEnd) => {
    if (!isListOrTuple(list.type)) throw wrongType('a list or tuple', list, 0);
    const [start, end] = [sliceBound(list, givenStart, 1), sliceBound(list, givenEnd, 2)];
    const areKnown = start !== undefined && end !== undefined;
    if (areKnown && start > end) throw new FunctionError('it must not be greater than the end index', 1);
    if (list.type.kind !== 'tuple') return list.type;
    return areKnown ? types.tuple(list.type.elements.slice(start, end)) : types.dynamic;
  },
  call: (list, start, end, type) =>
    listOrTuple(itemsIn(list).slice(num.toFloat(start), num.toFloat(end)), type, list.marks),
});

function sliceBound(list: Value, bound: Value, argumentIndex: number): number | undefined {
  if (bound.kind !== 'number') return undefined;
  const index = wholeNumber(bound.value, 'it', argumentIndex);
  const { minLength, maxLength } = lengthRange(list);
  if (index >= 0 && (minLength !== maxLength || index <= maxLength)) return index;
  throw new FunctionError('it must be between 0 and the length of the list', argumentIndex);
}

export const element = defineFunction({
  params: [marked(param.any('list')), param.number('index')],
  returns: (list, index) => {
    if (!isListOrTuple(list.type)) throw wrongType('a list or tuple', list);
    if (list.type.kind !== 'tuple') return elementOf(list.type);
    return index.kind === 'number' ? elementWrappingAround(list.type.elements, index.value) : types.dynamic;
  },
  nullable: true,
  call: (list, index) => withMarks(elementWrappingAround(itemsIn(list), index), list.marks),
});

function elementWrappingAround<Item>(items: readonly Item[], index: Num): Item {
  wholeNumber(index, 'the index');
  const item = items.at(num.toFloat(num.modulo(index, items.length)));
  if (item === undefined) throw new FunctionError('the list is empty');
  return item;
}

export const one = defineFunction({
  params: [param.any('list')],
  returns: (list) => {
    if (!isSequenceType(list.type)) throw wrongType('a list, set or tuple', list, 0);
    return list.type.kind === 'tuple' ? (atMostOne(list.type.elements) ?? types.dynamic) : elementOf(list.type);
  },
  nullable: true,
  call: (list, type) => {
    if (isSequence(list) && !hasKnownLength(list)) return unknownValue(type);
    return atMostOne(itemsIn(list)) ?? nullValue(type);
  },
});

function atMostOne<Item>(items: readonly Item[]): Item | undefined {
  if (items.length > 1) throw new FunctionError('it must have no more than one element', 0);
  return items[0];
}

export const chunklist = defineFunction({
  params: [marked(param.list('list')), marked(param.number('size'))],
  returns: (list) => types.list(list.type),
  call: (list, givenSize) => {
    const size = wholeNumber(numberIn(givenSize), 'the size') || list.items.length;
    if (size < 0) throw new FunctionError('the size must not be negative');
    const chunks: Value[] = [];
    for (let start = 0; start < list.items.length; start += size) {
      chunks.push(listValue(list.items.slice(start, start + size), elementOf(list.type)));
    }
    return withMarks(listValue(chunks, list.type), list.marks | givenSize.marks);
  },
});

function filtered(list: SequenceValue, isKept: (item: Value) => boolean): Value {
  return list.hasUnknown ? unknownValue(list.type) : listValue(list.items.filter(isKept), elementOf(list.type));
}

export const compact = defineFunction({
  params: [param.list('list', types.string)],
  returns: LIST_OF_STRINGS,
  call: (list) => filtered(list, (item) => item.kind === 'string' && item.value !== ''),
});

export const distinct = defineFunction({
  params: [param.list('list')],
  returns: (list) => list.type,
  call: (list) => {
    const seen = new Set<string>();
    return filtered(list, (item) => {
      const key = valueKey(item);
      if (seen.has(key)) return false;
      seen.add(key);
      return true;
    });
  },
});

export const sort = defineFunction({
  params: [{ ...param.list('list', types.string), allowUnknown: true }],
  returns: LIST_OF_STRINGS,
  call: (list) =>
    isWhollyKnown(list)
      ? stringList(textsIn(list).sort(compareStrings))
      : unknownValue(LIST_OF_STRINGS, lengthRange(list)),
});

const LONGEST_RANGE = 1024;

export const range = defineFunction({
  params: [],
  variadic: param.number('params'),
  returns: types.list(types.number),
  call: (numbers) => {
    const [start, end, givenStep] = numbers.length === 1 ? [0, ...numbers] : numbers;
    if (start === undefined || end === undefined || numbers.length > 3) {
      throw new FunctionError('it takes one, two or three numbers');
    }
    const step = givenStep ?? (num.compare(end, start) < 0 ? -1 : 1);
    const direction = num.sign(step) || 1;
    if (num.compare(end, start) * direction < 0) throw new FunctionError('the step leads away from this limit', 1);
    const items: Value[] = [];
    for (let next = start; num.compare(end, next) * direction > 0; next = num.add(next, step)) {
      if (items.push(numberValue(next)) > LONGEST_RANGE) {
        throw new FunctionError(`it makes at most ${LONGEST_RANGE} numbers`);
      }
    }
    return listValue(items, types.number);
  },
});
