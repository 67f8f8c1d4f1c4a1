import { absolute, FunctionError, num, type Num } from '../values/index.js';
import { repeatWithinLimit } from './text-builder.js';

/** One `%` sequence of a format string, such as `%-8.2f`. */
export interface Verb {
  readonly letter: string;
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
}

const RADIXES = new Map([
  ['b', { radix: 2, prefix: '0b' }],
  ['o', { radix: 8, prefix: '0' }],
  ['d', { radix: 10, prefix: '' }],
  ['x', { radix: 16, prefix: '0x' }],
  ['X', { radix: 16, prefix: '0X' }],
]);
const DEFAULT_PRECISION = 6;

export function formatNumber(value: Num, verb: Verb): string {
  const integerStyle = RADIXES.get(verb.letter);
  if (!integerStyle) return formatFloat(value, verb);
  if (!num.isInteger(value)) {
    throw new FunctionError(`%${verb.letter} needs a whole number; use %f or %v for a fraction`);
  }
  const integer = num.toBigInt(value);
  if (integer === 0n && verb.precision === 0) return '';
  const digits = absolute(integer).toString(integerStyle.radix);
  const lead = signOf(integer < 0n, verb) + (verb.flags.includes('#') ? integerStyle.prefix : '');
  const body = zeros((verb.precision ?? 0) - digits.length) + (verb.letter === 'X' ? digits.toUpperCase() : digits);
  return pad(lead, body, verb, verb.precision === undefined && !verb.flags.includes('-'));
}

function formatFloat(value: Num, verb: Verb): string {
  const sign = signOf(num.hasMinusSign(value), verb);
  if (!num.isFinite(value)) return pad(sign || '+', 'Inf', verb, false);
  const body = floatText(value, verb.letter.toLowerCase(), verb.precision);
  return pad(sign, verb.letter < 'a' ? body.toUpperCase() : body, verb, true);
}

function signOf(isNegative: boolean, { flags }: Verb): string {
  return isNegative ? '-' : (['+', ' '].find((flag) => flags.includes(flag)) ?? '');
}

function pad(lead: string, body: string, { flags, width }: Verb, mayUseZeros: boolean): string {
  const missing = width - lead.length - body.length;
  if (mayUseZeros && flags.includes('0')) return lead + zeros(missing) + body;
  const spaces = repeatWithinLimit(' ', missing);
  return flags.includes('-') ? lead + body + spaces : spaces + lead + body;
}

function zeros(count: number): string {
  return repeatWithinLimit('0', count);
}

/** `0.digits × 10^point`, with no zero at either end of the digits. */
interface Decimal {
  readonly digits: string;
  readonly point: number;
}

function decimal(digits: string, point: number): Decimal {
  const start = digits.search(/[1-9]/);
  if (start < 0) return { digits: '', point: 1 };
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return { digits: digits.slice(start, end), point: point - start };
}

function shortestDecimal(value: Num): Decimal {
  const [whole = '', fraction = ''] = num.format(value).replace('-', '').split('.');
  return decimal(whole + fraction, whole.length);
}

/** Every binary fraction ends in decimal too: `m × 2^-k` is `m × 5^k × 10^-k`. */
function exactDecimal(value: Num): Decimal {
  if (typeof value === 'number') return shortestDecimal(value);
  const { mantissa, exponent } = value;
  const digits = String(mantissa * (exponent < 0 ? 5n : 2n) ** BigInt(Math.abs(exponent))).replace('-', '');
  return decimal(digits, digits.length + Math.min(0, exponent));
}

/** To `kept` digits, with ties to even. */
function round(exact: Decimal, kept: number): Decimal {
  const { digits, point } = exact;
  if (kept >= digits.length) return exact;
  if (kept < 0) return decimal('', 0);
  const [head, tail] = [BigInt(digits.slice(0, kept)), digits.slice(kept)];
  const goesUp = tail === '5' ? head % 2n === 1n : tail > '5';
  const rounded = String(goesUp ? head + 1n : head);
  return decimal(rounded, point + rounded.length - kept);
}

function floatText(value: Num, letter: string, precision: number | undefined): string {
  const places = precision ?? DEFAULT_PRECISION;
  if (letter === 'e') return withExponent(round(exactDecimal(value), places + 1), places);
  if (letter === 'f') {
    const exact = exactDecimal(value);
    return withoutExponent(round(exact, exact.point + places), places);
  }
  const significant = Math.max(1, places);
  const shown = precision === undefined ? shortestDecimal(value) : round(exactDecimal(value), significant);
  const needsExponent = shown.point < -3 || shown.point > significant;
  return needsExponent
    ? withExponent(shown, shown.digits.length - 1)
    : withoutExponent(shown, shown.digits.length - shown.point);
}

function withExponent({ digits, point }: Decimal, places: number): string {
  const exponent = String(Math.abs(point - 1)).padStart(2, '0');
  return `${withoutExponent({ digits, point: 1 }, places)}e${point < 1 ? '-' : '+'}${exponent}`;
}

function withoutExponent({ digits, point }: Decimal, places: number): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0';
  if (places <= 0) return whole;
  const fraction = zeros(-point) + digits.slice(Math.max(0, point));
  return `${whole}.${fraction}${zeros(places - fraction.length)}`;
}
