import type { ProviderNeed } from '../config/index.js';
import { appliedOutputs, type Root } from '../deployments/index.js';
import { noProblems } from '../diagnostics/index.js';
import { Evaluator, SharedChecks } from '../evaluate/index.js';
import type { Examination } from '../findings/index.js';
import { prepareFunctions } from '../functions/index.js';
import { absolutePath, homeDirectory, isWithin, ReadLog, type Host } from '../host/index.js';
import type { RootContext } from '../install/index.js';
import type { Settings } from '../options/index.js';
import type { Value } from '../values/index.js';
import { withComparison } from './comparing/compare-root.js';
import type { DependencySupplier } from './dependencies.js';
import { examine, failedExamination } from './examine.js';
import type { FormerRoot } from './former-root.js';
import { assumedState, type DeploymentInputs } from './inputs.js';
import type { RootPlans } from './json-plans.js';
import { internalError } from './messages.js';
import { RootPolicies } from './policies.js';
import { LoadedRoot, type PreparedConfiguration } from './root-evaluator.js';
import { RootLoader, type OpenRoot } from './root-loader.js';
import { withTests } from './tests.js';
import type { UnitVariation } from './units.js';

/** Loads and walks roots in this thread. A bug that one of them brings out is a finding there, and the others go on. */
export class Examiner {
  readonly loader: RootLoader;
  readonly dependencies: DependencySupplier;
  readonly #settings: Settings;
  readonly #sharedChecks = new SharedChecks();

  constructor(settings: Settings, dependencies: DependencySupplier) {
    this.#settings = settings;
    this.dependencies = dependencies;
    this.loader = new RootLoader(
      settings,
      (host) => dependencies.moduleFetcher(host),
      (unit, host) => this.#outputsOf(unit, host),
    );
  }

  /** There is no `evaluator` after a bug. */
  async examine(root: Root, host: Host): Promise<{ examination: Examination; evaluator?: LoadedRoot }> {
    try {
      const evaluator = await this.evaluatorOf(root, host);
      const checked = this.#settings.onlyTests ? undefined : await examine(evaluator, this.#settings);
      const examination = await withTests(evaluator, this.#settings, checked);
      return { examination: { ...examination, places: evaluator.open.unit?.places }, evaluator };
    } catch (failure) {
      return { examination: failedExamination(root, host, failure) };
    }
  }

  async compare(
    examination: Examination,
    head: LoadedRoot,
    former: FormerRoot,
    baseHost: Host,
    plans?: RootPlans,
  ): Promise<Examination> {
    try {
      const base = former.root && (await this.evaluatorOf(former.root, baseHost));
      return await withComparison(examination, { head, base, former, plans }, new RootPolicies(head, this.#settings));
    } catch (failure) {
      return {
        ...examination,
        diagnostics: [...examination.diagnostics, internalError(failure, examination.start, undefined)],
      };
    }
  }

  evaluatorOf(root: Root, host: Host): Promise<LoadedRoot> {
    const services = {
      settings: this.#settings,
      open: (variation: UnitVariation) => this.loader.open(root, host, variation),
      prepare: (open: OpenRoot, inputs: DeploymentInputs) => this.prepare(open, inputs),
    };
    return LoadedRoot.open(services);
  }

  async prepare(open: OpenRoot, inputs?: DeploymentInputs): Promise<PreparedConfiguration> {
    const { root, host, files, unit } = open;
    const loaded = await this.loader.load(open, inputs, (needs, dialect) => {
      this.#fetchAhead(needs, { rootDirectory: root.directory, dialect }, host);
    });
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
        unit?.mayBeMade(path) ??
        (isWithin(root.repositoryDirectory, path) && host.wouldIgnore(path) && !host.wouldIgnore(root.directory)),
      homeDirectory: absolutePath(homeDirectory(host.environment)),
      shared: this.#sharedChecks,
    });
    return { ...loaded, providers, evaluator };
  }

  /**
   * No called module can change a locked version, so such a provider need not wait for the modules. It is downloaded only if
   * it would be later. Whatever goes wrong is reported, and noted in the log, when the root asks for all its providers.
   */
  #fetchAhead(needs: readonly ProviderNeed[], context: RootContext, host: Host): void {
    const { dependencies } = this;
    const locked = needs.filter(({ address }) => dependencies.installer.lockedVersion(address, context) !== undefined);
    if (locked.length === 0) return;
    dependencies.providers(host.notingIn(new ReadLog()), locked, context, noProblems()).catch(() => undefined);
  }

  /** Plans a unit for the units that read its outputs. What is wrong with it is reported when it is checked itself. */
  async #outputsOf(unit: Root, host: Host): Promise<Value> {
    const root = await this.evaluatorOf(unit, host);
    const [inputs] = root.open.inputs;
    const { configuration, evaluator } = await root.prepare(inputs);
    const { module } = configuration.root;
    const planned = this.#settings.planChecks
      ? await evaluator.plan(root.planInputs(inputs, module), assumedState(this.#settings))
      : undefined;
    if (planned?.unchecked.some(({ isTransient }) => isTransient)) host.log?.noteUnrepeatable();
    return appliedOutputs(module, planned?.plan.root.outputs ?? new Map(), unit.name);
  }
}
