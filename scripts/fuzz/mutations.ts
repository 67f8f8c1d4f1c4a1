/** A seeded source of choices, so that a seed names one input for good. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** A whole number from 0 to just under `bound`. */
  below(bound: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % bound;
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.below(items.length)];
    if (item === undefined) throw new Error('There is nothing to choose from.');
    return item;
  }
}

const PUNCTUATION = [
  ...'( ) [ ] { } " ${ %{ ~} $${ \\ \\u <<E\n <<-E\n \nE\n /* # , . ... : :: ? = => == && ! - / % * [*] .* .0'.split(
    ' ',
  ),
  ...[
    '\n',
    '\r',
    '\r\n',
    '\t',
    '\0',
    '\ufeff',
    '\\ud83d',
    'e\u0301',
    '%{if true}',
    '%{endfor}',
    ' for ',
    ' in ',
    ' if ',
  ],
];

const ODD_VALUES = [
  ...'null true 0 -1 0.5 1e30 1e-400 1e999 (1/0) (-1/0) 9007199254740993 2147483648 "" "é😀" "%" "a\\nb"'.split(' '),
  ...'[] {} [null] {a=null} [[],{}] toset([]) tomap({}) tolist([null]) toset([[1],[null]]) tostring(null)'.split(' '),
  ...'uuid() [uuid()] toset([uuid()]) {a=uuid()} jsondecode(uuid()) sensitive("s") sensitive([1]) sensitive(null)'.split(
    ' ',
  ),
  ...'"__proto__" {__proto__=1} constructor var.any var.list var.set each.value count.index self path.module'.split(
    ' ',
  ),
];

/** A string without a template, a word or a number. Swapping these keeps the syntax, and so reaches the later stages. */
const ATOM = /"[^"\n$%\\]*"|[\w-]+/g;
const VALUE = /"[^"\n$%\\]*"|\b(?:\d+|true|false|null|(?:var|local)\.\w+)\b|\[[^[\]\n]*\]/g;
const CALLED_NAME = /\w+(?=\()/g;
const ASSIGNED = /(?<== ).*[^{[(\n]$/gm;
const LINE = /.*\n/g;
const BLOCK = /^( *)\w.*\{\n(?:\1 .*\n|\n)*\1\}\n/gm;
const LONGEST_SPLICE = 24;

interface Material {
  readonly dice: Dice;
  /** Another text of the same kind. */
  readonly donor: string;
  readonly expression: string;
}

type Mutation = (text: string, material: Material) => string;

function replacing(pattern: RegExp, replacement: (old: string, material: Material) => string): Mutation {
  return (text, material) => {
    const matches = [...text.matchAll(pattern)];
    if (matches.length === 0) return text;
    const { 0: old, index } = material.dice.pick(matches);
    return text.slice(0, index) + replacement(old, material) + text.slice(index + old.length);
  };
}

function borrowing(pattern: RegExp): Mutation {
  return replacing(pattern, (old, { dice, donor }) => dice.pick(donor.match(pattern) ?? [old]));
}

function splicing(insertion: (material: Material) => string, longestCut: number): Mutation {
  return (text, material) => {
    const at = material.dice.below(text.length + 1);
    return text.slice(0, at) + insertion(material) + text.slice(at + material.dice.below(longestCut + 1));
  };
}

const OF_CHARACTERS: readonly Mutation[] = [
  splicing(() => '', LONGEST_SPLICE),
  splicing(({ dice }) => dice.pick(PUNCTUATION), 1),
  splicing(({ dice, donor }) => donor.slice(dice.below(donor.length + 1)).slice(0, LONGEST_SPLICE), 0),
];

const OF_WHOLE_PARTS: readonly Mutation[] = [
  ...[ATOM, VALUE, CALLED_NAME, CALLED_NAME, LINE, BLOCK].map(borrowing),
  (text, material) => borrowing(ATOM)(text, { ...material, donor: text }),
  ...[VALUE, VALUE, VALUE, ASSIGNED].map((pattern) => replacing(pattern, (_, { dice }) => dice.pick(ODD_VALUES))),
  ...[VALUE, ASSIGNED].map((pattern) => replacing(pattern, (_, { expression }) => `(${expression})`)),
  ...[LINE, BLOCK].map((pattern) => replacing(pattern, (old, { dice }) => old.repeat(2 * dice.below(2)))),
];

const MOST_MUTATIONS = 3;
const MOST_ATTEMPTS = 20;

/** Changes a text in one to three places. One text in five has its characters changed, which mostly tests the parser. */
export function mutate(text: string, material: Material): string {
  const mutations = material.dice.below(5) === 0 ? OF_CHARACTERS : OF_WHOLE_PARTS;
  let result = text;
  let wanted = 1 + material.dice.below(MOST_MUTATIONS);
  for (let attempt = 0; wanted > 0 && attempt < MOST_ATTEMPTS; attempt++) {
    const changed = material.dice.pick(mutations)(result, material);
    if (changed !== result) wanted--;
    result = changed;
  }
  return result;
}
