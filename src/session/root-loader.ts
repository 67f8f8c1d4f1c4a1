import {
  createModuleCache,
  isConfigurationFile,
  isTofuFile,
  loadConfiguration,
  ModuleLoader,
  OPENTOFU,
  TERRAFORM,
  type Configuration,
  type Download,
  type ModuleFetcher,
} from '../config/index.js';
import type { Root } from '../deployments/index.js';
import { noProblems, startOf, type Problems, type Range } from '../diagnostics/index.js';
import { entriesOf, isWithin, type ConfinedDisk, type Host } from '../host/index.js';
import type { Settings } from '../options/index.js';
import { readInputs, type DeploymentInputs } from './inputs.js';
import { noConfigurationFiles, onlyOpenTofuFiles } from './messages.js';

/** A root's folder and its deployments' values, before any module is read. */
export interface OpenRoot {
  readonly root: Root;
  readonly host: Host;
  readonly files: ConfinedDisk;
  readonly inputs: readonly [DeploymentInputs, ...DeploymentInputs[]];
  readonly problems: Problems;
}

export interface LoadedConfiguration {
  readonly configuration: Configuration;
  readonly downloads: readonly Download[];
  /** The place for what concerns the root as a whole. */
  readonly start: Range;
  /** Beside those of the configuration. */
  readonly problems: Problems;
}

const DIALECTS = { terraform: TERRAFORM, opentofu: OPENTOFU };

/** Reads roots, each within its own repository. They share their decoded modules. */
export class RootLoader {
  readonly #settings: Settings;
  readonly #fetcherFor: (host: Host) => ModuleFetcher;
  readonly #modules = createModuleCache();

  constructor(settings: Settings, fetcherFor: (host: Host) => ModuleFetcher) {
    this.#settings = settings;
    this.#fetcherFor = fetcherFor;
  }

  open(root: Root, host = this.#settings.host): OpenRoot {
    const files = filesOf(root, host);
    const problems = noProblems();
    return { root, host, files, inputs: readInputs(root, files, { ...this.#settings, host }, problems), problems };
  }

  /** A deployment's values may choose the sources of modules. */
  async load(
    { root, host, files, inputs }: OpenRoot,
    { deployment, variableSet }: DeploymentInputs = inputs[0],
  ): Promise<LoadedConfiguration> {
    const { directory, repositoryDirectory } = root;
    const { dialect, terraformVersion, tests, testDirectory, workspaces } = this.#settings;
    const downloads: Download[] = [];
    const fetchModule: ModuleFetcher = async (request, problems) => {
      const fetched = await this.#fetcherFor(host)(request, problems);
      if (fetched === undefined) return undefined;
      // A copy in .terraform is the repository's, and must not open a way out of it by being a link.
      if (!isWithin(repositoryDirectory, fetched.packageDirectory)) {
        files.admit(fetched.packageDirectory, 'public');
      }
      downloads.push({ ...request, ...fetched });
      return fetched;
    };
    const ignoring = {
      isRootIgnored: files.isPrivate(directory),
      wouldIgnore: (path: string) => host.wouldIgnore(path),
    };
    const configuration = await loadConfiguration(new ModuleLoader(files, this.#modules, ignoring), {
      directory,
      repositoryDirectory,
      dialect: dialect === 'auto' ? undefined : DIALECTS[dialect],
      fetchModule,
      version: terraformVersion,
      workspace: deployment ? deployment.workspace : workspaces[0],
      testDirectory: tests ? testDirectory : undefined,
      constants: variableSet,
    });
    const names = entriesOf(files, directory)
      .map(({ name }) => name)
      .filter(isConfigurationFile);
    const readable = names.filter((name) => configuration.dialect.readsTofuFiles || !isTofuFile(name));
    const start = startOf(`${directory}/${readable[0] ?? names[0] ?? ''}`);
    const problems = noProblems();
    if (names.length === 0) problems.diagnostics.push(noConfigurationFiles(start));
    if (readable.length === 0 && names.length > 0) problems.unchecked.push(onlyOpenTofuFiles(root.name, start));
    return { configuration, downloads, start, problems };
  }
}

/** The repository, and the variable files outside it that the user's own flags name. */
function filesOf({ repositoryDirectory, deployments }: Root, host: Host): ConfinedDisk {
  const files = host.filesIn(repositoryDirectory);
  const named = deployments.flatMap(({ source, varFiles }) => (source === 'flags' ? varFiles : []));
  for (const path of named.filter((each) => !isWithin(repositoryDirectory, each))) {
    // A file that is kept out of every repository is most likely there for its secrets.
    const isKeptOut = host.gitAt(repositoryDirectory) !== undefined && host.gitAt(path) === undefined;
    files.admit(path, isKeptOut ? 'private' : undefined);
  }
  return files;
}
