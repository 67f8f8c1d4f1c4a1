import { reportOf, type Examination, type RootReport } from '../../findings/index.js';
import { ReadLog, type Cache, type Host, type LogEntry } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import { isDeployedAsBefore, type ComparedRoot, type FormerRoot } from '../comparison.js';
import type { Examiner } from '../examiner.js';
import { asRemembered, isLasting, isShareable } from './policy.js';
import { ResultStore } from './store.js';

/** Gives each root's report, from an earlier run where nothing that it rests on has changed. The files must stand still. */
export class Reporter {
  readonly #examiner: Examiner;
  readonly #settings: Settings;
  readonly #cache: Cache;
  readonly #store: ResultStore;

  constructor(examiner: Examiner, settings: Settings, cache: Cache) {
    this.#examiner = examiner;
    this.#settings = settings;
    this.#cache = cache;
    this.#store = new ResultStore(settings, cache, examiner.dependencies);
  }

  async recall({ former, ...root }: ComparedRoot): Promise<RootReport | undefined> {
    const { host, baseHost } = this.#settings;
    const alone = await this.#store.recall<RootReport>(root, host);
    if (former === undefined || baseHost === undefined) return alone?.result;
    if (alone && (await this.#isUnchanged(root, former, baseHost, alone.reads.flat()))) {
      return { ...alone.result, changes: [] };
    }
    return (await this.#store.recall<RootReport>([root, former], host, baseHost))?.result;
  }

  /** `position` says how far the run is. */
  async check({ former, ...root }: ComparedRoot, position: string): Promise<RootReport> {
    const { host, baseHost, onProgress } = this.#settings;
    onProgress?.(`Validating ${root.name} (${position})`);
    const [log, baseLog] = [new ReadLog(), new ReadLog()];
    const { examination, evaluator } = await this.#examiner.examine(root, host.notingIn(log));
    const report = this.#report(root, examination, [log]);
    if (former === undefined || baseHost === undefined || evaluator === undefined) return report;
    if (await this.#isUnchanged(root, former, baseHost, log.entries)) return { ...report, changes: [] };
    const compared = await this.#examiner.compare(examination, evaluator, former, baseHost.notingIn(baseLog));
    return this.#report([root, former], compared, [log, baseLog]);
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
    const report = reportOf(examination, this.#settings.ignore);
    if (isLasting(examination)) {
      this.#store.remember(task, asRemembered(report), logs, isShareable(examination, this.#cache));
    }
    return report;
  }
}
