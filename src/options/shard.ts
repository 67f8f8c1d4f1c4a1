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
