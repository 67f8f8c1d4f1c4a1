import { quote } from '../diagnostics/index.js';
import { defineFunction, FunctionError, types } from '../values/index.js';
import { param } from './arguments.js';
import { LOOSE_RFC_3339, parseDuration, parseTimestamp, RFC_3339, wallClock, type Timestamp } from './timestamp.js';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

function padded(value: number, width = 2): string {
  return (value < 0 ? '-' : '') + String(Math.abs(value)).padStart(width, '0');
}

/** What each run of letters in a `formatdate` format stands for. */
function fieldsOf(timestamp: Timestamp): ReadonlyMap<string, string> {
  const clock = wallClock(timestamp);
  const [month = '', weekday = ''] = [MONTHS[clock.getUTCMonth()], WEEKDAYS[clock.getUTCDay()]];
  const [year, hour] = [clock.getUTCFullYear(), clock.getUTCHours()];
  const numbers = {
    M: clock.getUTCMonth() + 1,
    D: clock.getUTCDate(),
    h: hour,
    H: hour % 12 || 12,
    m: clock.getUTCMinutes(),
    s: clock.getUTCSeconds(),
  };
  return new Map([
    ...Object.entries(numbers).map(([letter, value]) => [letter, String(value)] as const),
    ...Object.entries(numbers).map(([letter, value]) => [letter + letter, padded(value)] as const),
    ...Object.entries({ YYYY: padded(year, 4), YY: padded(year % 100), MMMM: month, MMM: month.slice(0, 3) }),
    ...Object.entries({
      EEEE: weekday,
      EEE: weekday.slice(0, 3),
      AA: hour < 12 ? 'AM' : 'PM',
      aa: hour < 12 ? 'am' : 'pm',
    }),
    ...Object.entries(zoneFields(timestamp.offset)),
  ]);
}

function zoneFields(offset: number): Record<string, string> {
  const hours = (offset < 0 ? '-' : '+') + padded(Math.floor(Math.abs(offset) / 60));
  const minutes = padded(Math.abs(offset) % 60);
  const [withColon, plain] = [`${hours}:${minutes}`, hours + minutes];
  return { ZZZZZ: withColon, ZZZZ: plain, ZZZ: offset === 0 ? 'UTC' : plain, Z: offset === 0 ? 'Z' : withColon };
}

/** A doubled quote, quoted text up to its closing quote or the end, or a run of one letter. */
const TOKEN = /''|'(?:[^']|'')*'?|([a-zA-Z])\1*/g;

function formatTimestamp(format: string, timestamp: Timestamp): string {
  const fields = fieldsOf(timestamp);
  return format.replace(TOKEN, (token, letter: string | undefined) => {
    if (letter === undefined) return unquote(token);
    const text = fields.get(token);
    if (text !== undefined) return text;
    throw new FunctionError(
      `${quote(token)} stands for no part of a date; put plain text in single quotes, as in 'T'`,
      0,
    );
  });
}

function unquote(token: string): string {
  if (token === "''") return "'";
  if (token.length === 1 || !token.endsWith("'")) throw new FunctionError('a single quote is never closed', 0);
  return token.slice(1, -1).replaceAll("''", "'");
}

export const formatdate = defineFunction({
  params: [param.string('format'), param.string('time')],
  returns: types.string,
  call: (format, time) => formatTimestamp(format, parseTimestamp(time, RFC_3339, 1)),
});

export const timeadd = defineFunction({
  params: [param.string('timestamp'), param.string('duration')],
  returns: types.string,
  nullable: true,
  call: (time, duration) => {
    const { nanoseconds, offset } = parseTimestamp(time, RFC_3339);
    return formatTimestamp("YYYY-MM-DD'T'hh:mm:ssZ", { nanoseconds: nanoseconds + parseDuration(duration), offset });
  },
});

export const timecmp = defineFunction({
  params: [param.string('timestamp_a'), param.string('timestamp_b')],
  returns: types.number,
  call: (a, b) => {
    const difference =
      parseTimestamp(a, LOOSE_RFC_3339, 0).nanoseconds - parseTimestamp(b, LOOSE_RFC_3339, 1).nanoseconds;
    return Math.sign(Number(difference));
  },
});
