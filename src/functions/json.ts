import { enforceLimit } from '../diagnostics/index.js';
import { KEYWORD_VALUES } from '../hcl/index.js';
import {
  defineFunction,
  FunctionError,
  isMapping,
  isMappingType,
  isNotNull,
  isSequence,
  isSequenceType,
  isWhollyKnown,
  normalizeText,
  num,
  numberValue,
  objectValue,
  sortedEntries,
  stringValue,
  tupleValue,
  types,
  typesEqual,
  unknownValue,
  type Type,
  type Value,
} from '../values/index.js';
import { param } from './arguments.js';
import { TextBuilder } from './text-builder.js';

/** A wholly known value as Terraform writes it: keys sorted, no spaces, and safe to embed in HTML. */
export function toJson(value: Value): string {
  const output = new TextBuilder();
  writeJson(value, output);
  return output.text;
}

function writeJson(value: Value, output: TextBuilder): void {
  if (isSequence(value)) {
    output.append('[');
    value.items.forEach((item, index) => {
      if (index > 0) output.append(',');
      writeJson(item, output);
    });
    output.append(']');
  } else if (isMapping(value)) {
    output.append('{');
    sortedEntries(value).forEach(([key, item], index) => {
      output.append(`${index > 0 ? ',' : ''}${jsonString(key)}:`);
      writeJson(item, output);
    });
    output.append('}');
  } else {
    output.append(jsonScalar(value));
  }
}

function jsonScalar(value: Value): string {
  if (value.kind === 'string') return jsonString(value.value);
  if (value.kind === 'bool') return String(value.value);
  if (value.kind !== 'number') return 'null';
  if (!num.isFinite(value.value)) throw new FunctionError('JSON has no way to write infinity');
  return num.format(value.value);
}

function jsonString(text: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(/[<>&\u2028\u2029]/g, escape);
}

export const jsonencode = defineFunction({
  params: [param.anything('val')],
  returns: types.string,
  call: (value) => {
    if (isWhollyKnown(value)) return toJson(value);
    return unknownValue(types.string, { prefix: isNotNull(value) ? openingOf(value.type) : '' });
  },
});

function openingOf(type: Type): string {
  if (isMappingType(type)) return '{';
  if (isSequenceType(type)) return '[';
  return type.kind === 'string' ? '"' : '';
}

export const jsondecode = defineFunction({
  params: [param.string('str')],
  returns: (text) => typeAfter(text.kind === 'unknown' ? (text.refinement?.prefix ?? '').trim().charAt(0) : ''),
  nullable: true,
  call: (text) => {
    checkSyntax(text);
    return new JsonReader(text).value(0);
  },
});

/** What the first character of a document that is otherwise unknown says about it. */
function typeAfter(first: string): Type {
  if ('{[n'.includes(first)) return types.dynamic;
  if (first === '"') return types.string;
  if ('tf'.includes(first)) return types.bool;
  if (/[-.\d]/.test(first)) return types.number;
  throw new FunctionError('no JSON document starts as this string does', 0);
}

function checkSyntax(text: string): void {
  const problem = syntaxErrorIn(text);
  // Terraform stops reading at a spare closing bracket after the document, and so lets it pass.
  if (problem && syntaxErrorIn(beforeSpareBracket(text))) {
    throw new FunctionError(`the text is not JSON: ${problem.message}`);
  }
}

function syntaxErrorIn(text: string): SyntaxError | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (thrown) {
    if (thrown instanceof SyntaxError) return thrown;
    throw thrown;
  }
}

/** The text up to the first `]` or `}` that closes nothing, or all of it. */
function beforeSpareBracket(text: string): string {
  let depth = 0;
  let inString = false;
  for (const { 0: mark, index } of text.matchAll(/\\.|["[\]{}]/g)) {
    if (mark === '"') inString = !inString;
    if (inString) continue;
    if (mark === '[' || mark === '{') depth++;
    if (mark === ']' || mark === '}') depth--;
    if (depth < 0) return text.slice(0, index);
  }
  return text;
}

const SEPARATORS = /[\s,:]*/y;
const WORD = /[\w.+-]+|./y;

/** Reads text that is known to be valid. What `JSON.parse` makes of it has lost the digits of long numbers. */
class JsonReader {
  readonly #text: string;
  #offset = 0;
  #count = 0;

  constructor(text: string) {
    this.#text = text;
  }

  value(depth: number): Value {
    enforceLimit('nesting', depth);
    enforceLimit('valueSize', this.#count++);
    if (this.#peek() === '"') return stringValue(this.#string());
    const word = this.#take(WORD);
    if (word === '[') return this.#array(depth + 1);
    if (word === '{') return this.#object(depth + 1);
    return KEYWORD_VALUES.get(word) ?? decodedNumber(word);
  }

  #array(depth: number): Value {
    const items: Value[] = [];
    while (this.#peek() !== ']') items.push(this.value(depth));
    this.#offset++;
    return tupleValue(items);
  }

  #object(depth: number): Value {
    const entries = new Map<string, Value>();
    while (this.#peek() !== '}') {
      const key = normalizeText(this.#string());
      const value = this.value(depth);
      const earlier = entries.get(key) ?? value;
      if (!typesEqual(earlier.type, value.type)) throw new FunctionError('an object has the same key twice');
      entries.set(key, value);
    }
    this.#offset++;
    return objectValue(entries);
  }

  #string(): string {
    const start = this.#offset++;
    while (this.#text[this.#offset] !== '"') this.#offset += this.#text[this.#offset] === '\\' ? 2 : 1;
    const written = this.#text.slice(start, ++this.#offset);
    // Going through UTF-8 replaces half a surrogate pair, as Terraform does.
    return written.includes('\\') ? Buffer.from(JSON.parse(written) as string).toString() : written.slice(1, -1);
  }

  #peek(): string {
    this.#take(SEPARATORS);
    return this.#text.charAt(this.#offset);
  }

  #take(pattern: RegExp): string {
    pattern.lastIndex = this.#offset;
    const taken = pattern.exec(this.#text)?.[0] ?? '';
    this.#offset += taken.length;
    return taken;
  }
}

export function decodedNumber(text: string): Value {
  const parsed = num.parse(text);
  if (parsed === undefined) throw new FunctionError('the text holds a number that is out of range');
  return numberValue(parsed);
}
