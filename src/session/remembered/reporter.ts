import type { Root } from '../../deployments/index.js';
import { codeIs } from '../../diagnostics/index.js';
import { reportOf, type Examination } from '../../findings/index.js';
import { ReadLog, type Cache, type Host, type LogEntry } from '../../host/index.js';
import { mapRoots } from '../concurrently.js';
import type { DependencySupplier } from '../dependencies.js';
import type { Examiner } from '../examiner.js';
import { isDeployedAsBefore, type ComparedRoot, type FormerRoot } from '../former-root.js';
import type { SessionRun } from '../session-run.js';
import { usesOf, type PlanText, type RootResult } from '../uses.js';
import { asRemembered, isLasting, isShareable } from './policy.js';
import { ResultStore, type Remembered } from './store.js';

/** The functions and data sources that read files all have this in their names. */
const NAMES_FILES = /file\w*\s*\(|_file\b/;

/** Gives each root's report, from an earlier run where nothing that it rests on has changed. The files must stand still. */
export class RememberedReports {
  readonly #examiner: () => Promise<Examiner>;
  readonly #run: SessionRun;
  readonly #store: ResultStore;

  constructor(run: SessionRun, cache: Cache, dependencies: DependencySupplier, examiner: () => Promise<Examiner>) {
    this.#examiner = examiner;
    this.#run = run;
    this.#store = new ResultStore(run, cache, dependencies);
  }

  /** For each root, the report of an earlier run if it still holds. */
  recall(roots: readonly ComparedRoot[]): Promise<(RootResult | undefined)[]> {
    const tasks = roots.map(({ former, wantsPlans, ...root }) => {
      return { root, former, wantsPlans, entries: this.#store.find<RootResult>(root) };
    });
    this.#run.host.prepareToRepeat(tasks.flatMap(({ entries }) => entries.flatMap(({ reads }) => reads.flat())));
    return mapRoots(tasks, async ({ root, former, wantsPlans, entries }) => {
      const result = await this.#recallOne(root, former, entries);
      return result && wantsPlans ? this.#recallPlans(result, root, former) : result;
    });
  }

  /** `position` says how far the run is. */
  async check({ former, wantsPlans, ...root }: ComparedRoot, position: string): Promise<RootResult> {
    const { host, baseHost, settings } = this.#run;
    settings.onProgress?.(`Validating ${root.name} (${position})`);
    const [log, baseLog] = [new ReadLog(), new ReadLog()];
    const examiner = await this.#examiner();
    const { examination, evaluator } = await examiner.examine(root, host.notingIn(log));
    const plans = wantsPlans ? new (await import('../json-plans.js')).RootPlans(examination, evaluator) : undefined;
    const alone = this.#result(root, examination, [log]);
    const hasBase = former !== undefined && baseHost !== undefined && evaluator !== undefined;
    const isUnchanged = hasBase && (await this.#isUnchanged(alone, root, former, baseHost, log));
    const compared =
      hasBase && !isUnchanged
        ? await examiner.compare(examination, evaluator, former, baseHost.notingIn(baseLog), plans)
        : examination;
    const whole = (await plans?.finish(compared, isUnchanged)) ?? compared;
    const logs = [log, isUnchanged ? log : baseLog];
    const ofComparison = compared === examination ? alone : this.#result([root, former], compared, logs);
    // What went wrong with a plan is no part of the result that a run without plans may recall.
    const found = whole === compared ? ofComparison : this.#result(undefined, whole, logs);
    const result = isUnchanged ? withoutChanges(found) : found;
    if (!plans) return result;
    const texts = plans.texts();
    // A plan holds every value of the deployment, so however well it is concealed, it never enters a shared cache.
    if (plans.isLasting && isLasting(whole)) this.#store.remember(plansTask(root, former), texts, logs, false);
    return { ...result, plans: texts };
  }

  async #recallPlans(result: RootResult, root: Root, former: FormerRoot | undefined): Promise<RootResult | undefined> {
    const { host, baseHost = host } = this.#run;
    const found = await this.#store.current(this.#store.find<PlanText[]>(plansTask(root, former)), host, baseHost);
    return found && { ...result, plans: found.result };
  }

  async #recallOne(
    root: Root,
    former: FormerRoot | undefined,
    entries: readonly Remembered<RootResult>[],
  ): Promise<RootResult | undefined> {
    const { host, baseHost } = this.#run;
    const alone = await this.#store.current(entries, host);
    if (former === undefined || baseHost === undefined) return alone?.result;
    if (alone && (await this.#isUnchanged(alone.result, root, former, baseHost, alone.reads.flat()))) {
      return withoutChanges(alone.result);
    }
    return (await this.#store.current(this.#store.find<RootResult>([root, former]), host, baseHost))?.result;
  }

  /** Where the base reads the same it plans the same, so it need not be walked. */
  async #isUnchanged(
    { needsBase, namesFiles }: RootResult,
    root: ComparedRoot,
    former: FormerRoot,
    baseHost: Host,
    reads: readonly LogEntry[] | ReadLog,
  ): Promise<boolean> {
    // A check does not read the files that only an unknown, or other values than the guessed ones, may name.
    if (needsBase || (namesFiles && former.changesData)) return false;
    return isDeployedAsBefore(root, former) && this.#store.readsTheSame(baseHost, reads);
  }

  /** It is remembered if there is a `task`. */
  #result(task: unknown, examination: Examination, logs: readonly ReadLog[]): RootResult {
    const report = { ...reportOf(examination, this.#run.settings.ignore), excusedPaths: logs[0]?.ignoredPaths };
    const uses = usesOf(examination);
    const needsBase = examination.diagnostics.some((each) => each.isOnlyIfNew ?? codeIs(each.code, 'settledByBase'));
    const namesFiles = examination.modules.some(({ module }) =>
      module.files.some(({ file }) => NAMES_FILES.test(file.text)),
    );
    if (task !== undefined && isLasting(examination)) {
      this.#store.remember(
        task,
        { report: asRemembered(report), uses, needsBase, namesFiles },
        logs,
        isShareable(examination, logs),
      );
    }
    return { report, uses, needsBase, namesFiles };
  }
}

function withoutChanges({ report, uses }: RootResult): RootResult {
  return { report: { ...report, changes: [] }, uses };
}

function plansTask(root: Root, former: FormerRoot | undefined): unknown {
  return ['plans', root, former];
}
