import type { Deployment, Root, Survey } from '../../deployments/index.js';
import { groupBy, quote } from '../../diagnostics/index.js';
import { absolutePath, isWithin, parentOf, relativePath, type FileSystem } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import { ChangedPaths, isChosen, type Read } from './change.js';
import { readsOf } from './reads.js';

export interface Affected {
  /** Each with the deployments that are affected. */
  readonly roots: readonly Root[];
  /** The changed paths that lie in no root's modules, and that no deployment names. */
  readonly unreached: readonly string[];
}

/**
 * The roots and deployments whose verdict the changed paths can alter. When in doubt, one is among them.
 * `before` shows the files as they were, where that is known.
 */
export async function findAffected(
  survey: Survey,
  changedPaths: readonly string[],
  before: FileSystem | undefined,
  settings: Settings,
  notes: string[],
): Promise<Affected> {
  const { repository, roots, config } = survey;
  if (repository.directory !== settings.repositoryDirectory) return { roots, unreached: [] };
  const setup =
    changedPaths.find((path) => config.sources.includes(path) || setsUpTheRun(path, settings)) ??
    settings.policySets?.find(({ editedPath }) => editedPath !== undefined)?.editedPath;
  if (setup !== undefined) {
    notes.push(`Every root was validated, since ${quote(relativePath(repository.directory, setup))} changed.`);
  }
  const change = new ChangedPaths(changedPaths, repository);
  const reads = new Map<string, readonly Read[]>();
  for (const root of [...roots, ...unitsOutside(survey)]) {
    reads.set(root.directory, await readsOf(root, survey, settings, before));
  }
  const isTouched = (directory: string): boolean => reads.get(directory)?.some((read) => change.touch(read)) === true;
  const whole = withDownstream(
    [...reads.keys()].filter((directory) => setup !== undefined || isTouched(directory)),
    survey,
  );
  const usesChangedFile = ({ varFiles }: Deployment): boolean =>
    varFiles.some((path) => change.touch({ path, extent: 'file' }));
  const affected = roots.flatMap((root) => (whole.has(root.directory) ? root : (narrow(root, usesChangedFile) ?? [])));

  const named = affected.flatMap(({ directory, deployments }) => [
    directory,
    ...deployments.flatMap(({ varFiles }) => varFiles),
    ...(reads.get(directory) ?? []).flatMap(({ path, fits }) => (fits ? [] : path)),
  ]);
  const real = new Set(Array.from(new Set(named), (path) => repository.realPathOf(path)));
  const isReached = (path: string): boolean =>
    real.has(path) || (real.has(parentOf(path)) && !isChosen(path, repository));
  return { roots: affected, unreached: changedPaths.filter((path) => !isReached(path)) };
}

/** The units that the run does not cover, but that one of its units waits for. */
function unitsOutside({ roots, makeup, repository }: Survey): Root[] {
  const covered = new Set(roots.map(({ directory }) => directory));
  return [...makeup.keys()]
    .filter((directory) => !covered.has(directory))
    .map((directory) => ({
      name: directory,
      directory,
      repositoryDirectory: repository.directory,
      role: 'unit',
      deployments: [],
    }));
}

/** A unit reads all that the units read which it waits for. */
function withDownstream(directories: readonly string[], { makeup }: Survey): Set<string> {
  const links = [...makeup].flatMap(([unit, { dependencies = [] }]) =>
    dependencies.map((awaited) => ({ unit, awaited })),
  );
  const linksTo = groupBy(links, ({ awaited }) => awaited);
  const reached = new Set(directories);
  for (const directory of reached) for (const { unit } of linksTo.get(directory) ?? []) reached.add(unit);
  return reached;
}

function narrow(root: Root, isAffected: (deployment: Deployment) => boolean): Root | undefined {
  const deployments = root.deployments.filter(isAffected);
  const kept = new Set(deployments);
  const skipped = root.deployments.filter((each) => !kept.has(each)).map(({ name }) => name);
  const skippedDeployments = [...skipped, ...(root.skippedDeployments ?? [])];
  return deployments.length === 0 ? undefined : { ...root, deployments, skippedDeployments };
}

/** A workflow holds our options, and the CLI configuration says where providers come from. */
export function setsUpTheRun(path: string, { repositoryDirectory, workingDirectory, environment }: Settings): boolean {
  const cliConfig = environment.TF_CLI_CONFIG_FILE;
  if (cliConfig && path === absolutePath(workingDirectory, cliConfig)) return true;
  return isWithin(absolutePath(repositoryDirectory, '.github/workflows'), path);
}
