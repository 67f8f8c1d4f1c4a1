import {
  aType,
  convert,
  defineFunction,
  FunctionError,
  isMapping,
  isSequence,
  listValue,
  MARK,
  num,
  stringValue,
  types,
  type FunctionDefinition,
  type Marks,
  type Num,
  type Type,
  type Value,
} from '../values/index.js';

/** Parameters whose types are narrow enough for `defineFunction` to infer what `call` gets. */
export const param = {
  string: (name: string) => ({ name, type: types.string }) as const,
  number: (name: string) => ({ name, type: types.number }) as const,
  any: (name: string) => ({ name, type: types.dynamic }) as const,
  list: (name: string, element: Type = types.dynamic) => ({ name, type: { kind: 'list', element } }) as const,
  set: (name: string) => ({ name, type: { kind: 'set', element: types.dynamic } }) as const,
  /** Whatever value is given: null, unknown, or of no known type. */
  anything: (name: string) =>
    ({ name, type: types.dynamic, allowNull: true, allowUnknown: true, allowDynamic: true }) as const,
};

/** The function sees this argument's marks, and must itself put them on the result. */
export function marked<const Plain>(parameter: Plain): Plain & { readonly allowMarked: true } {
  return { ...parameter, allowMarked: true };
}

export const LIST_OF_STRINGS = types.list(types.string);

/** A function from one string to another. */
export function textFunction(name: string, call: (text: string) => string): FunctionDefinition {
  return defineFunction({ params: [param.string(name)], returns: types.string, call });
}

export function stringList(texts: readonly string[]): Value {
  return listValue(texts.map(stringValue), types.string);
}

/** The text of a value that the parameter's declaration has already made a known string. */
export function textIn(value: Value): string {
  if (value.kind !== 'string') throw new Error(`Expected a known string, not ${value.kind}.`);
  return value.value;
}

/** The items of a value that has already been found to be a known list, set or tuple. */
export function itemsIn(value: Value): readonly Value[] {
  if (!isSequence(value)) throw new Error(`Expected a known sequence, not ${value.kind}.`);
  return value.items;
}

/** The number in a value that the parameter's declaration has already made a known number. */
export function numberIn(value: Value): Num {
  if (value.kind !== 'number') throw new Error(`Expected a known number, not ${value.kind}.`);
  return value.value;
}

/** The entries of a value that has already been found to be a known map or object. */
export function entriesIn(value: Value): ReadonlyMap<string, Value> {
  if (!isMapping(value)) throw new Error(`Expected a known mapping, not ${value.kind}.`);
  return value.entries;
}

/** The texts in a wholly known list of strings, which must have no null. */
export function textsIn(list: Value, argumentIndex?: number): string[] {
  return itemsIn(list).map((item, index) => {
    if (item.kind === 'null') {
      throw new FunctionError(`element ${index} is null; remove it with compact()`, argumentIndex);
    }
    return textIn(item);
  });
}

const INTEGER_BOUND = 2n ** 63n;

/** A count or a position. Past 2^53 it is approximate, which is harmless, since our limits are far lower. */
export function wholeNumber(value: Num, what: string, argumentIndex?: number): number {
  const integer = num.isInteger(value) ? num.toBigInt(value) : INTEGER_BOUND;
  if (integer >= -INTEGER_BOUND && integer < INTEGER_BOUND) return Number(integer);
  throw new FunctionError(`${what} must be a whole number that fits in 64 bits`, argumentIndex);
}

export function isListOrTuple({ kind }: Type): boolean {
  return kind === 'list' || kind === 'tuple';
}

export function wrongType(wanted: string, given: Value, argumentIndex?: number): FunctionError {
  return new FunctionError(`${wanted} is needed here, not ${aType(given.type)}`, argumentIndex);
}

export function noCommonType(what: string, argumentIndex?: number): FunctionError {
  return new FunctionError(`${what} must share one type, and these do not`, argumentIndex, 'no-common-type');
}

export function converted(value: Value, type: Type, argumentIndex?: number): Value {
  const result = convert(value, type);
  if (result.kind === 'failure') throw new FunctionError(result.message, argumentIndex, result.cause);
  return result;
}

/** The marks on the values themselves, not on what they hold. */
export function marksOf(values: readonly Value[]): Marks {
  return values.reduce<Marks>((marks, value) => marks | value.marks, MARK.none);
}
