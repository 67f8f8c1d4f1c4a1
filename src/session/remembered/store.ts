import { BUILD_ID, homeDirectory, ReadLog, type Cache, type Host, type LogEntry } from '../../host/index.js';
import type { Run, Settings } from '../../options/index.js';
import type { Dependencies } from '../dependencies.js';

export interface Remembered<Result> {
  /** For each view of the files, all that the work read there. */
  readonly reads: readonly (readonly LogEntry[])[];
  readonly result: Result;
}

const AREAS = ['results', 'private'] as const;
/** They choose the roots or judge the run, and make no difference to the result for one root. */
const SETTINGS_OF_THE_RUN = new Set<string>([
  'baseBranch',
  'baseline',
  'baseUses',
  'changedFiles',
  'changedSince',
  'compare',
  'exclude',
  'failOn',
  'fix',
  'githubToken',
  'jobs',
  'onProgress',
  'paths',
  'pluginLedger',
  'recursive',
  'runId',
  'sandboxWithSudo',
  'shard',
  'untrackedInBase',
] satisfies (keyof Settings)[]);

/** Results of earlier runs, each good for as long as all that was read for it reads the same. */
export class ResultStore {
  readonly #cache: Cache;
  readonly #dependencies: Dependencies;
  readonly #prefix: string;
  readonly #isInUse: boolean;
  /** A finding quotes its policy, which may come from a private repository. */
  readonly #hasPrivatePolicies: boolean;
  /** For each view of the files, what has been read there again, since many roots read the same. */
  readonly #rereads = new Map<Host, ReadLog>();

  constructor({ settings, host }: Run, cache: Cache, dependencies: Dependencies) {
    this.#cache = cache;
    this.#dependencies = dependencies;
    this.#prefix = JSON.stringify([BUILD_ID, describe(settings), host.differences !== undefined]);
    // Offline, a result depends on what else the cache holds, and in a privileged run on what git tracks.
    this.#isInUse = !settings.offline && !settings.privileged;
    this.#hasPrivatePolicies = settings.policySets?.some(({ isShareable }) => !isShareable) ?? false;
  }

  /** What earlier runs made of a task, which is plain data that says what the work is. It may be out of date. */
  find<Result>(task: unknown): Remembered<Result>[] {
    const stored = this.#isInUse ? AREAS.flatMap((area) => this.#cache.read(area, this.#keyOf(task)) ?? []) : [];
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
    this.#cache.write(area, this.#keyOf(task), JSON.stringify(entry));
  }

  /** Reads are repeated in order and only up to the first that differs, so none is made that the work would not make. */
  async readsTheSame(view: Host, reads: readonly LogEntry[]): Promise<boolean> {
    const log = this.#rereads.get(view) ?? new ReadLog();
    this.#rereads.set(view, log);
    const host = view.notingIn(log);
    for (const [kind, subject, outcome] of reads) {
      if (log.outcomeOf(kind, subject) === undefined) {
        if (kind === 'module' || kind === 'providers') await this.#dependencies.repeat(host, kind, subject);
        else host.repeat(kind, subject);
      }
      if (log.outcomeOf(kind, subject) !== outcome) return false;
    }
    return true;
  }

  #keyOf(task: unknown): string {
    return this.#prefix + JSON.stringify(task);
  }
}

/** Of private values only the names count: a result that used one is never remembered. */
function describe(settings: Settings): unknown {
  const { environment, variables, policySets } = settings;
  const shown = {
    ...settings,
    environment: [
      homeDirectory(environment),
      ...Object.keys(environment)
        .filter((name) => name.startsWith('TF_VAR_'))
        .sort(),
    ],
    variables: variables.map((flag) => flag.split('=')[0]),
    policySets: policySets?.map(({ repositoryDirectory, digest, edited }) => [repositoryDirectory, digest, edited]),
  };
  return Object.entries(shown)
    .filter(([name, value]) => !SETTINGS_OF_THE_RUN.has(name) && value !== undefined)
    .sort();
}
