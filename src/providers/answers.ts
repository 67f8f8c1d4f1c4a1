import { LRUCache } from 'lru-cache';
import type { Cache } from '../host/index.js';

/** Part of the cache key. Raise it when keys, answers or the plugins' environment change. */
const FORMAT_VERSION = 3;

/** Characters of keys and JSON. An answer with no problem takes 24. */
const BOUNDS = {
  maxSize: 2 * 1024 * 1024,
  maxEntrySize: 64 * 1024,
  sizeCalculation: (json: string, key: string) => key.length + json.length,
};

type Answers = LRUCache<string, string>;

/** What one build of a plugin has answered, by `answerKey`: one cache entry, read once and written once. */
export class RememberedAnswers {
  /** Whether no earlier run with this cache has used the build. */
  readonly isFirstUse: boolean;
  readonly #cache: Cache;
  readonly #cacheKey: string;
  readonly #stored: Answers;
  readonly #used: Answers = new LRUCache(BOUNDS);
  #hasNewAnswers = false;

  constructor(cache: Cache, buildId: string) {
    this.#cache = cache;
    this.#cacheKey = `${FORMAT_VERSION} ${buildId}`;
    const stored = cache.read('answers', this.#cacheKey);
    this.isFirstUse = stored === undefined;
    this.#stored = parse(stored);
  }

  get(key: string): unknown {
    const json = this.#used.get(key) ?? this.#stored.get(key);
    this.#used.set(key, json);
    return json && JSON.parse(json);
  }

  add(key: string, answer: unknown): void {
    this.#used.set(key, JSON.stringify(answer));
    this.#hasNewAnswers = true;
  }

  /** Merges with what other runs have saved since. */
  save(): void {
    if (!this.#hasNewAnswers && !this.isFirstUse) return;
    const merged = parse(this.#cache.read('answers', this.#cacheKey));
    this.#used.rforEach((json, key) => merged.set(key, json));
    const lines = Array.from(merged.rkeys(), (key) => `${key} ${merged.peek(key) ?? ''}\n`);
    this.#cache.write('answers', this.#cacheKey, lines.join(''));
  }
}

/** A line for each answer, the least recently used first. Its JSON is parsed only if it is asked for. */
function parse(entry: Buffer | undefined): Answers {
  const answers: Answers = new LRUCache(BOUNDS);
  for (const line of entry?.toString().split('\n') ?? []) {
    const space = line.indexOf(' ');
    if (space > 0) answers.set(line.slice(0, space), line.slice(space + 1));
  }
  return answers;
}
