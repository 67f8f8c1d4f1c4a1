import { isConfigurationFile } from '../../config/index.js';
import { holdsConfiguration, findVariableFiles, type Root } from '../../deployments/index.js';
import { quote } from '../../diagnostics/index.js';
import {
  absolutePath,
  isWithin,
  globMatcher,
  ancestry,
  nameOf,
  parentOf,
  relativePath,
  type FileSystem,
  type Host,
} from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import { InputFinder, withRealPath, type RootInputs } from './inputs.js';

const VERSION_FILES = new Set(['.terraform-version', '.opentofu-version', '.tool-versions']);
/** Folders that belong to the module above them even when they hold configuration. */
const PART_OF_PARENT = /\/(?:tests|\.terraform\/.*)$/;

/** The roots whose verdict the changed paths can alter. When in doubt, a root is among them. */
export async function affectedRoots(
  roots: Root[],
  changedPaths: readonly string[],
  settings: Settings,
  notes: string[],
): Promise<Root[]> {
  const { repositoryDirectory, varFiles } = settings;
  const setup = changedPaths.find((path) => setsUpTheRun(path, settings));
  if (setup !== undefined) {
    notes.push(`Every root was validated, since ${quote(relativePath(repositoryDirectory, setup))} changed.`);
    return roots;
  }
  const files = settings.host.filesIn(repositoryDirectory);
  const change = new Change(changedPaths, files);
  const finder = new InputFinder(files, settings.testDirectory);
  const affected: Root[] = [];
  for (const root of roots) {
    const isAffected =
      root.repositoryDirectory !== repositoryDirectory ||
      change.setsVersionOf(root) ||
      change.reaches(finder.inputsOf(root.directory)) ||
      (await change.reachesVariableFiles(root, varFiles, settings.host));
    if (isAffected) affected.push(root);
  }
  return affected;
}

/** A workflow holds our options, and the CLI configuration says where providers come from. */
function setsUpTheRun(path: string, { repositoryDirectory, workingDirectory, environment }: Settings): boolean {
  const cliConfig = environment.TF_CLI_CONFIG_FILE;
  if (cliConfig && path === absolutePath(workingDirectory, cliConfig)) return true;
  return isWithin(absolutePath(repositoryDirectory, '.github/workflows'), path);
}

/** The changed paths, both as git names them and with links followed. */
class Change {
  readonly #paths: ReadonlySet<string>;
  /** The paths and every folder above them. */
  readonly #above: ReadonlySet<string>;
  /** For each path, the folders up to the module that it lies in. */
  readonly #folders: ReadonlySet<string>;
  readonly #dataFiles: readonly string[];
  readonly #versionFolders: readonly string[];

  constructor(changedPaths: readonly string[], files: FileSystem) {
    const paths = changedPaths.flatMap(withRealPath);
    const parents = [...new Set(paths.map(parentOf))];
    this.#paths = new Set(paths);
    this.#above = new Set([...paths, ...parents.flatMap((parent) => [...ancestry(parent)])]);
    this.#folders = new Set(parents.flatMap((parent) => foldersUpToModule(parent, files)));
    this.#dataFiles = paths.filter((path) => !isConfigurationFile(nameOf(path)));
    this.#versionFolders = paths.filter((path) => VERSION_FILES.has(nameOf(path))).map(parentOf);
  }

  setsVersionOf({ directory }: Root): boolean {
    return this.#versionFolders.some((folder) => isWithin(folder, directory));
  }

  reaches({ modules, paths, endings, isOpaque }: RootInputs): boolean {
    return (
      (isOpaque && this.#paths.size > 0) ||
      [...modules].some((folder) => this.#folders.has(folder) || this.#replaces(folder)) ||
      paths.some((path) => this.#above.has(path) || this.#replaces(path)) ||
      endings.some((ending) => this.#dataFiles.some((path) => path.endsWith(ending)))
    );
  }

  /** The patterns find a file that was deleted, and the files that they match find the target of a link. */
  async reachesVariableFiles(root: Root, patterns: readonly string[], host: Host): Promise<boolean> {
    const matchers = await Promise.all(patterns.map((pattern) => globMatcher(root.directory, pattern)));
    const { paths } = await findVariableFiles(host, root, patterns);
    return (
      matchers.some((matches) => [...this.#paths].some(matches)) ||
      paths.flatMap(withRealPath).some((path) => this.#replaces(path))
    );
  }

  /** git names a submodule or a link as one path, though all that is below it has changed. */
  #replaces(path: string): boolean {
    return [...ancestry(path)].some((above) => this.#paths.has(above));
  }
}

function foldersUpToModule(start: string, files: FileSystem): string[] {
  const folders = [...ancestry(start)];
  const module = folders.findIndex((folder) => !PART_OF_PARENT.test(folder) && holdsConfiguration(files, folder));
  return module < 0 ? folders : folders.slice(0, module + 1);
}
