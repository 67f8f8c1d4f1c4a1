import { IDENTIFIERS } from '../providers/index.js';
import {
  childAt,
  childEntries,
  childValues,
  holdsPending,
  identityOf,
  isContainer,
  isNotNull,
  isWhollyKnown,
  mapChildren,
  termOf,
  unknownValue,
  valueKey,
  withMarksOf,
  type Value,
} from '../values/index.js';
import { Texts, TOKEN } from './texts.js';

/** How a value of the head compares with one of the base. */
export type Relation = 'same' | 'differs' | 'unsure';

const UNIT = new RegExp(`${TOKEN.source}|[^]`, 'g');
/** Members of a set that hold unknowns are matched pair by pair. */
const MOST_PAIRS = 10_000;

/** Compares values that hold unknowns, by what those stand for. Marks make no difference. */
export class Differences {
  readonly texts = new Texts();
  readonly #textsTrustingTry = new Texts(true);

  relate(before: Value, after: Value): Relation {
    if (before.kind === 'unknown' || after.kind === 'unknown') return this.#relateUnknown(before, after);
    if (before.kind !== after.kind) return 'differs';
    if (!isContainer(before) || !isContainer(after)) return valueKey(before) === valueKey(after) ? 'same' : 'differs';
    if (before.kind === 'set') return this.#relateSets(before.items, childValues(after));
    const counterparts = pairs(before, after);
    return counterparts ? combine(counterparts.map(([was, is]) => this.relate(was, is))) : 'differs';
  }

  /** The head's value as it is if nothing changes but what surely does. */
  leastChanged(before: Value, after: Value): Value {
    if (this.relate(before, after) !== 'differs') return before;
    if (before.kind !== after.kind || (isWhollyKnown(before) && isWhollyKnown(after))) return after;
    return mapChildren(after, (child, step) => {
      if (before.kind === 'set') return before.items.find((item) => this.relate(item, child) !== 'differs') ?? child;
      const counterpart = childAt(before, step);
      return counterpart ? this.leastChanged(counterpart, child) : child;
    });
  }

  /**
   * The head's value as it is if all changes that may. A provider cannot be shown two different unknown flags, or the
   * blocks that an unknown `for_each` made, so in such a place it gets an unknown that is like no other.
   */
  mostChanged(before: Value, after: Value): Value {
    if (isWhollyKnown(before) && isWhollyKnown(after)) return after;
    const whole = this.relate(before, after);
    if (whole === 'same') return after;
    if (before.kind === 'unknown' || after.kind === 'unknown') {
      const isFlag = after.kind === 'unknown' && after.type.kind === 'bool';
      const areBlocks = 'element' in after.type && after.type.element.kind === 'object';
      const isHidden = isFlag || (areBlocks && (after.kind === 'unknown' || childValues(after).length === 0));
      return isHidden && whole === 'unsure' ? withMarksOf(unknownValue(after.type), after) : after;
    }
    return mapChildren(after, (child, step) => {
      const like = (relation: Relation): Value | undefined =>
        childValues(before).find((item) => this.relate(item, child) === relation);
      const counterpart = before.kind === 'set' ? (like('same') ?? like('unsure')) : childAt(before, step);
      return counterpart ? this.mostChanged(counterpart, child) : child;
    });
  }

  #relateSets(before: readonly Value[], after: readonly Value[]): Relation {
    const [gone, added] = [without(before, after), without(after, before)];
    if (gone.length * added.length > MOST_PAIRS) return [...gone, ...added].every(isWhollyKnown) ? 'differs' : 'unsure';
    const rows = gone.map((was) => added.map((is) => this.relate(was, is)));
    const columns = added.map((_, at) => rows.map((row) => row[at]));
    const likeliest = (relations: readonly (Relation | undefined)[]): Relation =>
      (['same', 'unsure'] as const).find((relation) => relations.includes(relation)) ?? 'differs';
    return combine([...rows, ...columns].map(likeliest));
  }

  #relateUnknown(before: Value, after: Value): Relation {
    const [was, is] = [this.texts.of(before), this.texts.of(after)];
    // An expression that one side has bare cannot fail, so a `try` around it on the other side makes no difference.
    if (was !== undefined && (was === is || was === this.#textsTrustingTry.of(after))) return 'same';
    if (is !== undefined && is === this.#textsTrustingTry.of(before)) return 'same';
    if (holdsPending(after)) return 'differs';
    if (before.kind === 'null') return isSurelySet(after) ? 'differs' : 'unsure';
    if (after.kind === 'null') return isSurelySet(before) ? 'differs' : 'unsure';
    return was !== undefined && is !== undefined && this.#textsDiffer(was, is) ? 'differs' : 'unsure';
  }

  #textsDiffer(before: string, after: string): boolean {
    if (differWhereWritten(before, after)) return true;
    const [one, other] = withoutSharedEnds(before, after).map(
      (units) => this.texts.unknownFor(units.join(''))?.standsFor,
    );
    if (one?.kind !== 'attribute' || other?.kind !== 'attribute') return false;
    const areOfOneKind = one.object.type === other.object.type && one.object.serial === other.object.serial;
    return areOfOneKind && IDENTIFIERS.has(one.path[0]) && other.path[0] === one.path[0];
  }
}

/** Two texts differ, whatever their tokens stand for, if they part ways at a character that both have written out. */
export function differWhereWritten(one: string, other: string): boolean {
  const [a, b] = withoutSharedEnds(one, other);
  const isWritten = (unit: string | undefined): boolean => unit?.length === 1;
  if (a.length === 0 || b.length === 0) return [...a, ...b].some(isWritten);
  return [0, -1].some((end) => isWritten(a.at(end)) && isWritten(b.at(end)));
}

function combine(relations: readonly Relation[]): Relation {
  return (['differs', 'unsure'] as const).find((relation) => relations.includes(relation)) ?? 'same';
}

/** The children of two containers side by side. Undefined when they have different keys. */
function pairs(before: Value, after: Value): [Value, Value][] | undefined {
  const steps = childEntries(before);
  const found = steps.flatMap(([step, was]): [Value, Value][] => {
    const is = childAt(after, step);
    return is ? [[was, is]] : [];
  });
  return found.length === steps.length && found.length === childValues(after).length ? found : undefined;
}

function without(members: readonly Value[], others: readonly Value[]): Value[] {
  const identities = new Set(others.flatMap((other) => identityOf(other) ?? []));
  return members.filter((member) => !identities.has(identityOf(member) ?? ''));
}

function isSurelySet(value: Value): boolean {
  return isNotNull(value) || termOf(value)?.kind === 'attribute';
}

/** What is left of each text, as characters and tokens. */
function withoutSharedEnds(one: string, other: string): [string[], string[]] {
  const [a, b] = [one.match(UNIT) ?? [], other.match(UNIT) ?? []];
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [a.slice(start, a.length - end), b.slice(start, b.length - end)];
}
