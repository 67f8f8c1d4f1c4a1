import { LimitError } from '../diagnostics/index.js';
import {
  callFunction,
  convert,
  FunctionError,
  mapUnknowns,
  stringValue,
  types,
  type UnknownValue,
  type Value,
} from '../values/index.js';
import { format } from './format.js';
import { jsonencode } from './json.js';
import { join } from './strings.js';
import { yamlencode } from './yaml-encode.js';

/** The functions that copy each string of their arguments into their result unchanged. */
const TEXT_FUNCTIONS = new Map(Object.entries({ jsonencode, yamlencode, format, join }));
const DEEPEST_TERM = 20;
/** Terms share their parts, so one may stand for far more text than was ever made. */
const LONGEST_TEXT = 200_000;

/**
 * Writes strings that are partly unknown as text. What a template, `join`, `format`, `jsonencode` or `yamlencode` is
 * sure to put around an unknown is written out, and the unknown itself leaves a hole. So a policy with an unknown ARN in
 * it can still be read, and one string has one text however it was put together.
 */
export class HoleWriter {
  readonly #holeFor: (unknown: UnknownValue, depth: number) => string;
  readonly #meaningOf: (unknown: UnknownValue) => Value;
  readonly #texts = new WeakMap<UnknownValue, string>();

  /** `holeFor` may write other values in turn, at the depth that it is given. `meaningOf` may look through a term. */
  constructor(
    holeFor: (unknown: UnknownValue, depth: number) => string,
    meaningOf = (unknown: UnknownValue): Value => unknown,
  ) {
    this.#holeFor = holeFor;
    this.#meaningOf = meaningOf;
  }

  /** Undefined for a known value that does not convert to a string. */
  textOf(value: UnknownValue, depth?: number): string;
  textOf(value: Value, depth?: number): string | undefined;
  textOf(value: Value, depth = 0): string | undefined {
    if (value.kind !== 'unknown') {
      const text = convert(value, types.string);
      return text.kind === 'string' ? text.value : undefined;
    }
    const text =
      this.#texts.get(value) ??
      (depth < DEEPEST_TERM ? this.#compose(value, depth + 1) : undefined) ??
      this.#holeFor(value, depth + 1);
    this.#texts.set(value, text);
    return text;
  }

  #compose(unknown: UnknownValue, depth: number): string | undefined {
    const meaning = this.#meaningOf(unknown);
    if (meaning !== unknown) return this.textOf(meaning, depth);
    let length = 0;
    const write = (part: Value): string => {
      const text = this.textOf(part, depth) ?? '';
      length += text.length;
      return length > LONGEST_TEXT ? '' : text;
    };
    const term = unknown.standsFor;
    const text =
      term?.kind === 'template'
        ? term.parts.map(write).join('')
        : term?.kind === 'call' && callOnText(term.name, term.args, (hole) => stringValue(write(hole)));
    return text !== false && length <= LONGEST_TEXT ? text : undefined;
  }
}

/** Undefined for a function that does more than set its arguments into text, or that cannot take a hole. */
function callOnText(name: string, args: readonly Value[], write: (unknown: UnknownValue) => Value): string | undefined {
  const definition = TEXT_FUNCTIONS.get(name);
  if (!definition) return undefined;
  try {
    const result = callFunction(
      definition,
      args.map((arg) => mapUnknowns(arg, write)),
    );
    return result.kind === 'string' ? result.value : undefined;
  } catch (thrown) {
    if (thrown instanceof FunctionError || thrown instanceof LimitError) return undefined;
    throw thrown;
  }
}
