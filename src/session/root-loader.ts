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
  type LoadOptions,
  type ModuleFetcher,
  type SourceFiles,
} from '../config/index.js';
import type { OpenUnit, Root } from '../deployments/index.js';
import { noProblems, startOf, type Problems, type Range } from '../diagnostics/index.js';
import {
  entriesOf,
  isWithin,
  parentOf,
  splitGlob,
  type ConfinedDisk,
  type FileSystem,
  type Host,
} from '../host/index.js';
import type { Settings } from '../options/index.js';
import { rangeFinder, readInputs, type DeploymentInputs } from './inputs.js';
import { generatedByUnits, noConfigurationFiles, onlyOpenTofuFiles } from './messages.js';
import { Units, type OutputFinder, type UnitVariation } from './units.js';

/** A root's folder and its deployments' values, before any module is read. */
export interface OpenRoot {
  readonly root: Root;
  readonly host: Host;
  readonly disk: ConfinedDisk;
  /** The disk, with a unit's module laid over it. */
  readonly files: SourceFiles;
  readonly unit?: OpenUnit;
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
  readonly #units: Units;

  /** With no `outputsOf`, the outputs that a unit reads from others are unknown. */
  constructor(settings: Settings, fetcherFor: (host: Host) => ModuleFetcher, outputsOf?: OutputFinder) {
    this.#units = new Units(settings, (root, host, disk) => this.#admittingFetcher(root, host, disk), outputsOf);
    this.#settings = settings;
    this.#fetcherFor = fetcherFor;
  }

  async open(root: Root, host: Host, variation?: UnitVariation): Promise<OpenRoot> {
    const disk = filesOf(root, host);
    const unit = root.role === 'unit' ? await this.#units.open(root, host, disk, variation) : undefined;
    const files = unit?.files ?? withGeneratedNames(disk, root);
    const problems = noProblems();
    const inputs = readInputs(root, files, { settings: this.#settings, host }, problems, unit);
    return { root, host, disk, files, unit, inputs, problems };
  }

  /** A deployment's values may choose the sources of modules. */
  async load(
    { root, host, disk, files, unit, inputs }: OpenRoot,
    { deployment, variableSet }: DeploymentInputs = inputs[0],
    onOwnNeeds?: LoadOptions['onOwnNeeds'],
  ): Promise<LoadedConfiguration> {
    const { directory, repositoryDirectory } = root;
    const { dialect, terraformVersion, tests, testDirectory, workspaces, planChecks } = this.#settings;
    const chosen = dialect === 'auto' ? root.tool?.dialect : dialect;
    const declared = terraformVersion === undefined ? root.tool?.version : undefined;
    const downloads = [...(unit?.downloads ?? [])];
    const fetchModule: ModuleFetcher = async (request, problems) => {
      const fetched = await this.#admittingFetcher(root, host, disk)(request, problems);
      if (fetched) downloads.push({ ...request, ...fetched });
      return fetched;
    };
    const ignoring = {
      isRootIgnored: files.isPrivate(directory) && this.#isNamedOutright(directory, files),
      wouldIgnore: (path: string) => host.wouldIgnore(path),
    };
    const configuration = await loadConfiguration(new ModuleLoader(files, this.#modules, ignoring), {
      directory,
      repositoryDirectory,
      ...unit?.loading,
      dialect: chosen ? DIALECTS[chosen] : unit?.loading.dialect,
      fetchModule,
      onOwnNeeds,
      version: terraformVersion ?? declared?.text,
      versionRange: declared && rangeFinder(files)(declared.place),
      workspace: deployment ? deployment.workspace : workspaces[0],
      // The tests of a unit's source run with the module alone.
      testDirectory: tests && !unit ? testDirectory : undefined,
      // Plain `validate` reads no query file.
      readsQueries: planChecks,
      constants: variableSet,
    });
    if (unit) {
      return { configuration, downloads, start: unit.start, problems: unit.check(configuration, variableSet) };
    }
    const names = entriesOf(files, directory)
      .map(({ name }) => name)
      .filter(isConfigurationFile);
    const readable = names.filter((name) => configuration.dialect.readsTofuFiles || !isTofuFile(name));
    const start = startOf(`${directory}/${readable[0] ?? names[0] ?? ''}`);
    const problems = noProblems();
    if (root.generatedNames) problems.unchecked.push(generatedByUnits(start));
    // The runs of a test may each name a module of their own.
    if (names.length === 0 && configuration.tests.files.length === 0) {
      problems.diagnostics.push(noConfigurationFiles(start));
    }
    if (readable.length === 0 && names.length > 0) problems.unchecked.push(onlyOpenTofuFiles(root.name, start));
    return { configuration, downloads, start, problems };
  }

  /** Whether the user has asked for a private folder or one around it. A search may also come upon one that the job made. */
  #isNamedOutright(directory: string, files: FileSystem): boolean {
    const { paths, workingDirectory } = this.#settings;
    return paths
      .map((path) => splitGlob(workingDirectory, path).base)
      .some((named) => (isWithin(named, directory) || parentOf(named) === directory) && files.isPrivate(named));
  }

  /** What it downloads can then be read from the disk. */
  #admittingFetcher({ repositoryDirectory }: Root, host: Host, disk: ConfinedDisk): ModuleFetcher {
    return async (request, problems) => {
      const fetched = await this.#fetcherFor(host)(request, problems);
      // A copy in .terraform is the repository's, and must not open a way out of it by being a link.
      if (fetched && !isWithin(repositoryDirectory, fetched.packageDirectory)) {
        disk.admit(fetched.packageDirectory, 'public');
      }
      return fetched;
    };
  }
}

function withGeneratedNames(disk: ConfinedDisk, { directory, generatedNames }: Root): SourceFiles {
  if (!generatedNames) return disk;
  return {
    read: (path) => disk.read(path),
    kindOf: (path) => disk.kindOf(path),
    list: (path) => disk.list(path),
    isPrivate: (path) => disk.isPrivate(path),
    namesMadeIn: (folder) => (folder === directory ? generatedNames : undefined),
  };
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
