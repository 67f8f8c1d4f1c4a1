import { wordsOf } from './names.js';

/** Variable files that are used together, each laid over those before it. */
export interface FileLayers {
  readonly files: readonly string[];
  /** What tells it from the other stacks of its root: `prod`, `eu-west-1`. */
  readonly labels: readonly string[];
}

export const EMPTY_STACK: FileLayers = { files: [], labels: [] };

/** Past this many combinations, each alternative is tried once rather than with every other. */
const MOST_COMBINATIONS = 200;

/** Lays each upper stack over the lower ones of the same name. Undefined when the two have no name in common. */
export function joinByName(lower: readonly FileLayers[], upper: readonly FileLayers[]): FileLayers[] | undefined {
  const upperWords = new Set(upper.flatMap(wordsIn));
  const common = new Set(lower.flatMap(wordsIn).filter((word) => upperWords.has(word)));
  if (common.size === 0) return undefined;
  const keysOf = (stacks: readonly FileLayers[]): [FileLayers, string[]][] =>
    stacks.map((stack) => [stack, wordsIn(stack).filter((word) => common.has(word))]);
  const uppers = keysOf(upper);
  const unmatched = new Set(upper);
  const joined = keysOf(lower).flatMap(([below, words]) => {
    const matches = uppers.filter(([, others]) => isPartOf(words, others) || isPartOf(others, words));
    for (const [above] of matches) unmatched.delete(above);
    return matches.length === 0 ? [below] : matches.map(([above]) => laid(below, above));
  });
  return [...joined, ...unmatched];
}

/** Lays each upper stack over each lower one. */
export function combine(lower: readonly FileLayers[], upper: readonly FileLayers[]): FileLayers[] {
  if (lower.length * upper.length <= MOST_COMBINATIONS) {
    return lower.flatMap((below) => upper.map((above) => laid(below, above)));
  }
  return Array.from({ length: Math.max(lower.length, upper.length) }, (_, at) =>
    laid(lower[at % lower.length] ?? EMPTY_STACK, upper[at % upper.length] ?? EMPTY_STACK),
  );
}

function laid(below: FileLayers, above: FileLayers): FileLayers {
  return { files: [...below.files, ...above.files], labels: [...new Set([...below.labels, ...above.labels])] };
}

function wordsIn({ labels }: FileLayers): string[] {
  return labels.flatMap(wordsOf).filter((word) => !/^\d+$/.test(word));
}

function isPartOf(words: readonly string[], others: readonly string[]): boolean {
  return words.length > 0 && words.every((word) => others.includes(word));
}
