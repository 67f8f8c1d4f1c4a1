import { Differences, type Moves } from '../changes/index.js';
import { groupBy } from '../diagnostics/index.js';
import {
  describeAddress,
  isDestructive,
  type Address,
  type InstanceChange,
  type KnownState,
  type Plan,
} from '../plan/index.js';
import { childAt, holdsPending, identityOf, isAbsent, isMapping } from '../values/index.js';

/** A destroyed and a created instance that look like one object. */
export interface Pair {
  readonly destroyed: InstanceChange;
  readonly created: InstanceChange;
  /** Where the `moved` blocks that are there take the object. */
  readonly declared: Address;
}

/** Each round walks the head again. It pairs one more level of objects that differ only in what they refer to. */
const MOST_ROUNDS = 8;
/** Past this, only instances with the same arguments or the same name are held against each other. */
const MOST_COMPARISONS = 2500;

interface Trials {
  readonly state: KnownState;
  readonly moves: Moves;
  readonly replan: (state: KnownState) => Promise<Plan>;
}

interface LookAlikes {
  readonly pairs: readonly Pair[];
  /** The addresses of the replacements of what refers to those objects, which the same moves would spare. */
  readonly spared: ReadonlySet<string>;
}

/** The pairs that a `moved` block would mend: the head is planned again with their moves, and none is replaced. */
export async function findLookAlikes({ state, moves, replan }: Trials, actual: Plan): Promise<LookAlikes> {
  const refuted = new Set<string>();
  let [pairs, trial]: [Pair[], Plan] = [[], actual];
  for (let round = 0; round <= 2 * MOST_ROUNDS; round++) {
    const found = round < MOST_ROUNDS ? likeliestPairs(trial, moves, refuted) : [];
    const replaced = replacedIn(trial);
    // A pair may be replaced only for want of one that is still to be found, so none is given up before the last.
    const failed =
      found.length > 0 ? [] : pairs.filter(({ created }) => replaced.has(describeAddress(created.address)));
    if (found.length + failed.length === 0) {
      return { pairs, spared: new Set([...replacedIn(actual)].filter((address) => !replaced.has(address))) };
    }
    for (const pair of failed) refuted.add(keyOf(pair));
    pairs = [...pairs.filter((pair) => !refuted.has(keyOf(pair))), ...found];
    const destinations = new Map(pairs.map(({ destroyed, created }) => [destroyed.stored, created.address]));
    const objects = state.objects.map((object) => {
      const address = destinations.get(object);
      return address ? { ...object, address } : object;
    });
    trial = pairs.length > 0 ? await replan({ ...state, objects }) : actual;
  }
  return { pairs: [], spared: new Set() };
}

function replacedIn({ changes }: Plan): Set<string> {
  return new Set(
    changes.flatMap((change) => (change.instance && isDestructive(change) ? describeAddress(change.address) : [])),
  );
}

function keyOf({ destroyed, created }: Pair): string {
  return `${describeAddress(destroyed.address)} ${describeAddress(created.address)}`;
}

/** The pairs whose two sides are each more like the other than like anything else. */
function likeliestPairs({ changes }: Plan, moves: Moves, refuted: ReadonlySet<string>): Pair[] {
  const differences = new Differences();
  const creations = changes.filter(
    ({ action, instance, relocation }) => action === 'create' && instance && !relocation,
  );
  const losses = changes.flatMap((destroyed) => {
    const { action, instance, stored } = destroyed;
    if (action !== 'destroy' || instance || !stored) return [];
    const declared = moves.declared(stored.address);
    // A `moved` block that leads nowhere has a finding of its own, and is to be corrected and not continued.
    return declared.at(-1)?.name === stored.address.at(-1)?.name ? { destroyed, declared } : [];
  });
  const createdByType = groupBy(creations, ({ type }) => type);
  const scored = [...groupBy(losses, ({ destroyed }) => destroyed.type)].flatMap(([type, lost]) => {
    const candidates = createdByType.get(type) ?? [];
    const isLarge = lost.length * candidates.length > MOST_COMPARISONS;
    const bucketed = (isLarge ? [argumentsKey, nameKey] : [() => '']).map((key) => ({
      key,
      buckets: groupBy(candidates, key),
    }));
    return lost.flatMap((loss) =>
      [
        ...new Set(
          bucketed.flatMap(
            ({ key, buckets }) => buckets.get(key(loss.destroyed))?.slice(0, MOST_COMPARISONS / 50) ?? [],
          ),
        ),
      ]
        .map((created) => ({ ...loss, created }))
        .filter((pair) => !refuted.has(keyOf(pair)))
        .map((pair) => ({ pair, score: likeness(pair, differences) })),
    );
  });
  const winners = (side: 'created' | 'destroyed'): Pair[] =>
    [...groupBy(scored, ({ pair }) => pair[side]).values()].flatMap((rivals) => {
      const [first, second] = rivals.toSorted((a, b) => b.score - a.score);
      return first && first.score >= 0 && first.score !== second?.score ? [first.pair] : [];
    });
  const ofCreated = new Set(winners('created'));
  return winners('destroyed').filter((pair) => ofCreated.has(pair));
}

function argumentsKey({ before, after = before, address }: InstanceChange): string {
  return (after && identityOf(after.arguments)) ?? describeAddress(address);
}

function nameKey({ address }: InstanceChange): string {
  return JSON.stringify([address.at(-1)?.name, address.flatMap(({ key }) => key ?? [])]);
}

/** One up for each argument that is the same, and one down for each that is not. A shared name or key breaks a tie. */
function likeness({ destroyed: { stored }, created: { instance, after } }: Pair, differences: Differences): number {
  if (!stored || !instance || !after || stored.openCounts.length !== instance.openCounts.length) return -1;
  if (!isMapping(stored.arguments) || !isMapping(after.arguments)) return -1;
  let score = 0;
  for (const [name, is] of after.arguments.entries) {
    const was = childAt(stored.arguments, name);
    if (!was || (isAbsent(was) && isAbsent(is))) continue;
    if (differences.relate(was, is) === 'same') score++;
    else if (!holdsPending(is)) score--;
  }
  return score + likenessOfAddresses(stored.address, instance.address);
}

/** Below 1. A name weighs more than its key, and each step more than all those before it. */
function likenessOfAddresses(from: Address, to: Address): number {
  return from.reduce((score, { name, key }, at) => {
    const other = to[at + to.length - from.length];
    return (score + (other?.name === name ? 2 : 0) + (other && other.key === key ? 1 : 0)) / 4;
  }, 0);
}
