import type { Root } from '../deployments/index.js';
import type { Examination, RootReport } from '../findings/index.js';
import { Cache, type Host } from '../host/index.js';
import type { Installer, Resolution } from '../install/index.js';
import { newTurns, takeTurns } from './concurrently.js';
import { DependencySupplier } from './dependencies.js';
import type { Examiner } from './examiner.js';
import type { ComparedRoot } from './former-root.js';
import { inProviderOrder } from './provider-order.js';
import { RememberedReports } from './remembered/reporter.js';
import type { RootLoader } from './root-loader.js';
import type { SessionRun } from './session-run.js';
import type { RootResult } from './uses.js';
import { portable } from './workers/assignment.js';
import { runWorker, workersFor } from './workers/start.js';

/**
 * Calls `use` with a session, and stops its plugins afterwards whatever happens.
 * `resolution` asks for other versions than the locked ones.
 */
export async function withSession<Result>(
  run: SessionRun,
  use: (session: Session) => Promise<Result>,
  resolution?: Resolution,
): Promise<Result> {
  const session = new Session(run, resolution);
  try {
    return await use(session);
  } finally {
    await session.close();
  }
}

/** Checks roots that share their parsed modules, their downloads and their plugins. */
export class Session {
  readonly #dependencies: DependencySupplier;
  readonly #run: SessionRun;
  readonly #cache: Cache;
  readonly #resolution: Resolution | undefined;
  #examiner: Promise<Examiner> | undefined;
  #loader: RootLoader | undefined;

  constructor(run: SessionRun, resolution?: Resolution) {
    this.#run = run;
    this.#resolution = resolution;
    this.#cache = new Cache(run.settings.cacheDirectory);
    this.#dependencies = new DependencySupplier(run, this.#cache, { resolution });
  }

  /** The engine is most of the code, and a run that remembers every root does not load it. */
  examiner(): Promise<Examiner> {
    return (this.#examiner ??= import('./examiner.js').then(
      ({ Examiner }) => new Examiner(this.#run.settings, this.#dependencies),
    ));
  }

  get host(): Host {
    return this.#run.host;
  }

  get installer(): Installer {
    return this.#dependencies.installer;
  }

  /** A root for which nothing that it reads has changed since an earlier run gets that run's report. */
  async checkAll(roots: readonly ComparedRoot[]): Promise<RootReport[]> {
    return (await this.resultsOf(roots)).map(([, { report }]) => report);
  }

  /** Like `checkAll`, with what each root uses. */
  async resultsOf(roots: readonly ComparedRoot[]): Promise<[Root, RootResult][]> {
    const reporter = new RememberedReports(this.#run, this.#cache, this.#dependencies, () => this.examiner());
    const recalled = await reporter.recall(roots);
    const results = new Map(roots.map((root, index) => [root, recalled[index]]));
    const due = inProviderOrder(
      roots.filter((root) => !results.get(root)),
      this.#run.host,
    );
    const checked = await this.#checkInThreads(due, reporter);
    for (const [index, root] of due.entries()) {
      results.set(root, checked.get(index) ?? (await reporter.check(root, 'again')));
    }
    return roots.flatMap((root) => {
      const result = results.get(root);
      return result ? [[root, result]] : [];
    });
  }

  async examine(root: Root): Promise<Examination> {
    const examiner = await this.examiner();
    return (await examiner.examine(root, this.#run.host)).examination;
  }

  /** The addresses of the providers that a root needs in any deployment. No plugin is started. */
  async providersOf(root: Root): Promise<string[]> {
    const { settings, host } = this.#run;
    const { RootLoader } = await import('./root-loader.js');
    this.#loader ??= new RootLoader(settings, (view) => this.#dependencies.moduleFetcher(view));
    const open = await this.#loader.open(root, host);
    const addresses: string[] = [];
    for (const inputs of open.inputs) {
      const { configuration } = await this.#loader.load(open, inputs);
      addresses.push(...configuration.providerNeeds.map(({ address }) => address));
      if (!configuration.dependsOnInputs) break;
    }
    return addresses;
  }

  close(): Promise<void> {
    return this.#dependencies.close();
  }

  /** The results by the roots' indexes. Those of a worker that broke down are missing. */
  async #checkInThreads(roots: readonly ComparedRoot[], reporter: RememberedReports): Promise<Map<number, RootResult>> {
    const results = new Map<number, RootResult>();
    const turns = newTurns();
    const workers = Array.from({ length: workersFor(roots, this.#run.settings.jobs) }, () => {
      const pluginPort = this.#dependencies.connectPlugins();
      const assignment = { run: portable(this.#run), resolution: this.#resolution, roots, turns, pluginPort };
      return runWorker(assignment, (message) => {
        if ('progress' in message) this.#run.settings.onProgress?.(message.progress);
        else results.set(message.index, message.result);
      });
    });
    await takeTurns(roots, turns, async (root, index) => {
      results.set(index, await reporter.check(root, `${index + 1} of ${roots.length}`));
    });
    await Promise.all(workers);
    return results;
  }
}
