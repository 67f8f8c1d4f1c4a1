import { createHash } from 'node:crypto';
import { quote } from '../diagnostics/index.js';
import { UsageError } from './options.js';

export interface Shard {
  /** Counts from 0. */
  readonly index: number;
  readonly count: number;
}

/** GitHub's limit on the jobs of one matrix. */
const MOST_SHARDS = 256;

export function parseShard(text: string): Shard {
  const [, position = 0, count = 0] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.map(Number) ?? [];
  if (position >= 1 && position <= count && count <= MOST_SHARDS) return { index: position - 1, count };
  throw new UsageError(
    `The shard ${quote(text)} is not valid. Write I/N, such as 2/4, with I from 1 to N and N at most ${MOST_SHARDS}.`,
  );
}

/**
 * One shard's part of the names. Each name goes to the shard that it ranks highest among those with room,
 * so that the parts differ in size by one at most, and a new name moves few of the others.
 */
export function shareOf(names: readonly string[], { index, count }: Shard): Set<string> {
  const shares = Array.from({ length: count }, () => new Set<string>());
  const smallSize = Math.floor(names.length / count);
  let largeSharesLeft = names.length % count;
  for (const name of names.toSorted()) {
    const room = smallSize + (largeSharesLeft > 0 ? 1 : 0);
    const ranks = createHash('shake128', { outputLength: 4 * count })
      .update(name)
      .digest();
    const [favourite] = shares
      .map((share, at) => ({ share, rank: ranks.readUInt32BE(4 * at) }))
      .filter(({ share }) => share.size < room)
      .sort((a, b) => b.rank - a.rank);
    if (favourite?.share.add(name).size === smallSize + 1) largeSharesLeft--;
  }
  return shares[index] ?? new Set();
}
