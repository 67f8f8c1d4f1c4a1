import type { Root } from '../deployments/index.js';
import { Evaluator, SharedChecks } from '../evaluate/index.js';
import type { Examination } from '../findings/index.js';
import { prepareFunctions } from '../functions/index.js';
import { absolutePath, homeDirectory, isWithin, type Host } from '../host/index.js';
import type { Settings } from '../options/index.js';
import { withComparison, type FormerRoot } from './comparison.js';
import type { Dependencies } from './dependencies.js';
import { examine, failedExamination } from './examine.js';
import type { DeploymentInputs } from './inputs.js';
import { internalError } from './messages.js';
import { RootEvaluator, type PreparedConfiguration } from './root-evaluator.js';
import { RootLoader, type OpenRoot } from './root-loader.js';

/** Loads and walks roots in this thread. A bug that one of them brings out is a finding there, and the others go on. */
export class Examiner {
  readonly loader: RootLoader;
  readonly dependencies: Dependencies;
  readonly #settings: Settings;
  readonly #sharedChecks = new SharedChecks();

  constructor(settings: Settings, dependencies: Dependencies) {
    this.#settings = settings;
    this.dependencies = dependencies;
    this.loader = new RootLoader(settings, (host) => dependencies.moduleFetcher(host));
  }

  /** There is no `evaluator` after a bug. */
  async examine(root: Root, host: Host): Promise<{ examination: Examination; evaluator?: RootEvaluator }> {
    try {
      const evaluator = this.evaluatorOf(root, host);
      return { examination: await examine(evaluator, this.#settings), evaluator };
    } catch (failure) {
      return { examination: failedExamination(root, host.filesIn(), failure) };
    }
  }

  async compare(
    examination: Examination,
    head: RootEvaluator,
    former: FormerRoot,
    baseHost: Host,
  ): Promise<Examination> {
    try {
      return await withComparison(examination, head, former.root && this.evaluatorOf(former.root, baseHost), former);
    } catch (failure) {
      return { ...examination, diagnostics: [...examination.diagnostics, internalError(failure, examination.start)] };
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
      this.dependencies.providers(host, configuration.providerNeeds, context, problems),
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
}
