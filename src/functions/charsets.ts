import {
  defineFunction,
  FunctionError,
  types,
  unknownValue,
  type FunctionDefinition,
  type Value,
} from '../values/index.js';
import { param } from './arguments.js';
import type { FunctionContext } from './context.js';
import { fromBase64 } from './encoding.js';
import { GAPS } from './gaps.js';
import { iconv } from './libraries.js';

/** The IANA character sets that Terraform knows: a name that iconv-lite also goes by, then the registered aliases. */
const CHARSETS = [
  'utf-8 csutf8',
  'utf-16 csutf16',
  'utf-16be csutf16be',
  'utf-16le csutf16le',
  'us-ascii iso-ir-6 ansi_x3.4-1968 ansi_x3.4-1986 iso_646.irv:1991 iso646-us us ibm367 cp367 csascii',
  'iso-8859-1 iso_8859-1:1987 iso-ir-100 iso_8859-1 latin1 l1 ibm819 cp819 csisolatin1',
  'iso-8859-2 iso_8859-2:1987 iso-ir-101 iso_8859-2 latin2 l2 csisolatin2',
  'iso-8859-3 iso_8859-3:1988 iso-ir-109 iso_8859-3 latin3 l3 csisolatin3',
  'iso-8859-4 iso_8859-4:1988 iso-ir-110 iso_8859-4 latin4 l4 csisolatin4',
  'iso-8859-5 iso_8859-5:1988 iso-ir-144 iso_8859-5 cyrillic csisolatincyrillic',
  'iso-8859-6 iso_8859-6:1987 iso-ir-127 iso_8859-6 ecma-114 asmo-708 arabic csisolatinarabic iso-8859-6-e iso-8859-6-i',
  'iso-8859-7 iso_8859-7:1987 iso-ir-126 iso_8859-7 elot_928 ecma-118 greek greek8 csisolatingreek',
  'iso-8859-8 iso_8859-8:1988 iso-ir-138 iso_8859-8 hebrew csisolatinhebrew iso-8859-8-e iso-8859-8-i',
  'iso-8859-9 iso_8859-9:1989 iso-ir-148 iso_8859-9 latin5 l5 csisolatin5',
  'iso-8859-10 iso_8859-10:1992 iso-ir-157 latin6 l6 csisolatin6',
  'iso-8859-13 csiso885913',
  'iso-8859-14 iso_8859-14:1998 iso-ir-199 iso_8859-14 latin8 l8 iso-celtic csiso885914',
  'iso-8859-15 iso_8859-15 latin-9 csiso885915',
  'iso-8859-16 iso_8859-16:2001 iso-ir-226 iso_8859-16 latin10 l10 csiso885916',
  ...[874, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258].map((page) => `windows-${page} cswindows${page}`),
  ...[437, 850, 852, 855, 860, 862, 863, 865, 866].map((page) => `ibm${page} cp${page} ${page}`),
  'ibm858 ibm00858 cp00858 ccsid00858',
  'koi8-r cskoi8r',
  'koi8-u cskoi8u',
  'macintosh mac csmacintosh',
  'shift_jis ms_kanji csshiftjis',
  'euc-jp extended_unix_code_packed_format_for_japanese cseucpkdfmtjapanese',
  'euc-kr cseuckr',
  'gbk cp936 ms936 windows-936 csgbk',
  'gb18030 csgb18030',
  'big5 csbig5',
  // iconv-lite has none of these, so their results are left unchecked.
  'ibm037 cp037 ebcdic-cp-us ebcdic-cp-ca ebcdic-cp-wt ebcdic-cp-nl csibm037',
  'ibm1047 ibm-1047 csibm1047',
  'ibm01140 cp01140 ccsid01140 csibm01140',
  'iso-2022-jp csiso2022jp',
  'hz-gb-2312',
];

const BYTE_ORDER_MARK = '\ufeff';
const REPLACEMENT_CHARACTER = '\ufffd';

function charsetNamed(name: string): string {
  const wanted = name.trim().toLowerCase();
  const charset = CHARSETS.map((line) => line.split(' ')).find((names) => names.includes(wanted))?.[0];
  if (charset === undefined) {
    throw new FunctionError('it must be the IANA name of a character set, such as UTF-16LE', 1);
  }
  return charset;
}

function decode(bytes: Buffer, charset: string): string {
  if (charset.startsWith('utf-16') && bytes.length % 2 === 1) return REPLACEMENT_CHARACTER;
  if (charset !== 'utf-16') return iconv.module.decode(bytes, charset, { stripBOM: false });
  return iconv.module.decode(bytes, bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-16be');
}

function unsupported(context: FunctionContext): Value {
  context.onUnreadable(GAPS.charset);
  return unknownValue(types.string);
}

export function textencodebase64(context: FunctionContext): FunctionDefinition {
  return defineFunction({
    params: [param.string('string'), param.string('encoding')],
    returns: types.string,
    call: (text, name) => {
      const charset = charsetNamed(name);
      if (charset === 'utf-16') return iconv.module.encode(BYTE_ORDER_MARK + text, 'utf-16be').toString('base64');
      if (!iconv.module.encodingExists(charset)) return unsupported(context);
      const bytes = iconv.module.encode(text, charset);
      if (decode(bytes, charset) !== text) throw new FunctionError('it has characters that this encoding lacks', 0);
      return bytes.toString('base64');
    },
  });
}

export function textdecodebase64(context: FunctionContext): FunctionDefinition {
  return defineFunction({
    params: [param.string('source'), param.string('encoding')],
    returns: types.string,
    call: (source, name) => {
      const charset = charsetNamed(name);
      const bytes = fromBase64(source, 0);
      if (!iconv.module.encodingExists(charset)) return unsupported(context);
      const text = decode(bytes, charset);
      // Going through UTF-8 turns half a surrogate pair into the replacement character too.
      if (Buffer.from(text).includes(REPLACEMENT_CHARACTER)) {
        throw new FunctionError('it is not valid in this encoding', 0);
      }
      return text;
    },
  });
}
