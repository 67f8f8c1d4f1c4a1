import { format } from './decimal.js';
import {
  bitLength,
  FLOAT64_PRECISION,
  FULL_PRECISION,
  magnitude,
  rounded,
  roundedQuotient,
  widen,
  type BigFloat,
  type Num,
} from './float.js';
import { FunctionError } from './function-error.js';

export { format, parse } from './decimal.js';

export function isFinite(value: Num): boolean {
  return value !== Infinity && value !== -Infinity;
}

export function isInteger(value: Num): boolean {
  return typeof value === 'number' ? Number.isFinite(value) : value.exponent >= 0;
}

/** -1, 0 or 1. */
export function sign(value: Num): number {
  if (typeof value === 'number') return value === 0 ? 0 : Math.sign(value);
  return value.mantissa < 0n ? -1 : 1;
}

/** True for a negative zero too. */
export function hasMinusSign(value: Num): boolean {
  return sign(value) < 0 || Object.is(value, -0);
}

export function negate(value: Num): Num {
  return typeof value === 'number' ? -value : { ...value, mantissa: -value.mantissa };
}

/** When one operand is zero or infinite, only the other's sign matters, so float64 arithmetic gives the result. */
function withZeroOrInfinity(a: Num, b: Num, operation: (a: number, b: number) => number): number {
  const result = operation(typeof a === 'number' ? a : sign(a), typeof b === 'number' ? b : sign(b));
  if (Number.isNaN(result)) throw new FunctionError('the result is not a number, as with zero divided by zero');
  return result;
}

function isZeroOrInfinite(value: Num): boolean {
  return value === 0 || !isFinite(value);
}

function exactSum(a: BigFloat, b: BigFloat): { mantissa: bigint; exponent: number } {
  const exponent = Math.min(a.exponent, b.exponent);
  const mantissa = (a.mantissa << BigInt(a.exponent - exponent)) + (b.mantissa << BigInt(b.exponent - exponent));
  return { mantissa, exponent };
}

export function add(a: Num, b: Num): Num {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a + b)) return a + b;
  if (!isFinite(a) || !isFinite(b)) return withZeroOrInfinity(a, b, (x, y) => x + y);
  const [x, y] = [widen(a), widen(b)];
  const { mantissa, exponent } = exactSum(x, y);
  return rounded(mantissa, exponent, Math.max(x.precision, y.precision));
}

export function subtract(a: Num, b: Num): Num {
  return add(a, negate(b));
}

export function multiply(a: Num, b: Num): Num {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a * b)) return a * b;
  if (isZeroOrInfinite(a) || isZeroOrInfinite(b)) return withZeroOrInfinity(a, b, (x, y) => x * y);
  const [x, y] = [widen(a), widen(b)];
  const mantissa = x.mantissa * y.mantissa;
  // Unlike a sum, a product takes on as many bits as it needs.
  const precision = Math.min(FULL_PRECISION, Math.max(x.precision, y.precision, bitLength(mantissa)));
  return rounded(mantissa, x.exponent + y.exponent, precision);
}

export function divide(a: Num, b: Num): Num {
  if (isZeroOrInfinite(a) || isZeroOrInfinite(b)) return withZeroOrInfinity(a, b, (x, y) => x / y);
  if (typeof a === 'number' && typeof b === 'number' && a % b === 0) return a / b;
  const [x, y] = [widen(a), widen(b)];
  return roundedQuotient(x.mantissa, y.mantissa, x.exponent - y.exponent, Math.max(x.precision, y.precision));
}

/** The remainder has the sign of `a`. As in Terraform, `a % 0` is `a`. */
export function modulo(a: Num, b: Num): Num {
  if (!isFinite(a) || !isFinite(b)) throw new FunctionError('an infinity has no remainder');
  if (a === 0 || b === 0) return a;
  if (typeof a === 'number' && typeof b === 'number') return a % b || 0;
  return subtract(a, multiply(b, truncate(divide(a, b))));
}

function truncate(value: Num): Num {
  return isFinite(value) ? fromBigInt(toBigInt(value)) : value;
}

/** Negative, zero or positive. */
export function compare(a: Num, b: Num): number {
  if (typeof a === 'number' && typeof b === 'number') return a === b ? 0 : Math.sign(a - b);
  if (!isFinite(a) || !isFinite(b)) return Math.sign(withZeroOrInfinity(a, b, (x, y) => x - y));
  const { mantissa } = exactSum(widen(a), widen(negate(b)));
  return Number(mantissa > 0n) - Number(mantissa < 0n);
}

/** What `==` says. Fractions are equal when they print alike, whatever precision they were computed with. */
export function equal(a: Num, b: Num): boolean {
  if (typeof a === 'number' || typeof b === 'number') return a === b;
  return isInteger(a) || isInteger(b) ? compare(a, b) === 0 : format(a) === format(b);
}

/** The nearest float64. */
export function toFloat(value: Num): number {
  if (typeof value === 'number') return value;
  const nearest = rounded(value.mantissa, value.exponent, FLOAT64_PRECISION);
  if (typeof nearest === 'number') return nearest;
  // In two steps, since the power of two alone may be out of range when the product is not.
  const half = Math.trunc(nearest.exponent / 2);
  return Number(nearest.mantissa) * 2 ** half * 2 ** (nearest.exponent - half);
}

/** A float64 as it is, so that it prints with 17 digits at most. */
export function fromFloat(value: number): Num {
  if (Number.isNaN(value)) throw new FunctionError('the result is not a real number');
  if (Number.isSafeInteger(value) || !Number.isFinite(value)) return value;
  let scaled = value;
  let exponent = 0;
  for (; !Number.isInteger(scaled); exponent--) scaled *= 2;
  return rounded(BigInt(scaled), exponent, FLOAT64_PRECISION);
}

/** Drops any fraction, towards zero. */
export function toBigInt(value: Num): bigint {
  if (!isFinite(value)) throw new FunctionError('the number must be finite');
  if (typeof value === 'number') return BigInt(value);
  if (magnitude(value) <= 0) return 0n;
  const { mantissa, exponent } = value;
  return exponent >= 0 ? mantissa << BigInt(exponent) : mantissa / (1n << BigInt(-exponent));
}

export function fromBigInt(value: bigint): Num {
  return rounded(value, 0, Math.max(FULL_PRECISION, bitLength(value)));
}
