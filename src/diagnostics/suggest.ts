import { distance } from 'fastest-levenshtein';
import type { Fix } from './diagnostic.js';
import { textOf, type Range } from './source.js';
import { quote } from './wording.js';

/** Every misspelt name is compared with every candidate, so both are bounded, well above what people write. */
const MOST_CANDIDATES = 2500;
const LONGEST_NAME = 200;

/** The candidate that is fewest edits from `name`, provided that is close enough to be a typo. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const lowerCase = name.toLowerCase();
  let seen = 0;
  let mostEdits = Math.min(name.length > 8 ? 3 : 2, Math.max(1, name.length - 2));
  let nearest: string[] = [];
  for (const candidate of candidates) {
    if (++seen > MOST_CANDIDATES) break;
    if (candidate === name || Math.abs(candidate.length - name.length) > mostEdits) continue;
    const edits = distance(lowerCase, candidate.toLowerCase());
    if (edits > mostEdits) continue;
    if (edits < mostEdits) nearest = [];
    mostEdits = edits;
    nearest.push(candidate);
  }
  return nearest.sort()[0];
}

/** A sentence to append to a detail, with its leading space, or nothing. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const nearest = nearestName(name, candidates);
  return nearest === undefined ? '' : ` Did you mean ${quote(nearest)}?`;
}

export interface SpellingHint {
  /** As from `didYouMean`. */
  readonly hint: string;
  readonly fix: Fix | undefined;
}

/**
 * A hint for a misspelt name, and the fix that rewrites its last occurrence in `within`. The fix is never automatic,
 * since a near name may mean the opposite. The candidates must be declared names, not keys of data, where
 * the typo may be in the key.
 */
export function suggest(name: string, candidates: Iterable<string>, within: Range): SpellingHint {
  const nearest = nearestName(name, candidates);
  if (nearest === undefined) return { hint: '', fix: undefined };
  const hint = ` Did you mean ${quote(nearest)}?`;
  const offset = textOf(within).lastIndexOf(name);
  if (offset < 0) return { hint, fix: undefined };
  const range = { file: within.file, start: within.start + offset, end: within.start + offset + name.length };
  const description = `Change ${quote(name)} to ${quote(nearest)}`;
  return { hint, fix: { description, edits: [{ range, text: nearest }], automatic: false } };
}
