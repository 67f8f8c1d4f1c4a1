import { isConfigurationFile } from '../../config/index.js';
import type { Deployment, PublishedState, Root, Survey } from '../../deployments/index.js';
import { groupBy, quote } from '../../diagnostics/index.js';
import { absolutePath, globMatcher, isWithin, nameOf, parentOf, relativePath } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import { Change } from './change.js';
import { inputsOf } from './inputs.js';
import { mayLeaveItsModules } from './leaving.js';

export interface Affected {
  /** Each with the deployments that are affected. */
  readonly roots: readonly Root[];
  /** The changed paths that lie in no root's modules, and that no deployment names. */
  readonly unreached: readonly string[];
}

/** The roots and deployments whose verdict the changed paths can alter. When in doubt, one is among them. */
export async function findAffected(
  survey: Survey,
  changedPaths: readonly string[],
  settings: Settings,
  notes: string[],
): Promise<Affected> {
  const { repository, roots, makeup } = survey;
  if (repository.directory !== settings.repositoryDirectory) return { roots, unreached: [] };
  const setup = changedPaths.find((path) => path === survey.config.path || setsUpTheRun(path, settings));
  if (setup !== undefined) {
    notes.push(`Every root was validated, since ${quote(relativePath(repository.directory, setup))} changed.`);
  }
  const change = new Change(changedPaths, repository);
  const affected: Root[] = [];
  const reached = new Set<string>();
  const downstream = downstreamOfChange(survey, change, settings);
  for (const root of roots) {
    const { modules = [root.directory], read = [], sought = [] } = makeup.get(root.directory) ?? {};
    const inputs = inputsOf(modules, repository, settings.testDirectory);
    const varFiles = new Set(root.deployments.flatMap((deployment) => deployment.varFiles));
    const isWhole =
      setup !== undefined ||
      change.setsVersionOf(root.directory) ||
      change.reaches(inputs, () => mayLeaveItsModules(root, inputs, repository)) ||
      downstream.has(root.directory) ||
      read.some((path) => change.touches(path)) ||
      sought.some((path) =>
        [path, ...change.filesIn(path)].some((each) => !varFiles.has(each) && change.replaces(each)),
      ) ||
      root.upstream?.some((state) => changesOutputs(state, change)) === true ||
      (await lostVariableFile(root, change.deletedVariableFiles, settings));
    const narrowed = isWhole ? root : narrow(root, ({ varFiles }) => varFiles.some((path) => change.replaces(path)));
    if (narrowed === undefined) continue;
    affected.push(narrowed);
    for (const path of [root.directory, ...inputs.modules, ...inputs.paths, ...read, ...varFiles]) reached.add(path);
  }
  const real = new Set([...reached].map((path) => repository.realPathOf(path)));
  const isReached = (path: string): boolean => real.has(path) || (real.has(parentOf(path)) && !change.isChosen(path));
  return { roots: affected, unreached: changedPaths.filter((path) => !isReached(path)) };
}

/** The units that wait, directly or not, for one that the change reaches. */
function downstreamOfChange({ makeup, repository }: Survey, change: Change, { testDirectory }: Settings): Set<string> {
  const links = [...makeup].flatMap(([unit, { dependencies = [] }]) =>
    dependencies.map((awaited) => ({ unit, awaited })),
  );
  const linksTo = groupBy(links, ({ awaited }) => awaited);
  const reached = new Set(
    [...linksTo.keys()].filter((directory) => {
      const { modules = [], read = [] } = makeup.get(directory) ?? {};
      return change.reaches(inputsOf(modules, repository, testDirectory)) || read.some((path) => change.touches(path));
    }),
  );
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
function setsUpTheRun(path: string, { repositoryDirectory, workingDirectory, environment }: Settings): boolean {
  const cliConfig = environment.TF_CLI_CONFIG_FILE;
  if (cliConfig && path === absolutePath(workingDirectory, cliConfig)) return true;
  return isWithin(absolutePath(repositoryDirectory, '.github/workflows'), path);
}

/** Any of its files may have held an output before the change. */
function changesOutputs({ directory }: PublishedState, change: Change): boolean {
  return change.replaces(directory) || change.filesIn(directory).some((path) => isConfigurationFile(nameOf(path)));
}

/** A deleted file may have been a layer of any deployment near it, or a deployment of its own. */
async function lostVariableFile(root: Root, deleted: readonly string[], settings: Settings): Promise<boolean> {
  if (deleted.length === 0) return false;
  const patterns = [...settings.varFileLayers, ...settings.varFiles];
  const matchers = await Promise.all(patterns.map((pattern) => globMatcher(root.directory, pattern)));
  const inUse = root.deployments.flatMap(({ varFiles }) => varFiles);
  const isNear = (path: string): boolean =>
    isWithin(root.directory, path) ||
    path.split(/[/.]/).includes(nameOf(root.directory)) ||
    inUse.some((other) => isWithin(parentOf(parentOf(path)), other));
  return deleted.some((path) => isNear(path) || matchers.some((matches) => matches(path)));
}
