import { homeDirectory, ReadLog, type Cache, type Host, type LogEntry } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import { BUILD_ID } from '../bundle.js';
import type { Dependencies } from '../dependencies.js';

interface Entry<Result> {
  /** For each view of the files, all that the work read there. */
  readonly reads: readonly (readonly LogEntry[])[];
  readonly result: Result;
}

/** They choose the roots or judge the run, and make no difference to the result for one root. */
const SETTINGS_OF_THE_RUN = new Set<string>([
  'baseHost',
  'baseline',
  'changedFiles',
  'changedSince',
  'compare',
  'exclude',
  'failOn',
  'fix',
  'githubToken',
  'host',
  'jobs',
  'paths',
  'recursive',
  'shard',
] satisfies (keyof Settings)[]);

/** Results of earlier runs, each good for as long as all that was read for it reads the same. */
export class ResultStore {
  readonly #cache: Cache;
  readonly #dependencies: Dependencies;
  readonly #prefix: string;
  /** The views of the files. Their logs hold what has been looked at again, since many roots read the same. */
  readonly #views: readonly Host[];

  constructor(settings: Settings, cache: Cache, dependencies: Dependencies, views: readonly Host[]) {
    this.#cache = cache;
    this.#dependencies = dependencies;
    this.#prefix = JSON.stringify([BUILD_ID, describe(settings), views.map((view) => view.differences !== undefined)]);
    this.#views = views.map((view) => view.notingIn(new ReadLog()));
  }

  /** `task` is plain data that says what the work is. */
  async recall<Result>(task: unknown): Promise<Result | undefined> {
    for (const area of ['results', 'private'] as const) {
      const stored = this.#cache.read(area, this.#keyOf(task));
      const entry = stored && (JSON.parse(stored.toString()) as Entry<Result>);
      if (entry && (await this.#holds(entry))) return entry.result;
    }
    return undefined;
  }

  /** `logs` go with the views. What is not shareable stays on this machine. */
  remember(task: unknown, result: unknown, logs: readonly ReadLog[], isShareable: boolean): void {
    if (!logs.every(({ isRepeatable }) => isRepeatable)) return;
    const entry: Entry<unknown> = { reads: logs.map(({ entries }) => entries), result };
    this.#cache.write(isShareable ? 'results' : 'private', this.#keyOf(task), JSON.stringify(entry));
  }

  #keyOf(task: unknown): string {
    return this.#prefix + JSON.stringify(task);
  }

  /** Reads are repeated in order and only up to the first that differs, so none is made that the work would not make. */
  async #holds({ reads }: Entry<unknown>): Promise<boolean> {
    for (const [at, view] of this.#views.entries()) {
      for (const [kind, subject, outcome] of reads[at] ?? []) {
        if (view.log?.outcomeOf(kind, subject) === undefined) {
          if (kind === 'module' || kind === 'providers') await this.#dependencies.repeat(view, kind, subject);
          else view.repeat(kind, subject);
        }
        if (view.log?.outcomeOf(kind, subject) !== outcome) return false;
      }
    }
    return true;
  }
}

/** Of private values only the names count: a result that used one is never remembered. */
function describe(settings: Settings): unknown {
  const { environment, variables } = settings;
  const shown = {
    ...settings,
    environment: [
      homeDirectory(environment),
      ...Object.keys(environment)
        .filter((name) => name.startsWith('TF_VAR_'))
        .sort(),
    ],
    variables: variables.map((flag) => flag.split('=')[0]),
  };
  return Object.entries(shown)
    .filter(([name, value]) => !SETTINGS_OF_THE_RUN.has(name) && value !== undefined)
    .sort();
}
