import { LRUCache } from 'lru-cache';
import type { Cache } from '../host/index.js';

/** Part of the cache key. Raise it when keys, answers or the plugins' environment change. */
const FORMAT_VERSION = 7;

/** Characters of keys and JSON. An answer with no problem takes 24, and a plan a few hundred. */
const BOUNDS = {
  maxSize: 16 * 1024 * 1024,
  maxEntrySize: 256 * 1024,
  sizeCalculation: (json: string, key: string) => key.length + json.length,
};

type Answers = LRUCache<string, string>;

/** What one build of a plugin has answered, by `answerKey`: one cache entry, read once and written once. */
export class RememberedAnswers {
  /** Whether no earlier run with this cache has used the build. */
  readonly isFirstUse: boolean;
  readonly #entry: Buffer | undefined;
  /** Parsed at the first question, which a run that remembers its roots never asks. */
  #stored: ReadonlyMap<string, string> | undefined;
  readonly #used: Answers = new LRUCache(BOUNDS);
  readonly #forThisRun: Answers = new LRUCache(BOUNDS);
  #hasNewAnswers = false;

  constructor(cache: Cache, buildId: string) {
    this.#entry = cache.read('answers', cacheKey(buildId));
    this.isFirstUse = this.#entry === undefined;
  }

  get(key: string, thisRunOnly: boolean): unknown {
    this.#stored ??= new Map(parse(this.#entry?.toString() ?? ''));
    const kept = thisRunOnly ? undefined : (this.#used.get(key) ?? this.#stored.get(key));
    if (kept !== undefined) this.#used.set(key, kept);
    const json = kept ?? this.#forThisRun.get(key);
    return json && JSON.parse(json);
  }

  add(key: string, answer: unknown, thisRunOnly: boolean): void {
    (thisRunOnly ? this.#forThisRun : this.#used).set(key, JSON.stringify(answer));
    this.#hasNewAnswers ||= !thisRunOnly;
  }

  /** The answers that this run used, for `mergeAnswers`. Undefined when the cache's entry need not change. */
  linesToSave(): string | undefined {
    return this.#hasNewAnswers || this.isFirstUse ? linesOf(this.#used) : undefined;
  }
}

/** Adds to what is there now, which other runs may have saved in the meantime. */
export function mergeAnswers(cache: Cache, buildId: string, lines: string): void {
  const earlier = cache.read('answers', cacheKey(buildId))?.toString() ?? '';
  const merged: Answers = new LRUCache(BOUNDS);
  for (const [key, json] of parse(earlier + lines)) merged.set(key, json);
  cache.write('answers', cacheKey(buildId), linesOf(merged));
}

function cacheKey(buildId: string): string {
  return `${FORMAT_VERSION} ${buildId}`;
}

/** A line for each answer, the least recently used first. Its JSON is parsed only if it is asked for. */
function linesOf(answers: Answers): string {
  return Array.from(answers.rkeys(), (key) => `${key} ${answers.peek(key) ?? ''}\n`).join('');
}

function* parse(lines: string): Generator<[key: string, json: string]> {
  for (const line of lines.split('\n')) {
    const space = line.indexOf(' ');
    if (space > 0) yield [line.slice(0, space), line.slice(space + 1)];
  }
}
