import { ancestry, isWithin, nameOf, parentOf } from '../../host/index.js';
import { append } from '../append.js';
import { isUnitFile, stemOf } from '../file-names.js';
import type { Folder } from '../scan/folder.js';
import type { Repository } from '../scan/repository.js';
import { isLibraryFolder, isSampleFolder, isStage, mayBeBase, mentionedIn, namesBelow, plain } from './names.js';
import { Neighbourhood, type Neighbour } from './neighbourhood.js';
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
  readonly #keepers = new Map<string, boolean>();
  readonly #neighbourhoods = new Map<string, Neighbourhood>();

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
      const isLast = own !== undefined || home === repository.directory || this.#keepsItsFiles(home);
      if (!this.#below.has(home) && !isLast) continue;
      const names = [...namesBelow(home, parentOf(path)), stemOf(nameOf(path))];
      if (isSample(path, home, repository)) return 'sample';
      const below = this.#neighbourhoodOf(home);
      const hasBackend = own?.has('backend') === true || below.hasBackend;
      if (holdsBackendSettings(names, variables, hasBackend)) return 'backend';
      const found = bestMatch(
        { mentioned: mentionedIn(names.map(plain)), namesStage: names.some(isStage), variables },
        own,
        below,
      );
      if (found || isLast) return found;
    }
    return undefined;
  }

  #neighbourhoodOf(home: string): Neighbourhood {
    const found = this.#neighbourhoods.get(home) ?? new Neighbourhood(home, this.#below.get(home) ?? []);
    this.#neighbourhoods.set(home, found);
    return found;
  }

  /** What lies in a module or a Terragrunt unit is not meant for the roots around it. */
  #keepsItsFiles(directory: string): boolean {
    const repository = this.#repository;
    const keeps =
      this.#keepers.get(directory) ??
      (repository.folder(directory).has('content') || repository.filesOf(directory, isUnitFile).length > 0);
    this.#keepers.set(directory, keeps);
    return keeps;
  }
}

interface Candidate {
  /** What the names of the folders on the way to the file mention, and its own. */
  readonly mentioned: ReadonlySet<string>;
  readonly namesStage: boolean;
  readonly variables: readonly string[];
}

function bestMatch(file: Candidate, own: Folder | undefined, below: Neighbourhood): Match | undefined {
  const { mentioned, namesStage, variables } = file;
  const given = new Set(variables);
  const declaredBy = (roots: readonly Folder[]): number =>
    new Set(roots.flatMap((root) => [...root.variables].filter((name) => given.has(name)))).size;
  // `vars/prod.tfvars` is not for `live/dev/app`.
  const isForItsStage = ({ stages }: Neighbour): boolean =>
    !namesStage || stages.length === 0 || stages.some((stage) => mentioned.has(stage));
  const isNamedAfter = (neighbour: Neighbour): boolean =>
    mentioned.has(neighbour.name) &&
    isForItsStage(neighbour) &&
    declaredBy([neighbour.root]) >= (mayBeBase(neighbour.name) ? given.size : Math.min(given.size, 1));
  const named = below.closest(mentioned, isNamedAfter, () =>
    [...mentioned].flatMap((name) => below.byName.get(name) ?? []),
  );
  if (named.length > 0) return { roots: named, kind: 'named' };
  const suitsOwn = own !== undefined && declaredBy([own]) >= Math.min(given.size, 1);
  const declaredBelow = (): number =>
    [...given].filter((name) => below.byVariable.get(name)?.some(isForItsStage)).length;
  if (suitsOwn && declaredBy([own]) >= declaredBelow()) return { roots: [own], kind: 'own' };
  const sharing = below.closest(
    mentioned,
    (neighbour) => isForItsStage(neighbour) && declaredBy([neighbour.root]) > 0,
    () => variables.flatMap((name) => below.byVariable.get(name) ?? []),
  );
  const roots = [...(suitsOwn ? [own] : []), ...sharing];
  return roots.length > 0 && declaredBy(roots) * 2 >= given.size ? { roots, kind: 'shared' } : undefined;
}
