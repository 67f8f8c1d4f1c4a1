import type { Root } from '../deployments/index.js';
import { Evaluator } from '../evaluate/index.js';
import { reportOf, type Examination, type RootReport } from '../findings/index.js';
import { prepareFunctions } from '../functions/index.js';
import { absolutePath, Cache, homeDirectory, type Host } from '../host/index.js';
import { Installer, type Resolution } from '../install/index.js';
import type { Settings } from '../options/index.js';
import { ProviderPool } from '../providers/index.js';
import { mapRoots } from './concurrently.js';
import { examine, failedExamination } from './examine.js';
import { wouldBeIgnored } from './ignored-files.js';
import type { DeploymentInputs } from './inputs.js';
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
  readonly installer: Installer;
  readonly loader: RootLoader;
  readonly #settings: Settings;
  readonly #pool: ProviderPool;

  constructor(settings: Settings, resolution?: Resolution) {
    const cache = new Cache(settings.cacheDirectory);
    const options = { ...settings, cache, resolution };
    this.installer = new Installer(options);
    this.loader = new RootLoader(settings, this.installer.fetchModule);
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
      return await examine(this.evaluatorOf(root), this.#settings);
    } catch (failure) {
      return failedExamination(root, this.#settings.host.filesIn(), failure);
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
    problems.diagnostics.push(...this.installer.lockFileProblems(context));
    const [providers] = await Promise.all([
      this.#pool.resolve(configuration.providerNeeds, context, problems),
      prepareFunctions(configuration.functionNames),
    ]);
    const evaluator = new Evaluator({
      configuration,
      providers,
      files,
      isIgnored: (path) => wouldBeIgnored(path, root.directory, host),
      homeDirectory: absolutePath(homeDirectory(host.environment)),
    });
    return { ...loaded, providers, evaluator };
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}
