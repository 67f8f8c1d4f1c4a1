import {
  detectDialect,
  isConfigurationFile,
  loadConfiguration,
  loadVariableSets,
  ModuleLoader,
  OPENTOFU,
  TERRAFORM,
  type Configuration,
  type ModuleFetcher,
  type VariableSet,
} from '../config/index.js';
import type { Diagnostics, Range, Unchecked } from '../diagnostics/index.js';
import type { FileSystem } from '../functions/index.js';
import { ConfinedDisk, entriesOf } from './disk.js';
import { onlyOpenTofuFiles, startOf } from './messages.js';
import { isWithin } from './paths.js';
import type { Root } from './roots.js';
import type { Settings } from './settings.js';
import { findVariableFiles } from './variable-files.js';

/** A call of a remote module, and what it was given. */
export type Download = Parameters<ModuleFetcher>[0] & NonNullable<Awaited<ReturnType<ModuleFetcher>>>;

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
    const dialect = choice === 'auto' ? detectDialect(files, directory, repositoryDirectory) : DIALECTS[choice];
    const diagnostics: Diagnostics = [];
    const variableSets = await this.#loadVariables(root, diagnostics);
    const downloads: Download[] = [];
    const fetchModule: ModuleFetcher = async (request, problems) => {
      const fetched = await this.#fetchModule(request, problems);
      // A copy in .terraform is the repository's, and must not open a way out of it by being a link.
      if (fetched && !isWithin(repositoryDirectory, fetched.packageDirectory)) files.admit(fetched.packageDirectory);
      if (fetched) downloads.push({ ...request, ...fetched });
      return fetched;
    };
    const constants = variableSets[0];
    const request = { directory, repositoryDirectory, dialect, version, workspace, fetchModule, constants };
    const configuration = await loadConfiguration(modules, request);
    const start = startOf(directory);
    return { root, files, start, configuration, variableSets, downloads, diagnostics, unchecked: [] };
  }

  async #loadVariables(root: Root, diagnostics: Diagnostics): Promise<VariableSet[]> {
    const { variables, environment } = this.#settings;
    const { files, paths } = await findVariableFiles(root, this.#settings.varFiles);
    return loadVariableSets(files, { directory: root.directory, varFiles: paths, variables, environment }, diagnostics);
  }

  #repositoryAt(directory: string): Repository {
    const known = this.#repositories.get(directory);
    if (known) return known;
    const files = new ConfinedDisk([directory, ...this.#alsoReadable]);
    const repository = { files, modules: new ModuleLoader(files) };
    this.#repositories.set(directory, repository);
    return repository;
  }
}
