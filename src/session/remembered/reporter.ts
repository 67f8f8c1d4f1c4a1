import type { Root } from '../../deployments/index.js';
import { reportOf, type Examination, type RootReport } from '../../findings/index.js';
import { ReadLog, type Cache, type Host, type LogEntry } from '../../host/index.js';
import { mapRoots } from '../concurrently.js';
import type { Dependencies } from '../dependencies.js';
import type { Examiner } from '../examiner.js';
import { isDeployedAsBefore, type ComparedRoot, type FormerRoot } from '../former-root.js';
import type { SessionRun } from '../session-run.js';
import { asRemembered, isLasting, isShareable } from './policy.js';
import { ResultStore, type Remembered } from './store.js';

/** Gives each root's report, from an earlier run where nothing that it rests on has changed. The files must stand still. */
export class Reporter {
  readonly #examiner: () => Promise<Examiner>;
  readonly #run: SessionRun;
  readonly #cache: Cache;
  readonly #store: ResultStore;

  constructor(run: SessionRun, cache: Cache, dependencies: Dependencies, examiner: () => Promise<Examiner>) {
    this.#examiner = examiner;
    this.#run = run;
    this.#cache = cache;
    this.#store = new ResultStore(run, cache, dependencies);
  }

  /** For each root, the report of an earlier run if it still holds. */
  recall(roots: readonly ComparedRoot[]): Promise<(RootReport | undefined)[]> {
    const tasks = roots.map(({ former, ...root }) => ({ root, former, entries: this.#store.find<RootReport>(root) }));
    this.#run.host.prepareToRepeat(tasks.flatMap(({ entries }) => entries.flatMap(({ reads }) => reads.flat())));
    return mapRoots(tasks, ({ root, former, entries }) => this.#recallOne(root, former, entries));
  }

  /** `position` says how far the run is. */
  async check({ former, ...root }: ComparedRoot, position: string): Promise<RootReport> {
    const { host, baseHost, settings } = this.#run;
    settings.onProgress?.(`Validating ${root.name} (${position})`);
    const [log, baseLog] = [new ReadLog(), new ReadLog()];
    const examiner = await this.#examiner();
    const { examination, evaluator } = await examiner.examine(root, host.notingIn(log));
    const report = this.#report(root, examination, [log]);
    if (former === undefined || baseHost === undefined || evaluator === undefined) return report;
    if (await this.#isUnchanged(root, former, baseHost, log.entries)) return { ...report, changes: [] };
    const compared = await examiner.compare(examination, evaluator, former, baseHost.notingIn(baseLog));
    return this.#report([root, former], compared, [log, baseLog]);
  }

  async #recallOne(
    root: Root,
    former: FormerRoot | undefined,
    entries: readonly Remembered<RootReport>[],
  ): Promise<RootReport | undefined> {
    const { host, baseHost } = this.#run;
    const alone = await this.#store.current(entries, host);
    if (former === undefined || baseHost === undefined) return alone?.result;
    if (alone && (await this.#isUnchanged(root, former, baseHost, alone.reads.flat()))) {
      return { ...alone.result, changes: [] };
    }
    return (await this.#store.current(this.#store.find<RootReport>([root, former]), host, baseHost))?.result;
  }

  /** Where the base reads the same it plans the same, so it need not be walked. */
  async #isUnchanged(
    root: ComparedRoot,
    former: FormerRoot,
    baseHost: Host,
    reads: readonly LogEntry[],
  ): Promise<boolean> {
    return isDeployedAsBefore(root, former) && this.#store.readsTheSame(baseHost, reads);
  }

  #report(task: unknown, examination: Examination, logs: readonly ReadLog[]): RootReport {
    const report = { ...reportOf(examination, this.#run.settings.ignore), excusedPaths: logs[0]?.ignoredPaths };
    if (isLasting(examination)) {
      this.#store.remember(task, asRemembered(report), logs, isShareable(examination, this.#cache));
    }
    return report;
  }
}
