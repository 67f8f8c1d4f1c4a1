import { boolValue, FunctionError, nullValue, num, numberValue, stringValue, type Value } from '../values/index.js';
import { fromBase64 } from './encoding.js';
import { decodedNumber } from './json.js';
import { dateOf } from './timestamp.js';

export const STANDARD_TAG = 'tag:yaml.org,2002:';

const WORDS = new Map<string, Value>(
  Object.entries({
    'y Y yes Yes YES true True TRUE on On ON': boolValue(true),
    'n N no No NO false False FALSE off Off OFF': boolValue(false),
    ' ~ null Null NULL': nullValue(),
    '.inf .Inf .INF +.inf +.Inf +.INF': numberValue(Infinity),
    '-.inf -.Inf -.INF': numberValue(-Infinity),
  }).flatMap(([words, value]) => words.split(' ').map((word) => [word, value] as const)),
);
const NOT_A_NUMBER = /^\.(nan|NaN|NAN)$/;
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;
const OCTAL_OR_HEXADECIMAL = /^0(o[0-7]+|x[\da-fA-F]+)$/;
const DATE = /^(\d{4})-(\d\d?)-(\d\d?)$/;
const DATE_AND_TIME = /^(\d{4})-(\d\d?)-(\d\d?) +(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?$/;
const ZONED_TIME = /^(\d{4})-(\d\d?)-(\d\d?)[Tt](\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[+-]\d\d:\d\d)$/;

/** What Terraform makes of a scalar. Its rules are a mix of YAML 1.1 and 1.2 that no library's schema has. */
export function resolveScalar(text: string, tag: string | undefined, isPlain: boolean): Value {
  const kind = tag?.replace(STANDARD_TAG, '');
  if (kind !== undefined && !['str', 'binary', 'bool', 'int', 'float', 'null', 'timestamp'].includes(kind)) {
    throw unsupportedTag();
  }
  if (kind === 'binary') fromBase64(text);
  if (kind === 'str' || kind === 'binary' || !isPlain) return stringValue(text);
  const value = WORDS.get(text) ?? numberIn(text) ?? timestampIn(text);
  if (value) return value;
  if (kind === 'null') return nullValue();
  if (kind !== undefined) throw new FunctionError(`a value tagged !!${kind} is not one`);
  return stringValue(text);
}

export function unsupportedTag(): FunctionError {
  return new FunctionError(
    'only the standard YAML tags, such as !!str, are supported; quote a value that starts with "!"',
  );
}

function numberIn(text: string): Value | undefined {
  if (NOT_A_NUMBER.test(text)) throw new FunctionError('the text holds .nan, which is not a number');
  if (DECIMAL.test(text)) return decodedNumber(text);
  if (!OCTAL_OR_HEXADECIMAL.test(text)) return undefined;
  const integer = BigInt(text);
  if (integer >= 2n ** 64n) throw new FunctionError('an octal or hexadecimal number must fit in 64 bits');
  return numberValue(num.fromBigInt(integer));
}

/** Dates and times become strings in RFC 3339 form, to the second. */
function timestampIn(text: string): Value | undefined {
  const match = DATE.exec(text) ?? DATE_AND_TIME.exec(text) ?? ZONED_TIME.exec(text);
  const date = match && dateOf(match.slice(1, 7));
  if (!date) return undefined;
  const zone = (match[7] ?? 'Z').replace(/.00:00/, 'Z');
  return stringValue(date.toISOString().replace('.000Z', zone));
}
