import type { Root } from '../deployments/index.js';
import { Evaluator, SharedChecks } from '../evaluate/index.js';
import { reportOf, type Examination, type RootReport } from '../findings/index.js';
import { prepareFunctions } from '../functions/index.js';
import { absolutePath, Cache, homeDirectory, isWithin, ReadLog, type Host } from '../host/index.js';
import type { Installer, Resolution } from '../install/index.js';
import type { Settings } from '../options/index.js';
import { mapRoots } from './concurrently.js';
import { Dependencies } from './dependencies.js';
import { examine, failedExamination } from './examine.js';
import type { DeploymentInputs } from './inputs.js';
import { asRemembered, isLasting, isShareable } from './remembered/policy.js';
import { ResultStore } from './remembered/store.js';
import { RootEvaluator, type PreparedConfiguration } from './root-evaluator.js';
import { RootLoader, type OpenRoot } from './root-loader.js';

/**
 * Calls `use` with a session, and stops its plugins afterwards whatever happens.
 * `resolution` asks for other versions than the locked ones.
 */
export async function withSession<Result>(
  settings: Settings,
  use: (session: Session) => Promise<Result>,
  resolution?: Resolution,
): Promise<Result> {
  const session = new Session(settings, resolution);
  try {
    return await use(session);
  } finally {
    await session.close();
  }
}

/** Checks roots that share their parsed modules, their downloads and their plugins. */
export class Session {
  readonly loader: RootLoader;
  readonly #settings: Settings;
  readonly #cache: Cache;
  readonly #dependencies: Dependencies;
  readonly #sharedChecks = new SharedChecks();

  constructor(settings: Settings, resolution?: Resolution) {
    this.#settings = settings;
    this.#cache = new Cache(settings.cacheDirectory);
    this.#dependencies = new Dependencies(settings, this.#cache, resolution);
    this.loader = new RootLoader(settings, (host) => this.#dependencies.moduleFetcher(host));
  }

  get installer(): Installer {
    return this.#dependencies.installer;
  }

  /** A root for which nothing that it reads has changed since an earlier run gets that run's report. */
  async checkAll(roots: readonly Root[]): Promise<RootReport[]> {
    const { host, offline, privileged, onProgress } = this.#settings;
    // Offline, a report depends on what else the cache holds.
    if (offline || privileged) return mapRoots(roots, (root) => this.check(root));
    const store = new ResultStore(this.#settings, this.#cache, this.#dependencies, [host]);
    return mapRoots(roots, async (root, at) => {
      onProgress?.(`Validating ${root.name} (${at + 1} of ${roots.length})`);
      const recalled = await store.recall<RootReport>(root);
      if (recalled) return recalled;
      const log = new ReadLog();
      const examination = await this.examine(root, host.notingIn(log));
      const report = reportOf(examination, this.#settings.ignore);
      if (isLasting(examination))
        store.remember(root, asRemembered(report), [log], isShareable(examination, this.#cache));
      return report;
    });
  }

  async check(root: Root): Promise<RootReport> {
    return reportOf(await this.examine(root), this.#settings.ignore);
  }

  /** Never rejects: a bug that one root brings out is a finding there, and the others go on. */
  async examine(root: Root, host = this.#settings.host): Promise<Examination> {
    try {
      return await examine(this.evaluatorOf(root, host), this.#settings);
    } catch (failure) {
      host.log?.noteUnrepeatable();
      return failedExamination(root, host.filesIn(), failure);
    }
  }

  /** With another `host`, the root is read as that one shows it. */
  evaluatorOf(root: Root, host?: Host): RootEvaluator {
    return new RootEvaluator(
      this.loader.open(root, host),
      (open, inputs) => this.prepare(open, inputs),
      this.#settings,
    );
  }

  async prepare(open: OpenRoot, inputs?: DeploymentInputs): Promise<PreparedConfiguration> {
    const { root, host, files } = open;
    const loaded = await this.loader.load(open, inputs);
    const { configuration, problems } = loaded;
    const context = { rootDirectory: root.directory, dialect: configuration.dialect };
    const [providers] = await Promise.all([
      this.#dependencies.providers(host, configuration.providerNeeds, context, problems),
      prepareFunctions(configuration.functionNames),
    ]);
    if (configuration.functionNames.has('plantimestamp')) host.log?.noteUnrepeatable();
    const evaluator = new Evaluator({
      configuration,
      providers,
      files,
      // In a root that is itself ignored, so is every file, and that tells nothing.
      isIgnored: (path) =>
        isWithin(root.repositoryDirectory, path) && host.wouldIgnore(path) && !host.wouldIgnore(root.directory),
      homeDirectory: absolutePath(homeDirectory(host.environment)),
      shared: this.#sharedChecks,
    });
    return { ...loaded, providers, evaluator };
  }

  close(): Promise<void> {
    return this.#dependencies.close();
  }
}
