import type { Cache } from '../host/index.js';
import type { FunctionReply } from './plugin/index.js';
import type { ProviderProblem } from './provider.js';

export type Answer = readonly ProviderProblem[] | FunctionReply;

/** Part of the cache key. Raise it when questions' keys, answers or the plugins' environment change. */
const FORMAT_VERSION = 2;

/** Characters of JSON. An answer with no problem takes 30. */
const LARGEST_FILE = 2 * 1024 * 1024;
const LARGEST_ANSWER = 64 * 1024;

/** What one build of a plugin has answered, by `questionKey`: one cache entry, read once and written once. */
export class RememberedAnswers {
  /** Whether no earlier run with this cache has used the build. */
  readonly isFirstUse: boolean;
  readonly #cache: Cache;
  readonly #cacheKey: string;
  readonly #stored: ReadonlyMap<string, Answer>;
  readonly #used = new Map<string, Answer>();
  #hasNewAnswers = false;

  constructor(cache: Cache, buildId: string) {
    this.#cache = cache;
    this.#cacheKey = `${FORMAT_VERSION} ${buildId}`;
    const stored = this.#load();
    this.isFirstUse = stored === undefined;
    this.#stored = new Map(stored);
  }

  get(key: string): Answer | undefined {
    const answer = this.#stored.get(key);
    if (answer !== undefined) this.#used.set(key, answer);
    return answer;
  }

  add(key: string, answer: Answer): void {
    this.#used.set(key, answer);
    this.#hasNewAnswers = true;
  }

  /** Merges with what other runs have saved since. This run's answers go first, so the stale ones are dropped. */
  save(): void {
    if (!this.#hasNewAnswers && !this.isFirstUse) return;
    const kept: string[] = [];
    let size = 0;
    for (const entry of new Map([...this.#used, ...(this.#load() ?? [])])) {
      const text = JSON.stringify(entry);
      if (text.length > LARGEST_ANSWER) continue;
      size += text.length;
      if (size > LARGEST_FILE) break;
      kept.push(text);
    }
    this.#cache.write('answers', this.#cacheKey, `[${kept.join()}]`);
  }

  #load(): [string, Answer][] | undefined {
    const bytes = this.#cache.read('answers', this.#cacheKey);
    return bytes && (JSON.parse(bytes.toString()) as [string, Answer][]);
  }
}
