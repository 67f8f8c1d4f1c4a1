import { enforceLimit } from '../diagnostics/index.js';
import {
  defineFunction,
  elementOf,
  FunctionError,
  hasKnownLength,
  isSequence,
  isSequenceType,
  isWhollyKnown,
  lengthRange,
  listValue,
  setValue,
  tupleValue,
  types,
  unify,
  unknownValue,
  valueKey,
  withMarks,
  type Refinement,
  type Type,
  type Value,
} from '../values/index.js';
import { converted, itemsIn, marked, marksOf, noCommonType, param, wrongType } from './arguments.js';

/** An empty set of no particular type is ignored. */
function commonSetType(sets: readonly Value[]): Type {
  const typed = sets.filter((set) => elementOf(set.type).kind !== 'dynamic' || lengthRange(set).maxLength > 0);
  const element = typed.length > 0 ? unify(typed.map(({ type }) => elementOf(type))) : types.dynamic;
  if (!element) throw noCommonType('the elements of all the sets');
  return types.set(element);
}

function membersOf(sets: readonly Value[], type: Type): (readonly Value[])[] {
  return sets.map((set, index) => itemsIn(converted(set, type, index)));
}

/** The members of the first set that are in all of the others, or with `inOthers` false, in none of them. */
function select(sets: readonly Value[], type: Type, inOthers: boolean): Value {
  if (!sets.every(isWhollyKnown)) return unknownValue(type);
  const [first = [], ...others] = membersOf(sets, type);
  const keySets = others.map((members) => new Set(members.map(valueKey)));
  const selected = first.filter((member) => keySets.every((keys) => keys.has(valueKey(member)) === inOthers));
  return setValue(selected, elementOf(type));
}

export const setunion = defineFunction({
  params: [param.set('first_set')],
  variadic: param.set('other_sets'),
  returns: (first, others) => commonSetType([first, ...others]),
  call: (first, others, type) => setValue(membersOf([first, ...others], type).flat(), elementOf(type)),
});

export const setintersection = defineFunction({
  params: [param.set('first_set')],
  variadic: param.set('other_sets'),
  returns: (first, others) => commonSetType([first, ...others]),
  call: (first, others, type) => select([first, ...others], type, true),
});

export const setsubtract = defineFunction({
  params: [param.set('a'), param.set('b')],
  returns: (a, b) => commonSetType([a, b]),
  call: (a, b, type) => select([a, b], type, false),
});

export const setproduct = defineFunction({
  params: [],
  variadic: marked({ ...param.any('sets'), allowUnknown: true }),
  returns: (factors) => {
    if (factors.length < 2) throw new FunctionError('it needs at least two lists or sets');
    const row = types.tuple(factors.map(factorType));
    return factors.some(({ type }) => type.kind === 'set') ? types.set(row) : types.list(row);
  },
  call: (factors, type) => {
    const areCounted = factors.every((factor) => isSequence(factor) && hasKnownLength(factor));
    const build = type.kind === 'set' ? setValue : listValue;
    const product = areCounted
      ? build(productRows(factors), elementOf(type))
      : unknownValue(type, productLength(factors));
    return withMarks(product, marksOf(factors));
  },
});

function factorType(factor: Value, index: number): Type {
  if (!isSequenceType(factor.type)) throw wrongType('a list or set', factor, index);
  if (factor.type.kind !== 'tuple') return elementOf(factor.type);
  const type = factor.type.elements.length > 0 ? unify(factor.type.elements) : types.dynamic;
  if (!type) throw noCommonType('its elements', index);
  return type;
}

function productRows(factors: readonly Value[]): Value[] {
  const count = factors.reduce((total, factor) => total * itemsIn(factor).length, 1);
  if (count === 0) return [];
  enforceLimit('valueSize', count * (factors.length + 1));
  let rows: Value[][] = [[]];
  for (const [index, factor] of factors.entries()) {
    const type = factorType(factor, index);
    const items = itemsIn(factor).map((item) => converted(item, type));
    rows = rows.flatMap((row) => items.map((item) => [...row, item]));
  }
  return rows.map(tupleValue);
}

/** Terraform bounds the length of an unknown product only while it is small. */
const LONGEST_BOUNDED = { factor: 1024, product: 2048 };

function productLength(factors: readonly Value[]): Refinement | undefined {
  let maxLength = 1;
  for (const factor of factors) {
    const most = lengthRange(factor).maxLength;
    maxLength *= most;
    if (most > LONGEST_BOUNDED.factor || maxLength > LONGEST_BOUNDED.product) return undefined;
  }
  return { minLength: Math.min(1, maxLength), maxLength };
}
