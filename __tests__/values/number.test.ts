import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FunctionError, num, type Num } from '../../src/values/index.js';

const RUNS = { seed: 1, numRuns: 300 };

function read(text: string): Num {
  const number = num.parse(text);
  if (number === undefined) throw new Error(`${text} is not a number`);
  return number;
}

const doubles = fc.double({ noNaN: true, noDefaultInfinity: true });
const integers = fc.bigInt(-(2n ** 200n), 2n ** 200n);
const decimals = fc
  .tuple(integers, fc.integer({ min: -300, max: 300 }))
  .map(([digits, power]) => read(`${digits}e${power}`));
const quotients = fc.tuple(decimals, decimals).map(([a, b]) => (b === 0 ? a : num.divide(a, b)));

describe('numbers', () => {
  it('read back from their text as the same number', () => {
    fc.assert(
      fc.property(quotients, (number) => num.compare(read(num.format(number)), number) === 0),
      RUNS,
    );
  });

  it('print a short decimal as it was written', () => {
    const written = fc.tuple(fc.nat(), fc.stringMatching(/^\d{0,60}[1-9]$/)).map((parts) => parts.join('.'));
    fc.assert(
      fc.property(written, (text) => num.format(read(text)) === text),
      RUNS,
    );
  });

  it('do exact arithmetic on integers, on both sides of the safe range', () => {
    const operands = fc.oneof(integers, fc.maxSafeInteger().map(BigInt), fc.bigInt(-9n, 9n));
    fc.assert(
      fc.property(operands, operands, (a, b) => {
        const [x, y] = [num.fromBigInt(a), num.fromBigInt(b)];
        expect(num.toBigInt(num.add(x, y))).toBe(a + b);
        expect(num.toBigInt(num.subtract(x, y))).toBe(a - b);
        expect(num.toBigInt(num.multiply(x, y))).toBe(a * b);
        expect(num.toBigInt(num.modulo(x, y))).toBe(b === 0n ? a : a % b);
        expect(Math.sign(num.compare(x, y))).toBe(Number(a > b) - Number(a < b));
      }),
      RUNS,
    );
  });

  it('hold any float64 exactly', () => {
    fc.assert(
      fc.property(doubles, (double) => num.toFloat(num.fromFloat(double)) === double),
      RUNS,
    );
  });

  it('round as float64 does when both operands came from one', () => {
    const fractions = fc.double({ min: 1e-9, max: 1e9, noNaN: true }).filter((double) => !Number.isInteger(double));
    fc.assert(
      fc.property(fractions, fractions, (a, b) => {
        expect(num.toFloat(num.add(num.fromFloat(a), num.fromFloat(b)))).toBe(a + b);
        expect(num.toFloat(num.divide(num.fromFloat(a), num.fromFloat(b)))).toBe(a / b);
        expect(Number(num.format(num.fromFloat(a)))).toBe(a);
      }),
      RUNS,
    );
  });

  it('are plain numbers whenever they are safe integers', () => {
    expect([read('1e3'), read('2.50e1'), num.multiply(read('0.5'), 4)]).toEqual([1000, 25, 2]);
  });

  it.each(['1e999999999', '1e-999999999', '9'.repeat(1_000_000)])('refuse text far out of range (%#)', (text) => {
    expect(num.parse(text)).toBeUndefined();
  });

  it('overflow to infinity when squared again and again', () => {
    let number: Num = 3;
    for (let round = 0; round < 60; round++) number = num.multiply(number, number);
    expect(number).toBe(Infinity);
  });

  it('have no NaN', () => {
    expect(() => num.divide(0, 0)).toThrow(FunctionError);
  });
});
