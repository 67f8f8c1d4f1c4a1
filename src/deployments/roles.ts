import { isConfigurationFile } from '../config/index.js';
import { ancestry, isWithin, parentOf } from '../host/index.js';
import { append } from './append.js';
import { isLibraryFolder, isSampleFolder, namesBelow } from './discovery/names.js';
import type { ScannedCode } from './scan/file-facts.js';
import type { Folder } from './scan/folder.js';
import type { Repository } from './scan/repository.js';

/** A folder of the run, before it is known whether others call it. */
export interface Caller {
  readonly name: string;
  readonly directory: string;
  /** It is checked for its own sake even if others call it. */
  readonly isRoot: boolean;
  /** The folders of the modules that it is made of: its own, or a Terragrunt unit's source. */
  readonly modules: readonly string[];
}

/** For each folder that is only called, the names of the folders that reach it and are themselves checked. */
export function findCallers(folders: readonly Caller[], repository: Repository): Map<string, string[]> {
  const reachable = repository.modulesFrom(folders.flatMap(({ modules }) => modules));
  const called = new Set(
    [
      ...[...reachable].flatMap((module) => repository.folder(module).calls),
      ...folders.flatMap(({ directory, modules }) => modules.filter((module) => module !== directory)),
    ].map((path) => repository.realPathOf(path)),
  );
  const callers = new Map<string, string[]>();
  const checked = new Set<Caller>();
  const check = (folder: Caller): void => {
    checked.add(folder);
    for (const module of repository.modulesFrom(folder.modules)) append(callers, module, folder.name);
  };
  for (const folder of folders) if (folder.isRoot || !called.has(folder.directory)) check(folder);
  // Modules that only call each other.
  for (const folder of folders) if (!checked.has(folder) && !callers.has(folder.directory)) check(folder);
  return new Map(
    folders.filter((folder) => !checked.has(folder)).map(({ directory }) => [directory, callers.get(directory) ?? []]),
  );
}

/** For each folder whose every file is linked into others, the names of those. Alone, it is only a part of a module. */
export function findLinkers(folders: readonly Caller[], repository: Repository): Map<string, string[]> {
  const linkers = new Map<string, string[]>();
  for (const { name, directory } of folders) {
    for (const entry of repository.entries(directory)) {
      if (!entry.isLink || !isConfigurationFile(entry.name)) continue;
      const target = repository.realPathOf(`${directory}/${entry.name}`);
      if (parentOf(target) !== directory) append(linkers, target, name);
    }
  }
  const holdsOthers = new Set(folders.flatMap(({ directory }) => [...ancestry(parentOf(directory))]));
  const linked = [...new Set([...linkers.keys()].map(parentOf))].filter((directory) =>
    repository
      .folder(directory)
      .configuration.every(
        (file) => linkers.has(`${directory}/${file.name}`) || (holdsOthers.has(directory) && onlySetsUpProviders(file)),
      ),
  );
  const namesOf = (directory: string): string[] =>
    repository.filesOf(directory, isConfigurationFile).flatMap((path) => linkers.get(path) ?? []);
  return new Map(linked.map((directory) => [directory, [...new Set(namesOf(directory))]]));
}

/** Above the roots that link to its neighbours, such a file is there to be copied. */
function onlySetsUpProviders({ traits, variables }: ScannedCode): boolean {
  return (
    traits.length > 0 &&
    variables.length === 0 &&
    traits.every((trait) => trait === 'settings' || trait === 'provider-settings')
  );
}

/** Whether a folder that nothing in the run calls or deploys is written to be called. `isTop` where the search began. */
export function looksLikeModule(folder: Folder, isTop: boolean, repository: Repository): boolean {
  const { directory } = folder;
  const names = namesBelow(repository.directory, directory);
  if (folder.has('needs-caller')) return true;
  if (names.findLastIndex(isSampleFolder) > names.findLastIndex(isLibraryFolder)) return false;
  if (names.some(isLibraryFolder)) return true;
  if (isTop || folder.has('provider-settings') || folder.variables.size === 0) return false;
  const isLocked = repository.entries(directory).some(({ name }) => name === '.terraform.lock.hcl');
  return !isLocked && folder.calls.every((called) => isWithin(directory, called));
}
