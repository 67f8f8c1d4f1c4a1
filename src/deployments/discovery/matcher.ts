import { ancestry, isWithin, nameOf, parentOf } from '../../host/index.js';
import { append } from '../append.js';
import { isUnitFile, stemOf } from '../file-names.js';
import type { Folder } from '../scan/folder.js';
import type { Repository } from '../scan/repository.js';
import { isLibraryFolder, isSampleFolder, isStage, mayBeBase, mentions, namesBelow, plain } from './names.js';
import { holdsBackendSettings, isSample } from './samples.js';

export interface Match {
  readonly roots: readonly Folder[];
  /** The file lies in the root's folder or below it, is named after the roots, or is there for any that it suits. */
  readonly kind: 'own' | 'named' | 'shared';
}

/** Finds the roots that a variable file is for, by its place, its name and the variables that it sets. */
export class Matcher {
  readonly #repository: Repository;
  readonly #roots = new Map<string, Folder>();
  /** For each folder, the roots below it that may take a file from outside their own folders. */
  readonly #below = new Map<string, Folder[]>();

  constructor(repository: Repository) {
    this.#repository = repository;
    const folders = repository.configurationFolders().map((directory) => repository.folder(directory));
    const called = new Set(folders.flatMap(({ calls }) => calls.map((path) => repository.realPathOf(path))));
    for (const folder of folders) {
      const { directory } = folder;
      const isDeployable = folder.has('backend') || folder.has('provider-settings') || folder.automaticFiles.length > 0;
      if (!isDeployable && (called.has(directory) || !folder.has('content'))) continue;
      this.#roots.set(directory, folder);
      for (const above of ancestry(parentOf(directory))) {
        const names = namesBelow(above, directory);
        const isAside = names.some(isSampleFolder) || (!folder.has('backend') && names.some(isLibraryFolder));
        if (isAside || !isWithin(repository.directory, above)) break;
        append(this.#below, above, folder);
      }
    }
  }

  /** Looks in each folder from the file's own upwards, until one has roots that the file suits. */
  match(path: string): Match | 'sample' | 'backend' | undefined {
    const repository = this.#repository;
    const variables = repository.variableFile(path)?.variables ?? [];
    for (const home of ancestry(parentOf(path))) {
      const own = this.#roots.get(home);
      const below = this.#below.get(home) ?? [];
      const isLast = own !== undefined || home === repository.directory || this.#keepsItsFiles(home);
      if (below.length === 0 && !isLast) continue;
      const names = [...namesBelow(home, parentOf(path)), stemOf(nameOf(path))];
      if (isSample(path, home, repository)) return 'sample';
      const hasBackend = own?.has('backend') === true || below.some((root) => root.has('backend'));
      if (holdsBackendSettings(names, variables, hasBackend)) return 'backend';
      const found = bestMatch({ names: names.map(plain), variables }, home, own, below);
      if (found || isLast) return found;
    }
    return undefined;
  }

  /** What lies in a module or a Terragrunt unit is not meant for the roots around it. */
  #keepsItsFiles(directory: string): boolean {
    const repository = this.#repository;
    return repository.folder(directory).has('content') || repository.filesOf(directory, isUnitFile).length > 0;
  }
}

interface Candidate {
  /** Of the folders on the way to the file, and its own. */
  readonly names: readonly string[];
  readonly variables: readonly string[];
}

function bestMatch(
  file: Candidate,
  home: string,
  own: Folder | undefined,
  below: readonly Folder[],
): Match | undefined {
  const { names, variables } = file;
  const declaredBy = (roots: readonly Folder[]): number =>
    variables.filter((name) => roots.some((root) => root.variables.has(name))).length;
  const isNamedAfter = (root: Folder): boolean => {
    const name = plain(nameOf(root.directory));
    const least = mayBeBase(name) ? variables.length : Math.min(variables.length, 1);
    return names.some((each) => mentions(each, name)) && declaredBy([root]) >= least;
  };
  const possible = below.filter((root) => !isForOtherStage(names, namesBelow(home, root.directory)));
  const named = closest(possible.filter(isNamedAfter), names, home);
  if (named.length > 0) return { roots: named, kind: 'named' };
  const sharing = possible.filter((root) => declaredBy([root]) > 0);
  const suitsOwn = own !== undefined && declaredBy([own]) >= Math.min(variables.length, 1);
  if (suitsOwn && declaredBy([own]) >= declaredBy(sharing)) return { roots: [own], kind: 'own' };
  const roots = [...(suitsOwn ? [own] : []), ...closest(sharing, names, home)];
  return roots.length > 0 && declaredBy(roots) * 2 >= variables.length ? { roots, kind: 'shared' } : undefined;
}

/** `vars/prod.tfvars` is not for `live/dev/app`. */
function isForOtherStage(fileNames: readonly string[], rootNames: readonly string[]): boolean {
  const stages = rootNames.filter(isStage).map(plain);
  return (
    stages.length > 0 &&
    fileNames.some(isStage) &&
    !stages.some((stage) => fileNames.some((name) => mentions(name, stage)))
  );
}

/** The roots whose paths have the most in common with the file's. */
function closest(roots: readonly Folder[], fileNames: readonly string[], home: string): Folder[] {
  const scores = roots.map(
    ({ directory }) =>
      namesBelow(home, directory)
        .map(plain)
        .filter((part) => !mayBeBase(part) && fileNames.some((name) => mentions(name, part)))
        .join('').length,
  );
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return roots.filter((_, at) => scores[at] === best);
}
