import { counted, enforceLimit, graphemes } from '../diagnostics/index.js';
import {
  aType,
  convert,
  defineFunction,
  FunctionError,
  isSequence,
  isSequenceType,
  isWhollyKnown,
  lengthRange,
  listValue,
  NOT_NULL,
  safePrefix,
  stringValue,
  types,
  unknownValue,
  type Type,
  type Value,
} from '../values/index.js';
import { LIST_OF_STRINGS, param, textIn } from './arguments.js';
import { formatNumber, type Verb } from './format-number.js';
import { toJson } from './json.js';
import { repeatWithinLimit, TextBuilder } from './text-builder.js';

/** `%%`; or flags, width, precision, argument number and letter; or a `%` that starts neither. */
const SEQUENCE = /%(?:%|([-+# 0]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z]))?/g;
const SHORTEST: Verb = { letter: 'g', flags: '', width: 0, precision: undefined };

function formatText(template: string, args: readonly Value[]): string {
  const result = new TextBuilder();
  let copied = 0;
  let position = 0;
  let highest = 0;
  for (const match of template.matchAll(SEQUENCE)) {
    const [written, flags = '', width = '0', precision, chosen, letter] = match;
    result.append(template.slice(copied, match.index));
    copied = match.index + written.length;
    if (letter === undefined) {
      if (written === '%') {
        throw new FunctionError(`the % at offset ${match.index} starts no verb; write %% for a percent sign`);
      }
      result.append('%');
      continue;
    }
    position = chosen === undefined ? position + 1 : Number(chosen);
    highest = Math.max(highest, position);
    const arg = args[position - 1];
    if (!arg) {
      throw new FunctionError(`the format asks for value ${position}, but is given ${counted(args.length, 'value')}`);
    }
    const verb = {
      letter,
      flags,
      width: Number(width),
      precision: precision === undefined ? undefined : Number(precision),
    };
    result.append(formatValue(arg, verb));
  }
  if (highest < args.length) throw new FunctionError(`the format uses only ${counted(highest, 'value')}`, highest + 1);
  result.append(template.slice(copied));
  return result.text;
}

function formatValue(value: Value, verb: Verb): string {
  if (verb.letter === 'v') return pad(defaultText(value, verb), verb);
  const converted = convert(value, typeFor(verb));
  if (converted.kind === 'number') return formatNumber(converted.value, verb);
  if (converted.kind === 'bool') return String(converted.value);
  if (converted.kind !== 'string') {
    const given = value.kind === 'null' ? 'null' : `this ${value.type.kind}`;
    throw new FunctionError(
      `%${verb.letter} needs ${aType(typeFor(verb))}, and ${given} is not one; %v takes any value`,
    );
  }
  const cut = verb.precision ? stringValue(graphemes(converted.value).slice(0, verb.precision).join('')) : converted;
  return pad(verb.letter === 'q' ? toJson(cut) : textIn(cut), verb);
}

function typeFor({ letter }: Verb): Type {
  if ('sq'.includes(letter)) return types.string;
  if ('bdoxXeEfgG'.includes(letter)) return types.number;
  if (letter === 't') return types.bool;
  throw new FunctionError(`%${letter} is not a verb; write %% for a percent sign`);
}

function defaultText(value: Value, { flags }: Verb): string {
  if (flags.includes('#')) return toJson(value);
  if (value.kind === 'number') return formatNumber(value.value, SHORTEST);
  return value.kind === 'string' ? value.value : toJson(value);
}

function pad(text: string, { flags, width }: Verb): string {
  if (width === 0) return text;
  const padding = repeatWithinLimit(flags.includes('0') ? '0' : ' ', width - graphemes(text).length);
  return flags.includes('-') ? text + padding : padding + text;
}

export const format = defineFunction({
  params: [param.string('format')],
  variadic: param.anything('args'),
  returns: types.string,
  call: (template, args) => {
    if (args.every(isWhollyKnown)) return formatText(template, args);
    const prefix = safePrefix(template.slice(0, Math.max(0, template.indexOf('%'))));
    return unknownValue(types.string, { prefix });
  },
});

export const formatlist = defineFunction({
  params: [param.string('format')],
  variadic: param.anything('args'),
  returns: LIST_OF_STRINGS,
  call: (template, args) => {
    const count = rowCount(args);
    if (count === undefined) return unknownValue(LIST_OF_STRINGS);
    let totalLength = 0;
    const rows = Array.from({ length: count }, (_, index) => {
      const row = args.map((arg) => (isSequence(arg) ? arg.items[index] : undefined) ?? arg);
      if (!row.every(isWhollyKnown)) return unknownValue(types.string, NOT_NULL);
      const text = formatRow(template, row, index);
      enforceLimit('stringLength', (totalLength += text.length));
      return stringValue(text);
    });
    return listValue(rows, types.string);
  },
});

/** The length that all the sequences share, or 1 with no sequence. Nothing while some argument may yet change it. */
function rowCount(args: readonly Value[]): number | undefined {
  let count: number | undefined;
  let isCertain = true;
  for (const [index, arg] of args.entries()) {
    if (arg.kind === 'unknown' && (arg.type.kind === 'dynamic' || isSequenceType(arg.type))) isCertain = false;
    if (arg.kind === 'null' || !isSequenceType(arg.type)) continue;
    const { minLength, maxLength } = lengthRange(arg);
    if (minLength !== maxLength) isCertain = false;
    else if ((count ??= minLength) !== minLength) {
      throw new FunctionError('it must be as long as the lists before it', index + 1);
    }
  }
  return isCertain ? (count ?? 1) : undefined;
}

/** Whatever is wrong with a row, Terraform blames the call. */
function formatRow(template: string, row: readonly Value[], index: number): string {
  try {
    return formatText(template, row);
  } catch (thrown) {
    throw thrown instanceof FunctionError
      ? new FunctionError(`for element ${index}, ${thrown.message}`, undefined, thrown.cause)
      : thrown;
  }
}
