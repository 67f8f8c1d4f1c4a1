import {
  isConfigurationFile,
  isTofuFile,
  loadConfiguration,
  ModuleLoader,
  OPENTOFU,
  TERRAFORM,
  type Configuration,
  type Download,
  type ModuleFetcher,
  type VariableSet,
} from '../config/index.js';
import { loadVariables, type Root } from '../deployments/index.js';
import { startOf, type Diagnostics, type Range, type Unchecked } from '../diagnostics/index.js';
import { isWithin, entriesOf, type FileSystem, type ConfinedDisk } from '../host/index.js';
import type { Settings } from '../options/index.js';
import { noConfigurationFiles, onlyOpenTofuFiles } from './messages.js';

export interface LoadedRoot {
  readonly root: Root;
  readonly files: FileSystem;
  readonly start: Range;
  readonly configuration: Configuration;
  readonly variableSets: readonly VariableSet[];
  readonly downloads: readonly Download[];
  /** Beside those of the configuration. */
  readonly diagnostics: Diagnostics;
  readonly unchecked: readonly Unchecked[];
}

interface Repository {
  readonly files: ConfinedDisk;
  readonly modules: ModuleLoader;
}

const DIALECTS = { terraform: TERRAFORM, opentofu: OPENTOFU };
/** Parsed modules are kept for the roots that follow, but not for ever: memory must not grow with the repository. */
const ROOTS_BETWEEN_RENEWALS = 100;

/** Reads roots with their variables and their modules, each within its own repository. */
export class RootLoader {
  readonly #settings: Settings;
  readonly #fetchModule: ModuleFetcher;
  readonly #alsoReadable: readonly string[];
  readonly #repositories = new Map<string, Repository>();
  #loadCount = 0;

  constructor(settings: Settings, fetchModule: ModuleFetcher, alsoReadable?: string) {
    this.#settings = settings;
    this.#fetchModule = fetchModule;
    this.#alsoReadable = alsoReadable === undefined ? [] : [alsoReadable];
  }

  /** Makes the next roots read their files again. */
  forgetFiles(): void {
    this.#repositories.clear();
  }

  async load(root: Root): Promise<LoadedRoot> {
    if (++this.#loadCount % ROOTS_BETWEEN_RENEWALS === 0) this.forgetFiles();
    const { directory, repositoryDirectory } = root;
    const { dialect: choice, terraformVersion: version, workspace } = this.#settings;
    const { files, modules } = this.#repositoryAt(repositoryDirectory);
    const dialect = choice === 'auto' ? undefined : DIALECTS[choice];
    const { variableSets, diagnostics, unchecked } = await loadVariables(root, this.#settings, this.#alsoReadable);
    const downloads: Download[] = [];
    const fetchModule: ModuleFetcher = async (request, problems) => {
      const fetched = await this.#fetchModule(request, problems);
      // A copy in .terraform is the repository's, and must not open a way out of it by being a link.
      if (fetched && !isWithin(repositoryDirectory, fetched.packageDirectory)) files.admit(fetched.packageDirectory);
      if (fetched) downloads.push({ ...request, ...fetched });
      return fetched;
    };
    const constants = variableSets[0];
    const testDirectory = this.#settings.tests ? this.#settings.testDirectory : undefined;
    const request = { directory, repositoryDirectory, dialect, version, workspace, fetchModule, constants };
    const configuration = await loadConfiguration(modules, { ...request, testDirectory });
    const names = entriesOf(files, directory)
      .map(({ name }) => name)
      .filter(isConfigurationFile);
    const readable = names.filter((name) => configuration.dialect.readsTofuFiles || !isTofuFile(name));
    const start = startOf(`${directory}/${readable[0] ?? names[0] ?? ''}`);
    if (names.length === 0) diagnostics.push(noConfigurationFiles(start));
    if (readable.length === 0 && names.length > 0) unchecked.push(onlyOpenTofuFiles(root.name, start));
    return { root, files, start, configuration, variableSets, downloads, diagnostics, unchecked };
  }

  #repositoryAt(directory: string): Repository {
    const known = this.#repositories.get(directory);
    if (known) return known;
    const files = this.#settings.host.filesIn(directory, ...this.#alsoReadable);
    const repository = { files, modules: new ModuleLoader(files) };
    this.#repositories.set(directory, repository);
    return repository;
  }
}
