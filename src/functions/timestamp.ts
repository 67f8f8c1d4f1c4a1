import { quote } from '../diagnostics/index.js';
import { FunctionError } from '../values/index.js';

export interface Timestamp {
  /** Since the start of 1970, in UTC. */
  readonly nanoseconds: bigint;
  /** Minutes east of UTC. */
  readonly offset: number;
}

const NANOSECONDS = new Map([
  ['ns', 1n],
  ['us', 1000n],
  ['\u00b5s', 1000n],
  ['\u03bcs', 1000n],
  ['ms', 1_000_000n],
  ['s', 1_000_000_000n],
  ['m', 60_000_000_000n],
  ['h', 3_600_000_000_000n],
]);
const MILLISECOND = 1_000_000n;
const MINUTE_IN_MILLISECONDS = 60_000;
const FRACTION_DIGITS = 9;

export const RFC_3339 = /^(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(?:\.(\d+))?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/;
/** What `timecmp` takes: also an hour of one digit, a decimal comma, and an offset of up to 24:60. */
export const LOOSE_RFC_3339 =
  /^(\d{4})-(\d\d)-(\d\d)T(\d\d?):(\d\d):(\d\d)(?:[.,](\d+))?(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))$/;

/** The start of that second in UTC, or nothing if the calendar or the clock has no such thing. */
export function dateOf(fields: readonly string[]): Date | undefined {
  const [year = 0, month = 1, day = 1, hour = 0, minute = 0, second = 0] = fields.map(Number);
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  date.setUTCHours(hour, minute, second);
  const exists = date.getUTCMonth() === month - 1 && hour < 24 && minute < 60 && second < 60;
  return exists ? date : undefined;
}

/** `Date.parse` would accept other forms, and lose the offset and the nanoseconds. */
export function parseTimestamp(text: string, syntax: RegExp, argumentIndex?: number): Timestamp {
  const match = syntax.exec(text);
  const date = match && dateOf(match.slice(1, 7));
  if (!date) {
    throw new FunctionError(
      `${quote(text)} is not a time in RFC 3339 form, such as 2024-01-31T12:00:00Z`,
      argumentIndex,
    );
  }
  const [fraction = '', sign, hours = '0', minutes = '0'] = match.slice(7) as (string | undefined)[];
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  const wholeSeconds = BigInt(date.getTime() - offset * MINUTE_IN_MILLISECONDS) * MILLISECOND;
  return {
    nanoseconds: wholeSeconds + BigInt(fraction.slice(0, FRACTION_DIGITS).padEnd(FRACTION_DIGITS, '0')),
    offset,
  };
}

/** A date whose UTC fields show what a clock in the timestamp's own zone does. */
export function wallClock({ nanoseconds, offset }: Timestamp): Date {
  const milliseconds = Number(nanoseconds / MILLISECOND) - Number(nanoseconds % MILLISECOND < 0n);
  return new Date(milliseconds + offset * MINUTE_IN_MILLISECONDS);
}

const DURATION_PART = /(\d*)(?:\.(\d*))?([^\d.]+)/gy;
const LONGEST_DURATION = 2n ** 63n - 1n;

/** In nanoseconds. */
export function parseDuration(text: string): bigint {
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return 0n;
  let total = 0n;
  let read = 0;
  for (const [part, whole = '', fraction = '', unitName = ''] of unsigned.matchAll(DURATION_PART)) {
    const unit = NANOSECONDS.get(unitName);
    if (unit === undefined || whole + fraction === '') break;
    total += (BigInt(whole + fraction) * unit) / 10n ** BigInt(fraction.length);
    read += part.length;
  }
  if (read === 0 || read < unsigned.length) {
    throw new FunctionError(`${quote(text)} is not a duration such as 1h30m; the units are h, m, s, ms, us and ns`);
  }
  if (total > LONGEST_DURATION) throw new FunctionError('the duration must be shorter than about 292 years');
  return text.startsWith('-') ? -total : total;
}
