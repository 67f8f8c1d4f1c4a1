import { isUtf8 } from 'node:buffer';
import { unescape } from 'node:querystring';
import { constants, deflateRawSync, gunzipSync, gzipSync } from 'node:zlib';
import { LimitError, LIMITS } from '../diagnostics/index.js';
import {
  defineFunction,
  FunctionError,
  stringValue,
  types,
  withMarks,
  type FunctionDefinition,
} from '../values/index.js';
import { marked, param, textFunction, textIn } from './arguments.js';

/** Standard, padded Base64, in which line breaks do not count. Node's own decoder would take anything. */
export function fromBase64(text: string, argumentIndex?: number): Buffer {
  const joined = text.replace(/[\r\n]/g, '');
  if (joined.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(joined)) return Buffer.from(joined, 'base64');
  throw new FunctionError('the text is not standard Base64, padded with "=" to a multiple of four', argumentIndex);
}

function base64Decoder(decode: (bytes: Buffer) => string): FunctionDefinition {
  return defineFunction({
    params: [marked(param.string('str'))],
    returns: types.string,
    call: (text) => withMarks(stringValue(decode(fromBase64(textIn(text)))), text.marks),
  });
}

export const base64encode = textFunction('str', (text) => Buffer.from(text).toString('base64'));

export const base64decode = base64Decoder((bytes) => {
  if (!isUtf8(bytes)) throw new FunctionError('the decoded bytes are not UTF-8 text; keep binary data in Base64');
  return bytes.toString();
});

/** Terraform's stream has a header that names no system, and ends with a flush and then an empty block. */
const GZIP_HEADER = Buffer.from('1f8b08000000000000ff', 'hex');
const EMPTY_LAST_BLOCK = Buffer.from('010000ffff', 'hex');
const GZIP_TRAILER_LENGTH = 8;

export const base64gzip = textFunction('str', (text) => {
  const blocks = deflateRawSync(text, { finishFlush: constants.Z_SYNC_FLUSH });
  const trailer = gzipSync(text, { level: 0 }).subarray(-GZIP_TRAILER_LENGTH);
  return Buffer.concat([GZIP_HEADER, blocks, EMPTY_LAST_BLOCK, trailer]).toString('base64');
});

export const base64gunzip = base64Decoder((bytes) => {
  try {
    return gunzipSync(bytes, { maxOutputLength: LIMITS.stringLength.most }).toString();
  } catch (thrown) {
    throw thrown instanceof RangeError
      ? new LimitError('stringLength')
      : new FunctionError('the decoded bytes are not gzip data');
  }
});

export const urlencode = textFunction('str', (text) =>
  encodeURIComponent(text)
    .replace(/[!'()*]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll('%20', '+'),
);

export const urldecode = textFunction('str', (text) => {
  if (/%(?![\da-f]{2})/i.test(text)) throw new FunctionError('each "%" must be followed by two hexadecimal digits');
  return unescape(text.replaceAll('+', ' '));
});
