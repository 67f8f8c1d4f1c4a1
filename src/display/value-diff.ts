import { isUtf8 } from 'node:buffer';
import { Differences, TOKEN } from '../changes/index.js';
import { shortened } from '../diagnostics/index.js';
import { structureIn } from '../functions/index.js';
import { writeString } from '../hcl/index.js';
import {
  childAt,
  childValues,
  compareStrings,
  describePath,
  factsOf,
  holdsPending,
  isAbsent,
  isContainer,
  isMapping,
  isSequence,
  nullValue,
  operandsIn,
  termOf,
  tupleValue,
  type Value,
} from '../values/index.js';
import { choicesIn } from './choices.js';
import { secrecyIn, type Showable } from './concealer.js';
import { lineDiff } from './line-diff.js';
import { changedElements } from './pairing.js';
import { AFTER_APPLY, spell, spellWhole } from './spelling.js';

/** One place in which two values differ, as text that is safe to show. */
export interface ValueEdit {
  /** Such as `policy.Statement[0].Action`. It goes on into a text that holds JSON or YAML. */
  readonly path: string;
  readonly before: string;
  readonly after: string;
  /** The value rests on an unknown, and differs like this where this holds: `var.env == "prod"`. */
  readonly condition?: string | undefined;
  /** For a text of several lines, a diff of those. */
  readonly lines?: readonly string[] | undefined;
}

interface Position {
  readonly path: string;
  readonly condition?: string | undefined;
}

const NULL = nullValue();
const LONGEST_WHOLE_LIST = 80;
const LONGEST_WHOLE_TEXT = 120;
/** What is kept on each side of the difference between two long texts. */
const MARGIN = 40;
const BASE64 = /^(?:[A-Za-z0-9+/]{4}){10,}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;

/** Finds the smallest parts in which two values differ. `prepareStructures` must have been awaited. */
export class ValueDiff {
  readonly #differences = new Differences();

  edits(path: string, before: Showable, after: Showable): ValueEdit[] {
    return this.#compare({ path }, before, after);
  }

  #compare(at: Position, before: Value, after: Value): ValueEdit[] {
    if (this.#isSame(before, after)) return [];
    const secrecy = secrecyIn(before) ?? secrecyIn(after);
    if (secrecy) {
      const hidden = (value: Value): string => (value.kind === 'null' ? 'null' : `(${secrecy} value)`);
      return [{ ...at, before: hidden(before), after: hidden(after) }];
    }
    const inside =
      this.#inContainers(at, before, after) ??
      this.#inChoices(at, before, after) ??
      this.#inOperands(at, before, after) ??
      this.#inTexts(at, before, after);
    return inside?.length ? inside : [{ ...at, ...spellBoth(before, after) }];
  }

  readonly #isSame = (before: Value, after: Value): boolean =>
    (isAbsent(before) && isAbsent(after)) || this.#differences.relate(before, after) === 'same';

  #inContainers(at: Position, given: Value, wanted: Value): ValueEdit[] | undefined {
    const [before, after] = [withBlocks(given), withBlocks(wanted)];
    const sides = [before, after].filter(({ kind }) => kind !== 'null');
    if (sides.every(isMapping)) {
      const keys = [...new Set(sides.flatMap(({ entries }) => [...entries.keys()]))].sort(compareStrings);
      return keys.flatMap((key) =>
        this.#compare(further(at, describePath([key])), childAt(before, key) ?? NULL, childAt(after, key) ?? NULL),
      );
    }
    if (!sides.every(isSequence)) return undefined;
    const isFlat = (list: Value): boolean =>
      childValues(list).every((item) => !isContainer(item) && !secrecyIn(item) && !this.#hasLines(item));
    const isShort = (list: Value): boolean => isFlat(list) && spelt(list).length <= LONGEST_WHOLE_LIST;
    const isOneLine = (list: Value): boolean => isFlat(list) && spelt(list).length <= 2 * LONGEST_WHOLE_TEXT;
    if (sides.every(isShort) || (sides.length === 1 && sides.every(isOneLine))) return undefined;
    return changedElements(childValues(before), childValues(after), this.#isSame).flatMap(
      ({ step, before: was = NULL, after: is = NULL }) => {
        const isWhole =
          (was === NULL || is === NULL) &&
          !secrecyIn(was) &&
          !secrecyIn(is) &&
          spelt(was).length + spelt(is).length <= 2 * LONGEST_WHOLE_TEXT;
        return isWhole ? { ...further(at, step), ...spellBoth(was, is) } : this.#compare(further(at, step), was, is);
      },
    );
  }

  #inChoices(at: Position, before: Value, after: Value): ValueEdit[] | undefined {
    const [was, is] = [choicesIn(before), choicesIn(after)];
    if (!was || !is || !this.#isSame(was.key, is.key)) return undefined;
    const key = spelt(is.key);
    return [...new Set([...was.byKey.keys(), ...is.byKey.keys()])].flatMap((choice) => {
      const own = is.isCondition ? (choice === 'true' ? key : `!${key}`) : `${key} == ${writeString(choice)}`;
      const condition = at.condition === undefined ? own : `${at.condition} && ${own}`;
      return this.#compare({ ...at, condition }, was.byKey.get(choice) ?? NULL, is.byKey.get(choice) ?? NULL);
    });
  }

  /** In `merge(var.tags, { Owner = "a" })` the part that is edited is known, though the whole is not. */
  #inOperands(at: Position, before: Value, after: Value): ValueEdit[] | undefined {
    const [was, is] = [termOf(before), termOf(after)];
    if (was?.kind !== 'call' || is?.kind !== 'call' || was.name !== is.name || was.args.length !== is.args.length) {
      return undefined;
    }
    if (factsOf(is).handsOn !== 'operands' && !KEEP_ELEMENTS.has(is.name)) return undefined;
    const edits = is.args.flatMap((operand, index) => this.#compare(at, was.args[index] ?? NULL, operand));
    return [...new Map(edits.map((edit) => [JSON.stringify(edit), edit])).values()];
  }

  #inTexts(at: Position, before: Value, after: Value): ValueEdit[] | undefined {
    const { texts } = this.#differences;
    const [was, is] = [before, after].map((side) => (side.kind === 'null' ? '' : decoded(texts.of(side))));
    if (was === undefined || is === undefined) return undefined;
    const [old, fresh] = [was, is].map((text) => (text === '' ? NULL : structureIn(text)));
    const inside = old && fresh && this.#compare(at, texts.restored(old), texts.restored(fresh));
    if (inside?.length) return inside.map((edit) => ({ ...edit, path: this.#spellTokens(edit.path) }));
    const lines = [was, is].some(hasLines) ? lineDiff(this.#spellTokens(was), this.#spellTokens(is)) : undefined;
    return lines && [{ ...at, ...spellBoth(before, after), lines }];
  }

  #hasLines(value: Value): boolean {
    return hasLines(this.#differences.texts.of(value) ?? '');
  }

  #spellTokens(text: string): string {
    const { texts } = this.#differences;
    return text
      .split(TOKEN)
      .map((piece) => {
        const unknown = texts.unknownFor(piece);
        return unknown ? `\${${spelt(unknown)}}` : piece;
      })
      .join('');
  }
}

const KEEP_ELEMENTS = new Set(['concat', 'compact', 'distinct', 'flatten', 'setunion', 'tolist', 'tomap', 'toset']);

/** Each part of a `Showable` is one too. */
function spelt(value: Value): string {
  return spell(value as Showable);
}

function further(at: Position, step: string): Position {
  return { ...at, path: at.path + step };
}

function hasLines(text: string): boolean {
  return text.trim().includes('\n');
}

/** The blocks in an unknown that comes of `dynamic`, with one for all that each of those makes. */
function withBlocks(value: Value): Value {
  const operands = operandsIn('dynamic', value);
  return operands ? tupleValue(operands.filter(({ kind }) => kind === 'object')) : value;
}

/** A script is often handed over in Base64. */
function decoded(text: string | undefined): string | undefined {
  if (text === undefined || !BASE64.test(text)) return text;
  const bytes = Buffer.from(text, 'base64');
  return isUtf8(bytes) && hasLines(bytes.toString()) ? bytes.toString() : text;
}

function spellBoth(before: Value, after: Value): Pick<ValueEdit, 'before' | 'after'> {
  const [was, is] = [spellWhole(before as Showable), spellWhole(after as Showable)];
  if (was === is) return { before: spelt(before), after: holdsPending(after) ? AFTER_APPLY : '(another value)' };
  if (Math.max(was.length, is.length) <= LONGEST_WHOLE_TEXT) return { before: was, after: is };
  let start = 0;
  while (was[start] === is[start]) start++;
  const around = (text: string): string =>
    start > 2 * MARGIN
      ? `…${shortened(text.slice(start - MARGIN), 2 * LONGEST_WHOLE_TEXT)}`
      : shortened(text, 2 * LONGEST_WHOLE_TEXT);
  return { before: around(was), after: around(is) };
}
