import {
  absolute,
  bitLength,
  FULL_PRECISION,
  LARGEST_EXPONENT,
  magnitude,
  rounded,
  roundedQuotient,
  type BigFloat,
  type Num,
} from './float.js';

const SMALL_INTEGER = /^-?\d{1,15}$/;
const INFINITY = /^([+-]?)[Ii]nf$/;
const DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?(?:([eEpP])([+-]?\d+))?$/;
const DIGITS_PER_BIT = Math.log10(2);
const MOST_DIGITS = Math.floor(LARGEST_EXPONENT * DIGITS_PER_BIT);

/** Reads decimal text. Gives nothing for other text, and for a number too large or too small to hold. */
export function parse(text: string): Num | undefined {
  if (SMALL_INTEGER.test(text)) return Number(text);
  if (INFINITY.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  const [, sign, whole = '', fraction = '', marker = 'e', power = '0'] = DECIMAL.exec(text) ?? [];
  const digits = whole + fraction;
  if (digits === '' || digits.length + Math.abs(Number(power)) > MOST_DIGITS) return undefined;
  const integer = sign === '-' ? -BigInt(digits) : BigInt(digits);
  if (integer === 0n) return sign === '-' ? -0 : 0;
  const twos = Number(power) - fraction.length;
  const fives = marker.toLowerCase() === 'e' ? twos : -fraction.length;
  return fives >= 0
    ? rounded(integer * 5n ** BigInt(fives), twos, FULL_PRECISION)
    : roundedQuotient(integer, 5n ** BigInt(-fives), twos, FULL_PRECISION);
}

/** The fewest digits that read back as the same number, never with an exponent. */
export function format(value: Num): string {
  if (typeof value === 'number') {
    if (!Number.isFinite(value)) return value > 0 ? '+Inf' : '-Inf';
    return Object.is(value, -0) ? '-0' : String(value);
  }
  const { digits, power } = shortestDigits(value);
  const sign = value.mantissa < 0n ? '-' : '';
  if (power >= 0) return sign + digits + '0'.repeat(power);
  const padded = digits.padStart(1 - power, '0');
  return `${sign}${padded.slice(0, power)}.${padded.slice(power)}`;
}

/** `digits × 10^power`. */
interface Decimal {
  readonly digits: string;
  readonly power: number;
}

/** In units of `10^power`: the number's size, and the least and most that round to it. */
interface Interval {
  readonly low: bigint;
  readonly middle: bigint;
  readonly high: bigint;
  readonly power: number;
}

function roundingInterval(float: BigFloat): Interval {
  const spare = float.precision + 1 - bitLength(float.mantissa);
  const halfSteps = absolute(float.mantissa) << BigInt(spare);
  const exponent = float.exponent - spare;
  const power = Math.floor((magnitude(float) - float.precision) * DIGITS_PER_BIT) - 8;
  const above = (10n ** BigInt(Math.max(0, -power))) << BigInt(Math.max(0, exponent));
  const below = (10n ** BigInt(Math.max(0, power))) << BigInt(Math.max(0, -exponent));
  // A tie rounds to the even mantissa, so only that one owns the ends of its interval.
  const margin = spare > 1 ? 0n : 1n;
  return {
    low: ((halfSteps - 1n) * above + margin + below - 1n) / below,
    middle: (halfSteps * above) / below,
    high: ((halfSteps + 1n) * above - margin) / below,
    power,
  };
}

function shortestDigits(float: BigFloat): Decimal {
  const { low, middle, high, power } = roundingInterval(float);
  const highText = String(high);
  const belowText = String(low - 1n).padStart(highText.length, '0');
  let shared = 0;
  while (highText[shared] === belowText[shared]) shared++;
  const dropped = highText.length - shared - 1;
  const unit = 10n ** BigInt(dropped);
  const down = middle / unit;
  const remainder = 2n * (middle - down * unit);
  const prefersUp = remainder > unit || (remainder === unit && down % 2n === 1n);
  const goesUp = down * unit < low || (prefersUp && (down + 1n) * unit <= high);
  const text = String(goesUp ? down + 1n : down);
  const digits = text.replace(/0+$/, '');
  return { digits, power: power + dropped + text.length - digits.length };
}
