import type { CacheArea, Cache } from '../host/index.js';
import { Memo } from './memo.js';

/** How long a version list, or the commit behind a branch or tag, is believed. docs/dependencies.md states it. */
const MOVING_LIFETIME_MS = 15 * 60_000;

export interface Lookup<Answer> {
  readonly area: CacheArea;
  readonly key: string;
  /** False for what never changes, such as the checksum of a release. */
  readonly moves: boolean;
  /** Undefined means "there is none", which is never stored. */
  ask(): Promise<Answer | undefined>;
}

interface Stored<Answer> {
  readonly at: number;
  readonly answer: Answer;
}

/** Answers from the network, as JSON. Each is asked for once in a run at most, and remembered between runs. */
export class Lookups {
  readonly #cache: Cache;
  readonly #offline: boolean;
  readonly #fresh: boolean;
  readonly #asked = new Memo<Promise<unknown>>();
  readonly #stored = new Memo<Stored<unknown> | undefined>();

  constructor(cache: Cache, { offline, fresh }: { offline: boolean; fresh: boolean }) {
    this.#cache = cache;
    this.#offline = offline;
    this.#fresh = fresh;
  }

  /** A remembered answer that does not satisfy `suffices` is asked for again. Offline, one of any age will do. */
  async get<Answer>(lookup: Lookup<Answer>, suffices?: (answer: Answer) => boolean): Promise<Answer | undefined> {
    const stored = this.#read(lookup);
    if (stored && this.#offline) return stored.answer;
    const isCurrent = stored && !this.#fresh && (!lookup.moves || Date.now() - stored.at < MOVING_LIFETIME_MS);
    return isCurrent && (suffices?.(stored.answer) ?? true) ? stored.answer : this.ask(lookup);
  }

  /** Passes over what earlier runs remembered. */
  ask<Answer>(lookup: Lookup<Answer>): Promise<Answer | undefined> {
    return this.#asked.get(lookup.key, async () => {
      const answer = await lookup.ask();
      if (answer !== undefined) this.#cache.write(lookup.area, lookup.key, JSON.stringify({ at: Date.now(), answer }));
      return answer;
    }) as Promise<Answer | undefined>;
  }

  #read<Answer>({ area, key }: Lookup<Answer>): Stored<Answer> | undefined {
    return this.#stored.get(key, () => {
      const bytes = this.#cache.read(area, key);
      return bytes && (JSON.parse(bytes.toString()) as Stored<unknown>);
    }) as Stored<Answer> | undefined;
  }
}
