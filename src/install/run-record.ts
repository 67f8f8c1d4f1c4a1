import { randomUUID } from 'node:crypto';
import type { Cache, CacheArea, CachedFolder } from '../host/index.js';
import { InstallError } from './errors.js';
import type { InstallerOptions } from './options.js';

interface RecordedAnswer {
  readonly runId: string;
  readonly result?: unknown;
  readonly failure?: string;
}

/** What the network has told this run. It is kept in the cache, so that the run's other threads and sessions know it. */
export class RunRecord {
  readonly #cache: Cache;
  readonly #runId: string;

  constructor({ cache, runId = randomUUID() }: InstallerOptions) {
    this.#cache = cache;
    this.#runId = runId;
  }

  /** Does `work` once in the run. All others who ask get its result, which is JSON, or its failure. */
  once<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    return this.#cache.exclusively(`this run: ${key}`, async () => {
      const outcome = this.#read(key);
      if (outcome && outcome.failure === undefined) return outcome.result as Result;
      const result = await this.#unlessFailed(key, work);
      this.#write(key, { result });
      return result;
    });
  }

  /** A folder of the cache, whose download is not tried again once it has failed in this run. */
  folder(area: CacheArea, key: string, fill: Parameters<Cache['folder']>[2]): Promise<CachedFolder> {
    return this.#cache.folder(area, key, (...folders) => this.#unlessFailed(key, () => fill(...folders)));
  }

  async #unlessFailed<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const earlier = this.#read(key)?.failure;
    if (earlier !== undefined) throw new InstallError(earlier);
    try {
      return await work();
    } catch (failure) {
      // A subclass would be lost, since only the message is stored.
      const isPlain = failure instanceof InstallError && failure.constructor === InstallError;
      if (isPlain) this.#write(key, { failure: failure.message });
      throw failure;
    }
  }

  #read(key: string): RecordedAnswer | undefined {
    const bytes = this.#cache.read('private', `outcome of ${key}`);
    const outcome = bytes && (JSON.parse(bytes.toString()) as RecordedAnswer);
    return outcome?.runId === this.#runId ? outcome : undefined;
  }

  #write(key: string, outcome: Omit<RecordedAnswer, 'runId'>): void {
    this.#cache.write('private', `outcome of ${key}`, JSON.stringify({ runId: this.#runId, ...outcome }));
  }
}
