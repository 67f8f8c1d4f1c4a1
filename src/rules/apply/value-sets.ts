// What the tables build their sets of values from.
import { distance } from 'fastest-levenshtein';
import { namesIn, type ClosedSet, type GrowingSet, type Names } from './tables.js';

const LONGEST_VALUE = 64;
const MOST_EDITS = 2;

export function prefixLengthBetween(shortest: number, longest: number): ClosedSet['objection'] {
  return (range) => {
    const length = Number(/^[\d.]+\/(\d+)$/.exec(range)?.[1] ?? shortest);
    return length < shortest || length > longest
      ? `A subnet's size is between /${shortest} and /${longest}.`
      : undefined;
  };
}

/** The first of the nearest candidates, if the value is none of them and only a few edits away, case aside. */
export function nearest(value: string, candidates: readonly string[]): string | undefined {
  if (value.length > LONGEST_VALUE || candidates.includes(value)) return undefined;
  const distances = candidates.map((candidate) => distance(value.toLowerCase(), candidate.toLowerCase()));
  const least = Math.min(...distances);
  return least <= MOST_EDITS ? candidates[distances.indexOf(least)] : undefined;
}

/** For a set whose new members are `wellFormed`, or far from the old ones. */
export function nearMissOf(names: Names, wellFormed?: RegExp): GrowingSet['correction'] {
  const values = namesIn(names);
  return (value) => (wellFormed?.test(value) ? undefined : nearest(value, values));
}
