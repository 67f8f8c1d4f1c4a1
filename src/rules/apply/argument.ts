import { quote } from '../../diagnostics/index.js';
import { IDENTIFIERS } from '../../providers/index.js';
import {
  childAt,
  holdsSecret,
  identityWithinPlan,
  isMapping,
  isSequence,
  nullValue,
  num,
  stringValue,
  termOf,
  UNKNOWN,
  withMarks,
  type Path,
  type Value,
} from '../../values/index.js';

/** Stands in a text for a part that is not known. It is no Unicode character, so no real text has it. */
export const HOLE = '\uFFFF';

/** A part of an instance's arguments, with the way to it. */
export class Argument {
  /** With the marks of all that holds it. */
  readonly value: Value;
  readonly path: Path;

  constructor(value: Value, path: Path = []) {
    this.value = value;
    this.path = path;
  }

  /** An attribute that this version of the provider lacks is not set. */
  get(name: string): Argument {
    const { value } = this;
    const part = isMapping(value) ? value.entries.get(name) : undefined;
    return this.#child(name, part ?? (value.kind === 'unknown' ? UNKNOWN : nullValue()));
  }

  /** The part at one step of a path. A set has no positions, so a step into one leads to an unknown. */
  at(step: string | number): Argument {
    return typeof step === 'string' ? this.get(step) : this.#child(step, childAt(this.value, step) ?? UNKNOWN);
  }

  /** What a pattern such as `disk.*.type` matches. `*` is each element, `*key` each key of a map. */
  all(pattern: string): Argument[] {
    return pattern.split('.').reduce<Argument[]>((found, step) => found.flatMap((each) => each.#step(step)), [this]);
  }

  /** False for null, the empty string and false, which providers treat alike. True for an unknown. */
  get isSet(): boolean {
    return this.known !== '';
  }

  /** A known string, number or bool as text. Empty when it is not set. */
  get known(): string | undefined {
    const { value } = this;
    if (value.kind === 'null' || (value.kind === 'bool' && !value.value)) return '';
    if (value.kind === 'number') return num.format(value.value);
    return value.kind === 'string' || value.kind === 'bool' ? String(value.value) : undefined;
  }

  /** The address of the instance whose identifier this is. */
  get referent(): string | undefined {
    const term = termOf(this.value);
    return term?.kind === 'attribute' && term.path.length === 1 && IDENTIFIERS.has(term.path[0])
      ? term.object.address
      : undefined;
  }

  /** Equal for two arguments that are sure to be the same, with a token for each unknown part. Never to be shown. */
  get key(): string | undefined {
    const { value, referent } = this;
    if (referent !== undefined) return keyOfInstance(referent);
    const term = termOf(value);
    const parts = (term?.kind === 'template' ? term.parts : [value]).map((part) => {
      const { known } = new Argument(part);
      const identity = known === undefined ? identityWithinPlan(part) : undefined;
      return identity === undefined ? known : token(identity);
    });
    return parts.includes(undefined) ? undefined : parts.join('');
  }

  get isSecret(): boolean {
    return holdsSecret(this.value);
  }

  /** The value for a message, or `otherwise` when it is unknown or must not be shown. */
  shownOr(otherwise: string): string {
    const { known } = this;
    if (this.isSecret || !known) return otherwise;
    return this.value.kind === 'string' ? quote(known) : known;
  }

  #step(step: string): Argument[] {
    const { value } = this;
    if (!step.startsWith('*')) return [this.get(step)];
    // An unknown collection may be empty, so it gives one element of which nothing is known.
    if (value.kind === 'unknown') return [this.#child(0, UNKNOWN)];
    if (isSequence(value)) return value.items.map((item, at) => this.#child(value.kind === 'set' ? -1 : at, item));
    const entries = isMapping(value) ? [...value.entries].filter(([, entry]) => entry.kind !== 'null') : [];
    return entries.map(([key, entry]) => this.#child(key, step === '*key' ? stringValue(key) : entry));
  }

  /** A set's members are not in the order in which they are written, so their step is -1, which leads nowhere. */
  #child(step: string | number, value: Value): Argument {
    return new Argument(withMarks(value, this.value.marks), [...this.path, step]);
  }
}

/** The `key` of every identifier of the instance with this address. */
export function keyOfInstance(address: string): string {
  return token(address);
}

/** In hexadecimal, so that changing a key's case or splitting it at punctuation leaves the token whole. */
function token(text: string): string {
  return HOLE + Buffer.from(text).toString('hex') + HOLE;
}

/** One key made of several. Undefined when any of them is. */
export function joinKeys(...keys: readonly (string | undefined)[]): string | undefined {
  return keys.includes(undefined) ? undefined : JSON.stringify(keys);
}
