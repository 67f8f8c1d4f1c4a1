import { isConfigurationFile } from '../../config/index.js';
import { holdsConfiguration, isVariableFile, type Deployment, type Root } from '../../deployments/index.js';
import type { RunReport } from '../../findings/index.js';
import { nameOf, parentOf, type FileSystem } from '../../host/index.js';
import type { ComparedRoot, DeploymentPair } from '../../session/index.js';
import type { RootSelection } from '../selection.js';
import type { Base } from './base.js';
import { deploymentsOf, pairDeployments } from './deployment-pairs.js';
import { StateAddresses } from './state-addresses.js';

const SAMPLE_FOLDER = /(^|\/)_?(examples?|samples?|tests?|fixtures?)(\/|$)/;

export interface RootsWithBase extends Pick<RunReport, 'noLongerManaged'> {
  readonly roots: readonly ComparedRoot[];
}

/** Finds what each root and each of its deployments was in the base. A deployment is known by the address of its state. */
export async function pairWithBase(base: Base, { discovery, found, roots }: RootSelection): Promise<RootsWithBase> {
  const { settings, host } = discovery;
  const { renames, changedPaths } = base;
  const formerDiscovery = changedPaths.length > 0 ? await base.discovery() : discovery;
  const states = { before: new StateAddresses(formerDiscovery), now: new StateAddresses(discovery) };
  const top = settings.repositoryDirectory;
  const files = { before: base.host.filesIn(top), now: host.filesIn(top) };
  const [rootsNow, rootsBefore] = [found, formerDiscovery.roots].map(
    (all) => new Map(all.map((root) => [root.directory, root])),
  );
  const changedFolders = new Set(changedPaths.map(parentOf));
  const changesData = changedPaths.some((path) => !isConfigurationFile(nameOf(path)) && !isVariableFile(nameOf(path)));
  const modules = new Set(found.filter(({ role }) => role === 'module').map(({ name }) => name));

  /** The root that kept its state at this one's address, wherever that lay. Where none is known to, the folder is the clue. */
  const formerOf = (root: Root): Root | undefined => {
    const address = states.now.of(root);
    const hasLeft = ({ directory }: Root): boolean => {
      const successor = rootsNow?.get(directory);
      return successor ? states.now.of(successor) !== address : isDeleted(directory, files.now);
    };
    const holders = states.before.rootsAt(address);
    const holder = holders.find(({ directory }) => directory === root.directory) ?? holders.find(hasLeft);
    const directory =
      holder?.directory ?? (rootsBefore?.has(root.directory) ? root.directory : formerDirectory(root, renames, files));
    return directory === undefined ? undefined : (rootsBefore?.get(directory) ?? asItWas(root, files.before));
  };

  const formers = new Map<string, ComparedRoot['former']>();
  const noLongerManaged: { root: string; deployment: string }[] = [];
  for (const root of found.filter(({ repositoryDirectory }) => repositoryDirectory === top)) {
    const former = formerOf(root);
    const { pairs = [], gone = [] } = former ? pairDeployments(root, former, renames) : {};
    formers.set(root.directory, {
      root: former,
      pairs: withSharedStates(root, former, pairs, states),
      isChangedLibrary: changedFolders.has(root.directory) && isLibrary(root, modules),
      changesData,
    });
    if (root.role !== 'module') {
      noLongerManaged.push(...gone.map(({ name }) => ({ root: root.name, deployment: name })));
    }
  }
  const claimed = new Set([...formers.values()].map((former) => former?.root?.directory));
  for (const former of formerDiscovery.roots) {
    const { name: root, role, directory } = former;
    if (role === 'module' || claimed.has(directory) || !(formers.has(directory) || isDeleted(directory, files.now))) {
      continue;
    }
    noLongerManaged.push(...deploymentsOf(former).map(({ name }) => ({ root, deployment: name })));
  }
  return {
    roots: roots.map((root) => ({
      ...root,
      former: root.isForOtherBranches ? undefined : formers.get(root.directory),
    })),
    // They belong to no shard, so the first names them.
    noLongerManaged: (settings.shard?.index ?? 0) === 0 ? noLongerManaged : [],
  };
}

/** A module that nothing here deploys is there for other repositories, whose calls a change cannot update. */
function isLibrary({ role, checkedThrough = [] }: Root, modules: ReadonlySet<string>): boolean {
  return role === 'module' && checkedThrough.every((caller) => modules.has(caller) || SAMPLE_FOLDER.test(caller));
}

/** The folder itself if it held configuration, or else the one that its files were moved out of. */
function formerDirectory(
  { directory }: Root,
  renames: ReadonlyMap<string, string>,
  files: { before: FileSystem; now: FileSystem },
): string | undefined {
  if (holdsConfiguration(files.before, directory)) return directory;
  const sources = [...renames].flatMap(([path, previousPath]) =>
    parentOf(path) === directory ? parentOf(previousPath) : [],
  );
  return sources.find((source) => isDeleted(source, files.now));
}

function isDeleted(directory: string, files: FileSystem): boolean {
  return !holdsConfiguration(files, directory) && files.kindOf(`${directory}/terragrunt.hcl`) !== 'file';
}

/** For a root that the same options would not find in the base: its deployments, as far as their files were there. */
function asItWas(root: Root, files: FileSystem): Root {
  const existed = ({ varFiles }: Deployment): boolean => varFiles.every((path) => files.kindOf(path) !== 'missing');
  return { ...root, deployments: root.deployments.filter(existed) };
}

/** Names another writer for each deployment that the change brings to a state which has one. */
function withSharedStates(
  root: Root,
  former: Root | undefined,
  pairs: readonly DeploymentPair[],
  states: Readonly<Record<'before' | 'now', StateAddresses>>,
): DeploymentPair[] {
  const byName = new Map(pairs.map((pair) => [pair.deployment, pair]));
  const keepsLocation = former !== undefined && states.before.of(former) === states.now.of(root);
  const formerWorkspaces = new Map(
    keepsLocation ? deploymentsOf(former).map(({ name, workspace }) => [name, workspace ?? 'default']) : [],
  );
  return deploymentsOf(root).flatMap((deployment) => {
    const pair = byName.get(deployment.name);
    const keepsState = pair?.formerNames.some(
      (name) => formerWorkspaces.get(name) === (deployment.workspace ?? 'default'),
    );
    const [other] = keepsState ? [] : states.now.sharersOf(root, deployment);
    if (!other) return pair ?? [];
    const sharesStateWith =
      deploymentsOf(other.root).length > 1 ? `${other.root.name} (${other.deployment.name})` : other.root.name;
    return { deployment: deployment.name, formerNames: [], sure: true, ...pair, sharesStateWith };
  });
}
