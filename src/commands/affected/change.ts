import { isConfigurationFile } from '../../config/index.js';
import { isLoadedByName, isVariableFile, type Repository } from '../../deployments/index.js';
import { groupBy } from '../../diagnostics/index.js';
import { ancestry, isWithin, nameOf, parentOf } from '../../host/index.js';
import type { RootInputs } from './inputs.js';

const VERSION_FILES = new Set(['.terraform-version', '.opentofu-version', '.tool-versions']);
/** Folders that belong to the module above them even when they hold configuration. */
const PART_OF_PARENT = /\/(?:tests|\.terraform\/.*)$/;

/** The changed paths under all their names: as git gives them, with links followed, and through the links to them. */
export class Change {
  /** The changed variable files that are gone. */
  readonly deletedVariableFiles: readonly string[];
  readonly #repository: Repository;
  readonly #paths: ReadonlySet<string>;
  /** The paths and every folder above them. */
  readonly #above: ReadonlySet<string>;
  readonly #byFolder: ReadonlyMap<string, readonly string[]>;
  /** For each path, the folders up to the module that it lies in. */
  readonly #folders: ReadonlySet<string>;
  readonly #dataFiles: readonly string[];
  /** git names a submodule or a link as one path, so a file of any name may have changed below it. */
  readonly #replacesFolder: boolean;
  readonly #versionFolders: readonly string[];
  readonly #endings = new Map<string, readonly string[]>();

  constructor(changedPaths: readonly string[], repository: Repository) {
    const { files } = repository;
    const paths = withAliases(changedPaths, repository);
    this.#repository = repository;
    const homes = new Set(paths.filter((path) => !this.isChosen(path)).map(parentOf));
    this.#paths = new Set(paths);
    this.#byFolder = groupBy(paths, parentOf);
    this.#above = new Set([...paths, ...[...this.#byFolder.keys()].flatMap((parent) => [...ancestry(parent)])]);
    this.#folders = new Set([...homes].flatMap((home) => foldersUpToModule(home, repository)));
    this.#dataFiles = paths.filter((path) => !isConfigurationFile(nameOf(path)));
    this.#replacesFolder = this.#dataFiles.some((path) => {
      const kind = files.kindOf(path);
      return kind === 'directory' || (kind !== 'file' && !nameOf(path).includes('.'));
    });
    this.#versionFolders = paths.filter((path) => VERSION_FILES.has(nameOf(path))).map(parentOf);
    this.deletedVariableFiles = paths.filter((path) => this.isChosen(path) && files.kindOf(path) === 'missing');
  }

  setsVersionOf(directory: string): boolean {
    return this.#versionFolders.some((folder) => isWithin(folder, directory));
  }

  /** A path that is computed reaches a file of some other module only if it `mayLeave` the root's own. */
  reaches({ modules, paths, endings, isOpaque }: RootInputs, mayLeave = (): boolean => true): boolean {
    if (isOpaque && this.#paths.size > 0) return true;
    if ([...modules].some((folder) => this.#folders.has(folder) || this.replaces(folder))) return true;
    if (paths.some((path) => this.touches(path)) || (endings.length > 0 && this.#replacesFolder)) return true;
    const fitting = [...new Set(endings)].flatMap((ending) => this.#filesEndingIn(ending));
    const isOfOtherModule = (path: string): boolean => {
      const folders = [...ancestry(parentOf(path))];
      return (
        folders.some((folder) => this.#repository.holdsConfiguration(folder)) &&
        !folders.some((folder) => modules.has(folder))
      );
    };
    return fitting.length > 0 && (!fitting.every(isOfOtherModule) || mayLeave());
  }

  /** Whether the path changed, or something above or below it did. */
  touches(path: string): boolean {
    return this.#above.has(path) || this.#above.has(this.#repository.realPathOf(path)) || this.replaces(path);
  }

  /** Whether the path changed, or a submodule or a link above it did. */
  replaces(path: string): boolean {
    const names = new Set([path, this.#repository.realPathOf(path)]);
    return [...names].some((name) => [...ancestry(name)].some((above) => this.#paths.has(above)));
  }

  filesIn(folder: string): readonly string[] {
    return this.#byFolder.get(folder) ?? [];
  }

  /** A variable file that has to be asked for bears only on the deployments that use it. */
  isChosen(path: string): boolean {
    const name = nameOf(path);
    return isVariableFile(name) && !(isLoadedByName(name) && this.#repository.holdsConfiguration(parentOf(path)));
  }

  #filesEndingIn(ending: string): readonly string[] {
    const found = this.#endings.get(ending) ?? this.#dataFiles.filter((path) => path.endsWith(ending));
    this.#endings.set(ending, found);
    return found;
  }
}

function withAliases(changedPaths: readonly string[], repository: Repository): string[] {
  if (changedPaths.length === 0) return [];
  const paths = new Set(changedPaths.flatMap((path) => [path, repository.realPathOf(path)]));
  const linksTo = groupBy(repository.links(), (link) => repository.realPathOf(link));
  const toChanged = [...linksTo].flatMap(([target, links]) =>
    [...ancestry(target)].some((above) => paths.has(above)) ? links : [],
  );
  const throughFolders = [...paths, ...toChanged].flatMap((path) =>
    [...ancestry(parentOf(path))].flatMap((above) =>
      (linksTo.get(above) ?? []).map((link) => link + path.slice(above.length)),
    ),
  );
  return [...new Set([...paths, ...toChanged, ...throughFolders])];
}

function foldersUpToModule(start: string, repository: Repository): string[] {
  const folders = [...ancestry(start)];
  const module = folders.findIndex((folder) => !PART_OF_PARENT.test(folder) && repository.holdsConfiguration(folder));
  return module < 0 ? folders : folders.slice(0, module + 1);
}
