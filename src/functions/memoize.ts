const MOST_ENTRIES = 1000;
const LONGEST_KEY = 100_000;

/** Remembers results for the life of the process, within bounds, since the keys are the user's. */
export function memoize<Result extends object>(compute: (key: string) => Result): (key: string) => Result {
  const results = new Map<string, Result>();
  return (key) => {
    if (results.size >= MOST_ENTRIES) results.clear();
    const result = results.get(key) ?? compute(key);
    if (key.length <= LONGEST_KEY) results.set(key, result);
    return result;
  };
}
