import { HoleWriter } from '../functions/index.js';
import {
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
  type UnknownValue,
  type Value,
} from '../values/index.js';

export const TOKEN = /(tfwalk[0-9a-f]{20})/;

/** Text with a token in each hole. Unknowns that stand for the same thing get the same token, which leads back to them. */
export class Texts {
  readonly #unknowns = new Map<string, UnknownValue>();
  readonly #writer: HoleWriter;

  /** With `trustsTry`, each `try` is taken to give its first expression. */
  constructor(trustsTry = false) {
    this.#writer = new HoleWriter((unknown) => this.#tokenFor(unknown), trustsTry ? firstTried : undefined);
  }

  /** Undefined for what is no string, or does not say what it stands for. */
  of(value: Value): string | undefined {
    if (value.kind !== 'unknown') return value.kind === 'string' ? value.value : undefined;
    return identityOf(value) === undefined ? undefined : this.#writer.textOf(value);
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
    if (this.#unknowns.size === 0) return value;
    if (value.kind !== 'string') return mapChildren(value, (child) => this.restored(child));
    const parts = value.value.split(TOKEN).map((piece) => this.#unknowns.get(piece) ?? stringValue(piece));
    if (parts.every(({ kind }) => kind === 'string')) return value;
    const text =
      this.#unknowns.get(value.value) ?? standingFor(unknownValue(types.string, NOT_NULL), templateTerm(parts));
    return withMarksOf({ ...text, type: types.string }, value);
  }

  #tokenFor(unknown: UnknownValue): string {
    const token = `tfwalk${Buffer.from(identityOf(unknown) ?? '', 'base64').toString('hex', 0, 10)}`;
    this.#unknowns.set(token, unknown);
    return token;
  }
}

function firstTried(unknown: UnknownValue): Value {
  const term = unknown.standsFor;
  return (term?.kind === 'call' && term.name === 'try' ? term.args[0] : undefined) ?? unknown;
}
