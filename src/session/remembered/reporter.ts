import type { Root } from '../../deployments/index.js';
import { reportOf, type Examination } from '../../findings/index.js';
import { ReadLog, type Cache, type Host, type LogEntry } from '../../host/index.js';
import { mapRoots } from '../concurrently.js';
import type { Dependencies } from '../dependencies.js';
import type { Examiner } from '../examiner.js';
import { isDeployedAsBefore, type ComparedRoot, type FormerRoot } from '../former-root.js';
import type { SessionRun } from '../session-run.js';
import { usesOf, type RootResult } from '../uses.js';
import { asRemembered, isLasting, isShareable } from './policy.js';
import { ResultStore, type Remembered } from './store.js';

/** Gives each root's report, from an earlier run where nothing that it rests on has changed. The files must stand still. */
export class Reporter {
  readonly #examiner: () => Promise<Examiner>;
  readonly #run: SessionRun;
  readonly #store: ResultStore;

  constructor(run: SessionRun, cache: Cache, dependencies: Dependencies, examiner: () => Promise<Examiner>) {
    this.#examiner = examiner;
    this.#run = run;
    this.#store = new ResultStore(run, cache, dependencies);
  }

  /** For each root, the report of an earlier run if it still holds. */
  recall(roots: readonly ComparedRoot[]): Promise<(RootResult | undefined)[]> {
    const tasks = roots.map(({ former, ...root }) => ({ root, former, entries: this.#store.find<RootResult>(root) }));
    this.#run.host.prepareToRepeat(tasks.flatMap(({ entries }) => entries.flatMap(({ reads }) => reads.flat())));
    return mapRoots(tasks, ({ root, former, entries }) => this.#recallOne(root, former, entries));
  }

  /** `position` says how far the run is. */
  async check({ former, ...root }: ComparedRoot, position: string): Promise<RootResult> {
    const { host, baseHost, settings } = this.#run;
    settings.onProgress?.(`Validating ${root.name} (${position})`);
    const [log, baseLog] = [new ReadLog(), new ReadLog()];
    const examiner = await this.#examiner();
    const { examination, evaluator } = await examiner.examine(root, host.notingIn(log));
    const result = this.#result(root, examination, [log]);
    if (former === undefined || baseHost === undefined || evaluator === undefined) return result;
    if (await this.#isUnchanged(root, former, baseHost, log)) return withoutChanges(result);
    const compared = await examiner.compare(examination, evaluator, former, baseHost.notingIn(baseLog));
    return this.#result([root, former], compared, [log, baseLog]);
  }

  async #recallOne(
    root: Root,
    former: FormerRoot | undefined,
    entries: readonly Remembered<RootResult>[],
  ): Promise<RootResult | undefined> {
    const { host, baseHost } = this.#run;
    const alone = await this.#store.current(entries, host);
    if (former === undefined || baseHost === undefined) return alone?.result;
    if (alone && (await this.#isUnchanged(root, former, baseHost, alone.reads.flat()))) {
      return withoutChanges(alone.result);
    }
    return (await this.#store.current(this.#store.find<RootResult>([root, former]), host, baseHost))?.result;
  }

  /** Where the base reads the same it plans the same, so it need not be walked. */
  async #isUnchanged(
    root: ComparedRoot,
    former: FormerRoot,
    baseHost: Host,
    reads: readonly LogEntry[] | ReadLog,
  ): Promise<boolean> {
    return isDeployedAsBefore(root, former) && this.#store.readsTheSame(baseHost, reads);
  }

  #result(task: unknown, examination: Examination, logs: readonly ReadLog[]): RootResult {
    const report = { ...reportOf(examination, this.#run.settings.ignore), excusedPaths: logs[0]?.ignoredPaths };
    const uses = usesOf(examination);
    if (isLasting(examination)) {
      this.#store.remember(task, { report: asRemembered(report), uses }, logs, isShareable(examination, logs));
    }
    return { report, uses };
  }
}

function withoutChanges({ report, uses }: RootResult): RootResult {
  return { report: { ...report, changes: [] }, uses };
}
