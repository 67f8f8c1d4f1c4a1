import { append, isLoadedByName, isVariableFile, type Repository } from '../../deployments/index.js';
import { groupBy } from '../../diagnostics/index.js';
import { ancestry, nameOf, parentOf } from '../../host/index.js';

/** Some files that a root may read. */
export interface Read {
  readonly path: string;
  /**
   * The `file` at the path, the `children` of the folder, its whole `tree`, or its `module`: the tree less the modules in
   * it, and less the variable files that have to be asked for.
   */
  readonly extent: 'file' | 'children' | 'module' | 'tree';
  /** Narrows those down. It is asked only about files that changed, so it may take its time. */
  readonly fits?: (path: string) => boolean;
}

/** Folders that belong to the module above them even when they hold configuration. */
const PART_OF_PARENT = /\/(?:tests|\.terraform\/.*)$/;

/** The changed paths under all their names: as git gives them, with links followed, and through the links to them. */
export class ChangedPaths {
  readonly #repository: Repository;
  readonly #paths: ReadonlySet<string>;
  /** For each extent, the changed paths that it holds, by the path that it starts at. */
  readonly #held: Readonly<Record<Read['extent'], ReadonlyMap<string, readonly string[]>>>;

  constructor(changedPaths: readonly string[], repository: Repository) {
    const paths = withAliases(changedPaths, repository);
    const heldBy = (startsOf: (path: string) => Iterable<string>): Map<string, string[]> => {
      const held = new Map<string, string[]>();
      for (const path of paths) for (const start of startsOf(path)) append(held, start, path);
      return held;
    };
    this.#repository = repository;
    this.#paths = new Set(paths);
    this.#held = {
      file: new Map(),
      children: heldBy((path) => [parentOf(path)]),
      module: heldBy((path) => (isChosen(path, repository) ? [] : foldersUpToModule(parentOf(path), repository))),
      tree: heldBy((path) => ancestry(parentOf(path))),
    };
  }

  touch({ path, extent, fits }: Read): boolean {
    return [...new Set([path, this.#repository.realPathOf(path)])].some(
      (name) =>
        [...ancestry(name)].some((above) => this.#paths.has(above)) ||
        this.#held[extent].get(name)?.some((each) => fits?.(each) ?? true),
    );
  }
}

/** A variable file that has to be asked for bears only on the deployments that use it. */
export function isChosen(path: string, repository: Repository): boolean {
  const name = nameOf(path);
  return isVariableFile(name) && !(isLoadedByName(name) && repository.holdsConfiguration(parentOf(path)));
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
