import { holdsConfiguration, type Deployment, type Root } from '../../deployments/index.js';
import type { RunReport } from '../../findings/index.js';
import { parentOf, type FileSystem } from '../../host/index.js';
import type { ComparedRoot } from '../../session/index.js';
import type { Selection } from '../selection.js';
import type { Base } from './base.js';

const SAMPLE_FOLDER = /(^|\/)_?(examples?|samples?|tests?|fixtures?)(\/|$)/;

export interface RootsWithBase extends Pick<RunReport, 'noLongerManaged'> {
  readonly roots: readonly ComparedRoot[];
}

/** Finds what each root and each of its deployments was in the base. */
export async function pairWithBase(base: Base, { discovery, found, roots }: Selection): Promise<RootsWithBase> {
  const { settings, host } = discovery;
  const { renames, changedPaths } = base;
  const formerRoots = changedPaths.length > 0 ? (await base.discovery()).roots : found;
  const unclaimed = new Map(formerRoots.map((root) => [root.directory, root]));
  const top = settings.repositoryDirectory;
  const files = { before: base.host.filesIn(top), now: host.filesIn(top) };
  const changedFolders = new Set(changedPaths.map(parentOf));
  const modules = new Set(found.filter(({ role }) => role === 'module').map(({ name }) => name));
  const formerOf = new Map<string, ComparedRoot['former']>();
  const gone: { root: Root; deployments: readonly Deployment[] }[] = [];
  for (const root of found.filter(({ repositoryDirectory }) => repositoryDirectory === settings.repositoryDirectory)) {
    const directory = unclaimed.has(root.directory) ? root.directory : formerDirectory(root, renames, files);
    const former = directory === undefined ? undefined : (unclaimed.get(directory) ?? asItWas(root, files.before));
    unclaimed.delete(directory ?? root.directory);
    const pairs = former ? pairDeployments(root, former, renames) : new Map<Deployment, Deployment>();
    const names = Array.from(pairs, ([now, before]) => [now.name, before.name] as const);
    const isChangedLibrary = changedFolders.has(root.directory) && isLibrary(root, modules);
    formerOf.set(root.directory, { root: former, deploymentNames: names, isChangedLibrary });
    const kept = new Set(pairs.values());
    if (former && root.deployments.length > 0) {
      gone.push({ root, deployments: former.deployments.filter((each) => !kept.has(each)) });
    }
  }
  const deleted = [...unclaimed.values()].filter(
    ({ role, directory }) => role !== 'module' && isDeleted(directory, files.now),
  );
  const noLongerManaged = [
    ...gone.flatMap(({ root, deployments }) => deployments.map(({ name }) => ({ root: root.name, deployment: name }))),
    ...deleted.flatMap(({ name: root, deployments }) =>
      (deployments.length > 0 ? deployments : [{ name: 'default' }]).map(({ name }) => ({ root, deployment: name })),
    ),
  ];
  return {
    roots: roots.map((root) => ({
      ...root,
      former: root.isForOtherBranches ? undefined : formerOf.get(root.directory),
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

/** By name, else by files and workspace, else because each side has only the one. */
function pairDeployments(root: Root, former: Root, renames: ReadonlyMap<string, string>): Map<Deployment, Deployment> {
  const pairs = new Map<Deployment, Deployment>();
  const unpaired = new Set(former.deployments);
  const pairBy = (keyOf: (deployment: Deployment, formerPath: (path: string) => string) => string): void => {
    const byKey = new Map(Array.from(unpaired, (before) => [keyOf(before, (path) => path), before]));
    for (const now of root.deployments.filter((each) => !pairs.has(each))) {
      const before = byKey.get(keyOf(now, (path) => renames.get(path) ?? path));
      if (before && unpaired.delete(before)) pairs.set(now, before);
    }
  };
  pairBy(({ name }) => name);
  pairBy(({ varFiles, workspace }, formerPath) => JSON.stringify([varFiles.map(formerPath), workspace]));
  if (root.deployments.length === 1 && former.deployments.length === 1) pairBy(({ workspace }) => workspace ?? '');
  return pairs;
}
