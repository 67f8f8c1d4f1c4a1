import {
  convert,
  defineFunction,
  FunctionError,
  isSequence,
  num,
  numberValue,
  types,
  unknownValue,
  withMarks,
  type FunctionDefinition,
  type Num,
  type Value,
} from '../values/index.js';
import { marked, numberIn, param, textIn, wholeNumber, wrongType } from './arguments.js';

function unary(call: (value: Num) => Num): FunctionDefinition {
  return defineFunction({ params: [param.number('num')], returns: types.number, call });
}

export const abs = defineFunction({
  params: [marked(param.number('num'))],
  returns: types.number,
  call: (given) => {
    const value = numberIn(given);
    return withMarks(numberValue(num.hasMinusSign(value) ? num.negate(value) : value), given.marks);
  },
});

export const ceil = unary((value) => roundTowards(1, value));
export const floor = unary((value) => roundTowards(-1, value));
export const signum = unary((value) => Math.sign(wholeNumber(value, 'the argument')));

function roundTowards(direction: 1 | -1, value: Num): Num {
  if (!num.isFinite(value)) return value;
  const step = !num.isInteger(value) && num.sign(value) === direction ? direction : 0;
  return num.fromBigInt(num.toBigInt(value) + BigInt(step));
}

/** Terraform works out `log` and `pow` in float64, unlike all other arithmetic. */
function inFloat64(secondName: string, call: (a: number, b: number) => number): FunctionDefinition {
  const narrow = (value: Num): number => {
    const float = num.toFloat(value);
    if (num.isFinite(value) && !Number.isFinite(float)) throw new FunctionError('an argument is too large');
    return float;
  };
  return defineFunction({
    params: [param.number('num'), param.number(secondName)],
    returns: types.number,
    call: (a, b) => num.fromFloat(call(narrow(a), narrow(b))),
  });
}

export const log = inFloat64('base', (value, base) => Math.log(value) / Math.log(base));
export const pow = inFloat64('power', raise);

/** Uses repeated squaring and not `**`, so that the last digit is rounded as in Terraform's results. */
function raise(base: number, power: number): number {
  if (base === 1) return 1;
  const size = Math.abs(power);
  if (size === 0.5 || size > Number.MAX_SAFE_INTEGER || base === 0 || !Number.isFinite(base)) return base ** power;
  const whole = Math.ceil(size - 0.5);
  let result = whole === size ? 1 : Math.exp((size - whole) * Math.log(base));
  for (let square = base, rest = whole; rest > 0; square *= square, rest = Math.floor(rest / 2)) {
    if (rest % 2 === 1) result *= square;
  }
  return power < 0 ? 1 / result : result;
}

function minOrMax(direction: 1 | -1): FunctionDefinition {
  return defineFunction({
    params: [],
    variadic: param.number('numbers'),
    returns: types.number,
    call: (numbers) => {
      if (numbers.length === 0) throw new FunctionError('it needs at least one number');
      return numbers.reduce((best, next) => (num.compare(next, best) * direction > 0 ? next : best));
    },
  });
}

export const max = minOrMax(1);
export const min = minOrMax(-1);

const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const CASELESS_BASE = 36;

export const parseint = defineFunction({
  params: [param.any('number'), param.number('base')],
  returns: (text) => {
    if (text.type.kind !== 'string') throw wrongType('a string', text, 0);
    return types.number;
  },
  call: (text, givenBase) => {
    const base = wholeNumber(givenBase, 'the base', 1);
    if (base < 2 || base > DIGITS.length) throw new FunctionError(`it must be from 2 to ${DIGITS.length}`, 1);
    const written = textIn(text);
    const unsigned = written.replace(/^[+-]/, '');
    const characters = base <= CASELESS_BASE ? unsigned.replace(/[A-Z]+/g, (run) => run.toLowerCase()) : unsigned;
    const digits = Array.from(characters, (character) => DIGITS.indexOf(character));
    if (digits.length === 0 || digits.some((digit) => digit < 0 || digit >= base)) {
      throw new FunctionError('it must hold only an optional sign and digits of the given base', 0);
    }
    const size = fromDigits(digits, BigInt(base));
    return num.fromBigInt(written.startsWith('-') ? -size : size);
  },
});

/** By halves, so that a very long number does not take quadratic time. */
function fromDigits(digits: readonly number[], base: bigint): bigint {
  if (digits.length === 1) return BigInt(digits[0] ?? 0);
  const half = digits.length >> 1;
  return fromDigits(digits.slice(0, -half), base) * base ** BigInt(half) + fromDigits(digits.slice(-half), base);
}

export const sum = defineFunction({
  params: [param.any('list')],
  returns: types.number,
  call: (list) => {
    if (!isSequence(list)) throw wrongType('a list or set of numbers', list, 0);
    if (list.items.length === 0) throw new FunctionError('it must have at least one element', 0);
    if (list.hasUnknown) return unknownValue(types.number);
    return list.items.map(summand).reduce((total, next) => num.add(total, next));
  },
});

function summand(item: Value, index: number): Num {
  const converted = convert(item, types.number);
  if (converted.kind !== 'number') throw new FunctionError(`element ${index} is not a number`, 0);
  return converted.value;
}
