// Terraform computes with binary floats of 512 bits. A decimal library would round differently, so these are our own.

/** A safe integer, a zero of either sign or an infinity is a plain `number`. Everything else is a `BigFloat`. */
export type Num = number | BigFloat;

/** `mantissa × 2^exponent`, with an odd mantissa. */
export interface BigFloat {
  readonly mantissa: bigint;
  readonly exponent: number;
  /** The bits that it was rounded to, which decide how many digits it prints with. */
  readonly precision: number;
}

export const FULL_PRECISION = 512;
export const FLOAT64_PRECISION = 53;
/** Past this power of two a result overflows to infinity, or underflows to zero, so printing stays quick. */
export const LARGEST_EXPONENT = 2 ** 18;

export function absolute(integer: bigint): bigint {
  return integer < 0n ? -integer : integer;
}

export function bitLength(integer: bigint): number {
  const hex = absolute(integer).toString(16);
  return hex.length * 4 - (Math.clz32(parseInt(hex.charAt(0), 16)) - 28);
}

/** The exponent of the smallest power of two above the number's size. */
export function magnitude(float: BigFloat): number {
  return bitLength(float.mantissa) + float.exponent;
}

/** A finite number as mantissa and exponent. */
export function widen(value: Num): BigFloat {
  return typeof value === 'number' ? { mantissa: BigInt(value), exponent: 0, precision: FULL_PRECISION } : value;
}

/** Drops the lowest bits, rounding to nearest with ties to even. */
function roundOff(size: bigint, bits: number): bigint {
  const shift = BigInt(bits);
  const kept = size >> shift;
  const dropped = size - (kept << shift);
  const half = 1n << (shift - 1n);
  return dropped > half || (dropped === half && (kept & 1n) === 1n) ? kept + 1n : kept;
}

/** The number nearest to `mantissa × 2^exponent` that has `precision` bits. */
export function rounded(mantissa: bigint, exponent: number, precision: number): Num {
  if (mantissa === 0n) return 0;
  const excess = Math.max(0, bitLength(mantissa) - precision);
  const size = excess > 0 ? roundOff(absolute(mantissa), excess) : absolute(mantissa);
  const zeros = bitLength(size & -size) - 1;
  const odd = size >> BigInt(zeros);
  const float = { mantissa: mantissa < 0n ? -odd : odd, exponent: exponent + excess + zeros, precision };
  const top = magnitude(float);
  if (Math.abs(top) > LARGEST_EXPONENT) return (mantissa < 0n ? -1 : 1) * (top > 0 ? Infinity : 0);
  return float.exponent >= 0 && top <= FLOAT64_PRECISION ? Number(float.mantissa) * 2 ** float.exponent : float;
}

/** The number nearest to `dividend / divisor × 2^exponent`. */
export function roundedQuotient(dividend: bigint, divisor: bigint, exponent: number, precision: number): Num {
  const shift = Math.max(0, precision + 2 + bitLength(divisor) - bitLength(dividend));
  const scaled = absolute(dividend) << BigInt(shift);
  const quotient = scaled / absolute(divisor);
  // One more bit records that something was left over, so that a near tie is not taken for a tie.
  const size = (quotient << 1n) | (quotient * absolute(divisor) === scaled ? 0n : 1n);
  return rounded(dividend < 0n === divisor < 0n ? size : -size, exponent - shift - 1, precision);
}
