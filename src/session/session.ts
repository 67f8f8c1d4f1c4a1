import type { Root } from '../deployments/index.js';
import { Evaluator, ResultMerger, undeclaredInputs } from '../evaluate/index.js';
import { reportOf, type Examination, type RootReport } from '../findings/index.js';
import { prepareFunctions } from '../functions/index.js';
import { absolutePath, homeDirectory, Cache } from '../host/index.js';
import { Installer, type InstallProblems, type Resolution } from '../install/index.js';
import type { Settings } from '../options/index.js';
import { ProviderPool, type Provider } from '../providers/index.js';
import { BaseInstaller } from './base-installer.js';
import { mapRoots } from './concurrently.js';
import { failedExamination, examinationOf } from './examine.js';
import { wouldBeIgnored } from './ignored-files.js';
import { RootLoader, type LoadedRoot } from './root-loader.js';

interface Variation {
  /** Other versions than the locked ones. */
  readonly resolution?: Resolution;
  /** The checkout of which the repository is a copy, and which the copy's links may lead to. */
  readonly copiedFrom?: string;
}

/** Calls `use` with a session, and stops its plugins afterwards whatever happens. */
export async function withSession<Result>(
  settings: Settings,
  use: (session: Session) => Promise<Result>,
  variation: Variation = {},
): Promise<Result> {
  const session = new Session(settings, variation);
  try {
    return await use(session);
  } finally {
    await session.close();
  }
}

/** Checks roots that share their parsed modules, their downloads and their plugins. */
export class Session {
  readonly installer: Installer;
  readonly loader: RootLoader;
  readonly #settings: Settings;
  readonly #pool: ProviderPool;

  constructor(settings: Settings, { resolution, copiedFrom }: Variation) {
    const cache = new Cache(settings.cacheDirectory);
    const options = { ...settings, cache, resolution };
    this.installer = copiedFrom === undefined ? new Installer(options) : new BaseInstaller(options, copiedFrom);
    this.loader = new RootLoader(settings, this.installer.fetchModule, copiedFrom);
    this.#settings = settings;
    this.#pool = new ProviderPool({
      ...options,
      installer: this.installer,
      useShippedSchemas: settings.shippedSchemas,
    });
  }

  checkAll(roots: readonly Root[]): Promise<RootReport[]> {
    return mapRoots(roots, (root, at) => {
      this.#settings.onProgress?.(`Validating ${root.name} (${at + 1} of ${roots.length})`);
      return this.check(root);
    });
  }

  async check(root: Root): Promise<RootReport> {
    return reportOf(await this.examine(root), this.#settings.ignore);
  }

  /** Never rejects: a bug that one root brings out is a finding there, and the others go on. */
  async examine(root: Root): Promise<Examination> {
    try {
      return await this.#examine(root);
    } catch (failure) {
      return failedExamination(root, failure);
    }
  }

  resolveProviders(
    { root, configuration }: LoadedRoot,
    problems: InstallProblems,
  ): Promise<ReadonlyMap<string, Provider>> {
    const context = { rootDirectory: root.directory, dialect: configuration.dialect };
    problems.diagnostics.push(...this.installer.lockFileProblems(context));
    return this.#pool.resolve(configuration.providerNeeds, context, problems);
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  async #examine(root: Root): Promise<Examination> {
    const { environment, workspace, planChecks, requireVars, emptyState } = this.#settings;
    const loaded = await this.loader.load(root);
    const { configuration, files, variableSets } = loaded;
    const problems: InstallProblems = { diagnostics: [], unchecked: [] };
    const [providers] = await Promise.all([
      this.resolveProviders(loaded, problems),
      prepareFunctions(configuration.functionNames),
    ]);
    const evaluator = new Evaluator({
      configuration,
      providers,
      files,
      isIgnored: (path) => wouldBeIgnored(path, root.directory, this.#settings.host),
      homeDirectory: absolutePath(homeDirectory(environment)),
    });
    const { module } = configuration.root;
    const inputs = { workspace, requireVars, emptyState, isModule: false };
    const merger = new ResultMerger();
    merger.add({ diagnostics: undeclaredInputs(module, variableSets) });
    merger.add(await evaluator.validate({ ...inputs, variableSet: variableSets[0] }));
    for (const set of planChecks ? variableSets : []) {
      // A root that is given no values at all may be a module for others to call, so its defaults prove nothing.
      const isGiven = requireVars || set.hasFiles || [...set.values.keys()].some((name) => module.variables.has(name));
      const variableSet = isGiven ? set : undefined;
      merger.add(await evaluator.plan({ ...inputs, variableSet }), variableSet?.name);
    }
    const walked = merger.result();
    const secrets = { ranges: () => evaluator.secretRanges(variableSets), texts: walked.secretTexts };
    return { ...examinationOf(loaded, [problems, walked], secrets), providers: [...providers.values()] };
  }
}
