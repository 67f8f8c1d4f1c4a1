/**
 * One way to make up the random parts of a text. A random part is tried in all of these, which between them give its
 * shortest and its longest text, each kind of character alone, and mixtures such as passwords need. Only what holds for
 * every drawing is reported, so no single made-up text decides anything.
 */
export class Drawing {
  readonly #kinds: readonly RegExp[];
  readonly #share: number;
  readonly #offset: number;

  constructor(kinds: readonly RegExp[], share: number, offset: number) {
    this.#kinds = kinds;
    this.#share = share;
    this.#offset = offset;
  }

  /** Takes its kinds of character in turn, of those that the alphabet has. */
  text(alphabet: string, length: number): string {
    const wanted = this.#kinds.map((kind) => alphabet.match(kind) ?? []).filter((found) => found.length > 0);
    const kinds = wanted.length > 0 ? wanted : [Array.from(alphabet)];
    return Array.from({ length }, (_, at) => {
      const characters = kinds[at % kinds.length] ?? [];
      // Punctuation stays the same throughout, so that one refused sign does not spoil every mixture.
      const step = /[a-z\d]/i.test(characters[0] ?? '') ? at : 0;
      return characters[(this.#offset + step) % characters.length];
    }).join('');
  }

  between(least: number, most: number): number {
    return Math.round(least + this.#share * (most - least));
  }
}

const [LOWER, UPPER, DIGIT, SIGN] = [/[a-z]/g, /[A-Z]/g, /\d/g, /[^a-zA-Z\d]/gu];

const KINDS = [
  [LOWER],
  [DIGIT],
  [UPPER],
  [SIGN],
  [LOWER, DIGIT],
  [DIGIT, LOWER],
  [LOWER, SIGN, UPPER, DIGIT],
  [UPPER, SIGN, DIGIT, LOWER],
  [LOWER, DIGIT, SIGN, UPPER],
  [LOWER, DIGIT, UPPER],
];

/** The first is the shortest, and the likeliest to be accepted. */
export const DRAWINGS = KINDS.map((kinds, at) => new Drawing(kinds, at / (KINDS.length - 1), at));
