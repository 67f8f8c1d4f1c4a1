import { LRUCache } from 'lru-cache';

const MOST_ENTRIES = 1000;
const LONGEST_KEY = 100_000;

/** Remembers results for the life of the process, within bounds, since the keys are the user's. */
export function memoize<Result extends object>(compute: (key: string) => Result): (key: string) => Result {
  const results = new LRUCache<string, Result>({
    max: MOST_ENTRIES,
    maxEntrySize: LONGEST_KEY,
    sizeCalculation: (_, key) => key.length + 1,
    memoMethod: compute,
  });
  return (key) => results.memo(key);
}
