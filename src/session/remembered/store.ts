import { ReadLog, type Cache, type Host, type LogEntry } from '../../host/index.js';
import type { Run } from '../../options/index.js';
import type { DependencySupplier } from '../dependencies.js';
import { keyOfRun } from './key.js';
import { LogStore, RESULT_AREAS } from './logs.js';

// A root's report depends on nothing but what was read to make it. So while a root is checked, each read of a file, a
// listing, a module or a provider is logged with a digest of what it gave, and the report is stored with that log. A later
// run repeats the reads, which is far cheaper than the check, and takes the report if each gives the same.

export interface Remembered<Result> {
  /** For each view of the files, all that the work read there. */
  readonly reads: readonly (readonly LogEntry[])[];
  readonly result: Result;
}

/** Results of earlier runs, each good for as long as all that was read for it reads the same. */
export class ResultStore {
  readonly #cache: Cache;
  readonly #logs: LogStore;
  readonly #prefix: string;
  readonly #isInUse: boolean;
  /** A finding quotes its policy, which may come from a private repository. */
  readonly #hasPrivatePolicies: boolean;

  constructor(run: Run, cache: Cache, dependencies: DependencySupplier) {
    const { settings } = run;
    this.#cache = cache;
    this.#logs = new LogStore(cache, dependencies);
    this.#prefix = keyOfRun(run, dependencies.resolution);
    // Offline, a result depends on what else the cache holds, and in a privileged run on what git tracks.
    this.#isInUse = !settings.offline && !settings.privileged;
    this.#hasPrivatePolicies = settings.policySets?.some(({ isShareable }) => !isShareable) ?? false;
  }

  /** What earlier runs made of a task, which is plain data that says what the work is. It may be out of date. */
  find<Result>(task: unknown): Remembered<Result>[] {
    const stored = this.#isInUse ? RESULT_AREAS.flatMap((area) => this.#cache.read(area, this.#keyOf(task)) ?? []) : [];
    return stored.map((bytes) => JSON.parse(bytes.toString()) as Remembered<Result>);
  }

  /** The first that still holds. `views` are those that the work read from. */
  async current<Result>(
    entries: readonly Remembered<Result>[],
    ...views: readonly Host[]
  ): Promise<Remembered<Result> | undefined> {
    for (const entry of entries) {
      const verdicts = await Promise.all(views.map((view, at) => this.readsTheSame(view, entry.reads[at] ?? [])));
      if (verdicts.every(Boolean)) return entry;
    }
    return undefined;
  }

  /** What is not shareable stays on this machine. */
  remember(task: unknown, result: unknown, logs: readonly ReadLog[], isShareable: boolean): void {
    if (!this.#isInUse || !logs.every(({ isRepeatable }) => isRepeatable)) return;
    const entry: Remembered<unknown> = { reads: logs.map(({ entries }) => entries), result };
    const area = isShareable && !this.#hasPrivatePolicies ? 'results' : 'private';
    for (const log of logs) this.#logs.keepPartsOf(log, area);
    this.#cache.write(area, this.#keyOf(task), JSON.stringify(entry));
  }

  /** `reads` are those of a remembered result, or a log of this run. */
  readsTheSame(view: Host, reads: readonly LogEntry[] | ReadLog): Promise<boolean> {
    if (!(reads instanceof ReadLog)) return this.#logs.holdsIn(view, reads);
    this.#logs.keepPartsOf(reads);
    return this.#logs.holdsIn(view, reads.entries);
  }

  #keyOf(task: unknown): string {
    return this.#prefix + JSON.stringify(task);
  }
}
