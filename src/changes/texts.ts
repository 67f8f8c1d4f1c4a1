import { LimitError } from '../diagnostics/index.js';
import { findTextFunction } from '../functions/index.js';
import {
  callFunction,
  FunctionError,
  identityOf,
  mapChildren,
  mapUnknowns,
  NOT_NULL,
  standingFor,
  stringValue,
  templateTerm,
  types,
  unknownValue,
  withMarksOf,
  type Term,
  type UnknownValue,
  type Value,
} from '../values/index.js';

export const TOKEN = /(tfwalk[0-9a-f]{20})/;
const DEEPEST_TERM = 20;
const LONGEST_TEXT = 200_000;

/**
 * Writes strings that are partly unknown as text, with a token for each unknown. The same string then has the same text
 * whether a template, `join` or `format` made it, and a provider can read a policy that has unknown ARNs in it.
 */
export class Texts {
  readonly #unknowns = new Map<string, UnknownValue>();
  readonly #texts = new WeakMap<UnknownValue, string | undefined>();

  readonly #trustsTry: boolean;

  /** With `trustsTry`, each `try` is taken to give its first expression. */
  constructor(trustsTry = false) {
    this.#trustsTry = trustsTry;
  }

  /** Undefined for what is no string, or does not say what it stands for. */
  of(value: Value, depth = 0): string | undefined {
    if (value.kind !== 'unknown') return value.kind === 'string' ? value.value : undefined;
    if (!this.#texts.has(value)) this.#texts.set(value, this.#write(value, depth));
    return this.#texts.get(value);
  }

  /** The unknown that a text stands for, if it is just a token. */
  unknownFor(text: string): UnknownValue | undefined {
    return this.#unknowns.get(text);
  }

  /** The value with text for each unknown string. One of which nothing is known is left alone, unless `all` is set. */
  written(value: Value, all = false): Value {
    return mapUnknowns(value, (unknown) => {
      const text = unknown.type.kind === 'string' && !unknown.untilApply ? this.of(unknown) : undefined;
      return text === undefined || (!all && this.#unknowns.has(text))
        ? unknown
        : withMarksOf(stringValue(text), unknown);
    });
  }

  /** Turns each string with tokens in it back into an unknown. */
  restored(value: Value): Value {
    if (value.kind !== 'string') return mapChildren(value, (child) => this.restored(child));
    const parts = value.value.split(TOKEN).map((piece) => this.#unknowns.get(piece) ?? stringValue(piece));
    if (parts.every(({ kind }) => kind === 'string')) return value;
    const text =
      this.#unknowns.get(value.value) ?? standingFor(unknownValue(types.string, NOT_NULL), templateTerm(parts));
    return withMarksOf({ ...text, type: types.string }, value);
  }

  #write(unknown: UnknownValue, depth: number): string | undefined {
    const identity = identityOf(unknown);
    if (identity === undefined || !unknown.standsFor) return undefined;
    const text = depth < DEEPEST_TERM ? this.#compose(unknown.standsFor, depth + 1) : undefined;
    if (text !== undefined) return text;
    const token = `tfwalk${Buffer.from(identity, 'base64').toString('hex', 0, 10)}`;
    this.#unknowns.set(token, unknown);
    return token;
  }

  #compose(term: Term, depth: number): string | undefined {
    const [tried] = this.#trustsTry && term.kind === 'call' && term.name === 'try' ? term.args : [];
    if (tried) return this.of(tried, depth);
    let length = 0;
    const write = (part: Value): string => {
      const text = this.of(part, depth) ?? '';
      length += text.length;
      return length > LONGEST_TEXT ? '' : text;
    };
    const text =
      term.kind === 'template'
        ? term.parts.map(write).join('')
        : term.kind === 'call' && callOnText(term.name, term.args, (unknown) => stringValue(write(unknown)));
    return text !== false && length <= LONGEST_TEXT ? text : undefined;
  }
}

/** Undefined for a function that does more than set its arguments into text, or that cannot take a token. */
function callOnText(name: string, args: readonly Value[], write: (unknown: UnknownValue) => Value): string | undefined {
  const definition = findTextFunction(name);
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
