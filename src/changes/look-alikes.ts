import { groupBy } from '../diagnostics/index.js';
import { childAt, identityOf, isMapping } from '../values/index.js';
import { idOf, type Steps } from './address.js';
import { argumentsOf, isSet } from './arguments.js';
import type { Change } from './comparison.js';
import { type Differences } from './differences.js';
import type { PlannedObject } from './objects.js';
import { predict, type Prediction, type Setting } from './prediction.js';
import type { State, StoredObject } from './state.js';
import { holdsPending } from './unknowns.js';

/** A destroyed and a created instance that look like one object. */
export interface Pair {
  readonly stored: StoredObject;
  readonly object: PlannedObject;
  readonly destroyed: Change;
  readonly created: Change;
}

/** Each round walks the head again. It pairs one more level of objects that differ only in what they refer to. */
const MOST_ROUNDS = 8;
/** Past this, only instances with the same arguments or the same name are held against each other. */
const MOST_COMPARISONS = 2500;

export interface LookAlikes {
  readonly pairs: readonly Pair[];
  /** The replacements of what refers to those objects, which the same moves would spare. */
  readonly spared: readonly Change[];
}

/** The pairs that a `moved` block would mend: the head is planned again with their moves, and none is replaced. */
export async function findLookAlikes(setting: Setting, state: State, actual: Prediction): Promise<LookAlikes> {
  const refuted = new Set<string>();
  let [pairs, trial]: [Pair[], Prediction] = [[], actual];
  for (let round = 0; ; round++) {
    const found = round < MOST_ROUNDS ? likeliestPairs(trial, setting.differences, refuted) : [];
    const replaced = new Set(
      trial.kept.filter(({ change }) => isReplaced(change)).map(({ object }) => idOf(object.steps)),
    );
    // A pair may be replaced only for want of one that is still to be found, so none is given up before the last.
    const failed = found.length > 0 ? [] : pairs.filter(({ object }) => replaced.has(idOf(object.steps)));
    if (found.length + failed.length === 0) {
      const spared = actual.kept.filter(
        ({ object, change }) => isReplaced(change) && !replaced.has(idOf(object.steps)),
      );
      return { pairs: withActualChanges(pairs, actual), spared: spared.map(({ change }) => change) };
    }
    if (round >= 2 * MOST_ROUNDS) return { pairs: [], spared: [] };
    for (const pair of failed) refuted.add(keyOf(pair));
    pairs = [...pairs.filter((pair) => !refuted.has(keyOf(pair))), ...found];
    const destinations = new Map(pairs.map(({ stored, object }) => [idOf(stored.steps), object.steps]));
    trial = pairs.length > 0 ? await predict(setting, state.withMoves(destinations)) : actual;
  }
}

function isReplaced({ action, atWorst = action }: Change): boolean {
  return atWorst === 'replace' || atWorst === 'destroy';
}

function keyOf({ stored, object }: Pair): string {
  return `${idOf(stored.steps)} ${idOf(object.steps)}`;
}

/** A pair that a later round found holds the changes of that round. */
function withActualChanges(pairs: readonly Pair[], { kept, lost }: Prediction): Pair[] {
  const creations = new Map(kept.map(({ object, change }) => [idOf(object.steps), change]));
  const destructions = new Map(lost.map(({ stored, change }) => [idOf(stored.steps), change]));
  return pairs.flatMap((pair) => {
    const [destroyed, created] = [destructions.get(idOf(pair.stored.steps)), creations.get(idOf(pair.object.steps))];
    return destroyed && created ? [{ ...pair, destroyed, created }] : [];
  });
}

/** The pairs whose two sides are each more like the other than like anything else. */
function likeliestPairs({ kept, lost }: Prediction, differences: Differences, refuted: ReadonlySet<string>): Pair[] {
  const is =
    (wanted: Change['action']) =>
    ({ change: { action, atWorst = action } }: { change: Change }) =>
      atWorst === wanted;
  const created = groupBy(kept.filter(is('create')), ({ change }) => change.type);
  const scored = [
    ...groupBy(
      lost.filter(is('destroy')).filter(({ stored }) => !isMovedAstray(stored)),
      ({ change }) => change.type,
    ),
  ].flatMap(([type, destroyed]) => {
    const candidates = created.get(type) ?? [];
    const isLarge = destroyed.length * candidates.length > MOST_COMPARISONS;
    const bucketed = (isLarge ? [argumentsKey, nameKey] : [() => '']).map((key) => ({
      key,
      buckets: groupBy(candidates, ({ object }) => key(object)),
    }));
    return destroyed.flatMap(({ stored, change }) =>
      [
        ...new Set(
          bucketed.flatMap(({ key, buckets }) => buckets.get(key(stored))?.slice(0, MOST_COMPARISONS / 50) ?? []),
        ),
      ]
        .map(({ object, change: creation }) => ({ stored, object, destroyed: change, created: creation }))
        .filter((pair) => !refuted.has(keyOf(pair)))
        .map((pair) => ({ pair, score: likeness(pair, differences) })),
    );
  });
  const winners = (side: (pair: Pair) => PlannedObject): Pair[] =>
    [...groupBy(scored, ({ pair }) => idOf(side(pair).steps)).values()].flatMap((rivals) => {
      const [first, second] = rivals.toSorted((a, b) => b.score - a.score);
      return first && first.score >= 0 && first.score !== second?.score ? [first.pair] : [];
    });
  const ofCreated = new Set(winners(({ object }) => object));
  return winners(({ stored }) => stored).filter((pair) => ofCreated.has(pair));
}

/** A `moved` block that leads nowhere has a finding of its own, and is to be corrected and not continued. */
function isMovedAstray({ steps, declared }: StoredObject): boolean {
  return steps.at(-1)?.name !== declared.at(-1)?.name;
}

function argumentsKey({ instance, steps }: PlannedObject): string {
  return identityOf(argumentsOf(instance)) ?? idOf(steps);
}

function nameKey({ steps }: PlannedObject): string {
  return JSON.stringify([steps.at(-1)?.name, steps.flatMap(({ key }) => key ?? [])]);
}

/** One up for each argument that is the same, and one down for each that is not. A shared name or key breaks a tie. */
function likeness({ stored, object }: Pair, differences: Differences): number {
  const [before, after] = [argumentsOf(stored.instance), argumentsOf(object.instance)];
  if (!isMapping(before) || !isMapping(after) || stored.openCounts.length !== object.openCounts.length) return -1;
  let score = 0;
  for (const [name, is] of after.entries) {
    const was = childAt(before, name);
    if (!was || (!isSet(was) && !isSet(is))) continue;
    if (differences.relate(was, is) === 'same') score++;
    else if (!holdsPending(is)) score--;
  }
  return score + likenessOfAddresses(stored.steps, object.steps);
}

/** Below 1. A name weighs more than its key, and each step more than all those before it. */
function likenessOfAddresses(from: Steps, to: Steps): number {
  return from.reduce((score, { name, key }, at) => {
    const other = to[at + to.length - from.length];
    return (score + (other?.name === name ? 2 : 0) + (other && other.key === key ? 1 : 0)) / 4;
  }, 0);
}
