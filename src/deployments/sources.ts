import type { Problems } from '../diagnostics/index.js';
import { isWithin, parentOf } from '../host/index.js';
import type { Settings } from '../options/index.js';
import { ATLANTIS_FILE, deploymentsOfProjects, factsOfProjects, type Project } from './atlantis/projects.js';
import type { ConfigFile } from './config-file/model.js';
import { defaultDeployments } from './defaults.js';
import { guessDeployments } from './discovery/guesses.js';
import { pairVariableFiles, type Pairing } from './discovery/pairing.js';
import { deploymentsOfFlags, inWorkspaces } from './flags.js';
import type { Deployment, Root } from './model.js';
import type { Folder } from './scan/folder.js';
import type { Repository } from './scan/repository.js';
import type { PathTest } from './search.js';

/** The deployments that something other than a folder's own code gives it. */
export interface Chosen {
  readonly deployments: readonly Deployment[];
  /** It is deployed, even if other folders call it too. */
  readonly provesRoot: boolean;
  /** What else a declaration says of the root. */
  readonly facts?: Pick<Root, 'tool' | 'skippedDeployments' | 'isForOtherBranches'>;
  /** The files whose content decided this. */
  readonly read?: readonly string[];
  /** The paths whose presence did. */
  readonly sought?: readonly string[];
}

interface Declarations {
  readonly config: ConfigFile;
  readonly projects: ReadonlyMap<string, readonly Project[]>;
  readonly isExcluded: PathTest;
}

/** Asks the sources of deployments in turn: flags, .tfwalk.hcl, atlantis.yaml and discovery. The first with an answer wins. */
export class DeploymentSources {
  readonly #repository: Repository;
  readonly #declarations: Declarations;
  readonly #settings: Settings;
  readonly #problems: Problems;
  #pairing: Pairing | undefined;

  constructor(repository: Repository, declarations: Declarations, settings: Settings, problems: Problems) {
    this.#repository = repository;
    this.#declarations = declarations;
    this.#settings = settings;
    this.#problems = problems;
  }

  /** It takes a walk of the whole repository, which a root with no variables does not need. */
  get pairing(): Pairing {
    return (this.#pairing ??= pairVariableFiles(this.#repository, this.#declarations.isExcluded));
  }

  async choose(folder: Folder): Promise<Chosen> {
    const { directory } = folder;
    const repository = this.#repository;
    const { config, projects } = this.#declarations;
    const run = { settings: this.#settings, host: repository.host };
    const given = await deploymentsOfFlags({ directory, repositoryDirectory: repository.directory }, run);
    const isDeclared = config.roots.has(directory) || projects.has(directory);
    if (given.length > 0) {
      const hasOwnFiles = given.some(({ varFiles }) => varFiles.some((path) => isWithin(directory, parentOf(path))));
      return { deployments: given, provesRoot: isDeclared || hasOwnFiles };
    }
    if (config.roots.get(directory)?.length) {
      const { DeclaredRoot } = await import('./config-file/deployments.js');
      const { deployments, dependencies } = new DeclaredRoot(directory, config, repository, this.#problems);
      const { read, sought } = dependencies;
      return { deployments, provesRoot: deployments.length > 0, read: [...read], sought: [...sought] };
    }
    const ofAtlantis = projects.get(directory);
    if (ofAtlantis) {
      const guess = ({ workspace }: Project): Deployment[] => inWorkspaces(this.#guess(folder), [workspace]);
      const current = ofAtlantis.filter(({ isForOtherBranches }) => !isForOtherBranches);
      const deployments = deploymentsOfProjects(folder, current, guess, repository, this.#problems);
      const sought = ofAtlantis.map(({ workspace }) => `${directory}/env/${workspace}.tfvars`);
      const read = [`${repository.directory}/${ATLANTIS_FILE}`];
      return { deployments, provesRoot: true, facts: factsOfProjects(ofAtlantis), read, sought };
    }
    const deployments = this.#guess(folder);
    return { deployments, provesRoot: isDeclared || deployments.length > 0 };
  }

  /** All the deployments of a root, in the workspaces that were given and each with a name of its own. */
  complete(folder: Folder, { deployments, facts }: Chosen): Deployment[] {
    if (facts?.isForOtherBranches) return [];
    const all = deployments.length > 0 ? deployments : defaultDeployments(folder, this.#settings);
    const counts = new Map<string, number>();
    return inWorkspaces(all, this.#settings.workspaces).map((deployment) => {
      const count = (counts.get(deployment.name) ?? 0) + 1;
      counts.set(deployment.name, count);
      return count === 1 ? deployment : { ...deployment, name: `${deployment.name} (${count})` };
    });
  }

  #guess(folder: Folder): Deployment[] {
    // `requireVars` means that the given values are all there are, so no files are guessed.
    const paired =
      folder.variables.size > 0 && !this.#settings.requireVars ? this.pairing.filesOf.get(folder.directory) : undefined;
    return paired ? guessDeployments(folder, paired, this.#repository) : [];
  }
}
