import type { CacheArea } from '../host/index.js';
import { InstallError } from './errors.js';
import { OnceForAllRoots } from './memo.js';
import type { InstallerOptions } from './options.js';
import type { RunRecord } from './run-record.js';

/** How long a remembered answer that may change is used. docs/reference/cli.md states it. */
const VERSION_LIST_LIFETIME_MS = 15 * 60_000;

export interface Lookup<Answer> {
  readonly area: CacheArea;
  readonly key: string;
  /** False for what never changes, such as the checksum of a release. */
  readonly mayChange: boolean;
  /** Undefined means "there is none", which is never stored. */
  ask(): Promise<Answer | undefined>;
}

interface Stored<Answer> {
  readonly at: number;
  readonly answer: Answer;
}

/** Says that an earlier run's answer stands in for one that could not be had. */
export interface Outdated {
  readonly at: number;
  readonly failure: InstallError;
}

/** Answers from the network, as JSON. Each is asked for once in a run at most, and remembered between runs. */
export class Lookups {
  readonly #options: InstallerOptions;
  readonly #thisRun: RunRecord;
  readonly #asked = new OnceForAllRoots<Promise<unknown>>();
  readonly #stored = new OnceForAllRoots<Stored<unknown> | undefined>();

  constructor(options: InstallerOptions, thisRun: RunRecord) {
    this.#thisRun = thisRun;
    this.#options = options;
  }

  /** A remembered answer that does not satisfy `suffices` is asked for again. Offline, one of any age will do. */
  async get<Answer>(lookup: Lookup<Answer>, suffices?: (answer: Answer) => boolean): Promise<Answer | undefined> {
    const stored = this.#read(lookup);
    if (stored && this.#options.offline) return stored.answer;
    const isCurrent =
      stored &&
      !this.#options.resolution?.fresh &&
      (!lookup.mayChange || Date.now() - stored.at < VERSION_LIST_LIFETIME_MS);
    return isCurrent && (suffices?.(stored.answer) ?? true) ? stored.answer : this.ask(lookup);
  }

  /** For what a push can change, such as a branch: every run asks, and falls back on the last answer only if it must. */
  async latest<Answer>(lookup: Lookup<Answer>): Promise<{ answer: Answer | undefined; outdated?: Outdated }> {
    const { resolution } = this.#options;
    const stored = this.#read(lookup);
    try {
      return { answer: await (resolution?.prefersRecentCopies ? this.get(lookup) : this.ask(lookup)) };
    } catch (failure) {
      if (!(failure instanceof InstallError) || !stored || resolution?.fresh) throw failure;
      return { answer: stored.answer, outdated: { at: stored.at, failure } };
    }
  }

  /** Passes over what earlier runs remembered. */
  ask<Answer>(lookup: Lookup<Answer>): Promise<Answer | undefined> {
    const askAndStore = async (): Promise<Answer | undefined> => {
      const answer = await lookup.ask();
      const stored: Stored<unknown> = { at: Date.now(), answer };
      if (answer !== undefined) this.#options.cache.write(lookup.area, lookup.key, JSON.stringify(stored));
      return answer;
    };
    return this.#asked.get(lookup.key, () => this.#thisRun.once(lookup.key, askAndStore)) as Promise<
      Answer | undefined
    >;
  }

  #read<Answer>({ area, key }: Lookup<Answer>): Stored<Answer> | undefined {
    return this.#stored.get(key, () => {
      const bytes = this.#options.cache.read(area, key);
      return bytes && (JSON.parse(bytes.toString()) as Stored<unknown>);
    }) as Stored<Answer> | undefined;
  }
}
