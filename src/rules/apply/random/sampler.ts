import { counted, LimitError } from '../../../diagnostics/index.js';
import { findSharedFunction } from '../../../functions/index.js';
import {
  callFunction,
  childAt,
  convert,
  FunctionError,
  isWhollyKnown,
  mapUnknowns,
  num,
  stringValue,
  types,
  withMarks,
  type Term,
  type UnknownValue,
  type Value,
} from '../../../values/index.js';
import type { CloudObject } from '../cloud-object.js';
import { namesIn } from '../tables.js';
import { DRAWINGS, type Drawing } from './drawings.js';
import { randomPartOf } from './parts.js';

const DEEPEST_TERM = 50;
const LONGEST_TEXT = 20_000;

/** These cut, join or respell a text. One that chooses by its characters would let the made-up ones decide. */
const TEXT_FUNCTIONS = new Set(
  namesIn('chomp coalesce compact element format join lower replace split substr title trimspace upper'),
);
const HAND_ON_FIRST = new Set(namesIn('nonsensitive sensitive tostring try'));

/** Works out what a value would be if its random parts came out as in one drawing. */
export class Sampler {
  readonly #object: CloudObject;
  readonly #drawing: Drawing;
  /** Terms share their parts. */
  readonly #samples = new Map<UnknownValue, Value>();

  constructor(object: CloudObject, drawing: Drawing) {
    this.#object = object;
    this.#drawing = drawing;
  }

  /** Undefined unless it is an unknown text whose only unknowns are random parts. Never to be shown. */
  textOf(value: Value): string | undefined {
    if (value.kind !== 'unknown' || value.type.kind !== 'string') return undefined;
    const sample = this.#sample(value, 0);
    return sample.kind === 'string' ? sample.value : undefined;
  }

  /** With a text in the place of each unknown that has one. */
  fill(value: Value): Value {
    return mapUnknowns(value, (unknown) => {
      const text = this.textOf(unknown);
      return text === undefined ? unknown : withMarks(stringValue(text), unknown.marks);
    });
  }

  #sample(value: Value, depth: number): Value {
    return mapUnknowns(value, (unknown) => {
      const { standsFor: term } = unknown;
      if (!term || depth > DEEPEST_TERM) return unknown;
      const sample = this.#samples.get(unknown) ?? this.#compute(term, depth + 1) ?? unknown;
      this.#samples.set(unknown, sample);
      return sample;
    });
  }

  #compute(term: Term, depth: number): Value | undefined {
    const part = randomPartOf(term, this.#object);
    if (part) return stringValue(part(this.#drawing));
    if (term.kind === 'template') return joined(term.parts.map((each) => this.#sample(each, depth)));
    if (term.kind === 'part' && term.key.kind === 'number') {
      return childAt(this.#sample(term.of, depth), num.toFloat(term.key.value));
    }
    if (term.kind !== 'call') return undefined;
    if (HAND_ON_FIRST.has(term.name)) return term.args[0] && this.#sample(term.args[0], depth);
    return TEXT_FUNCTIONS.has(term.name)
      ? called(
          term.name,
          term.args.map((arg) => this.#sample(arg, depth)),
        )
      : undefined;
  }
}

/** An argument's text in each drawing. Undefined if some drawing gives none. */
export function samplesOf(object: CloudObject, value: Value): string[] | undefined {
  const texts: string[] = [];
  for (const drawing of DRAWINGS) {
    const text = new Sampler(object, drawing).textOf(value);
    if (text === undefined) return undefined;
    texts.push(text);
  }
  return texts;
}

/** `42 characters`, or `at least 42 characters`, for texts of which one will be the real one's length. */
export function describeLength(texts: readonly string[]): string {
  const lengths = texts.map((text) => Array.from(text).length);
  const [least, most] = [Math.min(...lengths), Math.max(...lengths)];
  return `${least === most ? '' : 'at least '}${counted(least, 'character')}`;
}

function joined(parts: readonly Value[]): Value | undefined {
  let text = '';
  for (const part of parts) {
    const converted = convert(part, types.string);
    if (converted.kind !== 'string' || text.length > LONGEST_TEXT) return undefined;
    text += converted.value;
  }
  return stringValue(text);
}

function called(name: string, args: readonly Value[]): Value | undefined {
  const definition = findSharedFunction(name);
  if (!definition || !args.every(isWhollyKnown)) return undefined;
  try {
    const result = callFunction(definition, args);
    return result.kind === 'string' && result.value.length > LONGEST_TEXT ? undefined : result;
  } catch (thrown) {
    if (thrown instanceof FunctionError || thrown instanceof LimitError) return undefined;
    throw thrown;
  }
}
