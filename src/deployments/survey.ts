import { LIMITS, noProblems, type Problems } from '../diagnostics/index.js';
import { absolutePath, ancestry } from '../host/index.js';
import type { Settings } from '../options/index.js';
import { readProjects } from './atlantis/projects.js';
import { findAtmosStacks } from './atmos.js';
import { readConfigFile } from './config-file/config-file.js';
import type { ConfigFile } from './config-file/model.js';
import { stateFinder } from './contracts/upstream.js';
import type { Pairing } from './discovery/pairing.js';
import { tooManyDeployments } from './messages.js';
import type { Root } from './model.js';
import { findCallers, findLinkers, looksLikeModule, type Caller } from './roles.js';
import type { Repository } from './scan/repository.js';
import { searchPaths, type Search, type SearchedFolder } from './search.js';
import { withSharedVariables } from './shared-files.js';
import { DeploymentSources, type Chosen } from './sources.js';
import { surveyUnits } from './terragrunt/survey.js';

/** What a root is made from, besides its variable files. */
interface Makeup extends Pick<Chosen, 'read' | 'sought'> {
  /** The folders of its outermost modules. */
  readonly modules: readonly string[];
  /** For a unit, the folders of the units that it waits for. */
  readonly dependencies?: readonly string[];
  /** Nothing shows that it is meant to be checked alone. */
  readonly mayBeFragment?: boolean;
}

/** What the paths of a run cover in one repository. */
export interface Survey extends Search {
  readonly repository: Repository;
  readonly config: ConfigFile;
  readonly roots: readonly Root[];
  /** By the root's folder. */
  readonly makeup: ReadonlyMap<string, Makeup>;
  /** The folders that hold Atmos's stack files. */
  readonly atmosStacks: readonly string[];
  readonly problems: Problems;
  pairing(): Pairing;
}

interface Candidate extends Caller, SearchedFolder {
  readonly chosen: Chosen;
}

export async function survey(paths: readonly string[], repository: Repository, settings: Settings): Promise<Survey> {
  const problems = noProblems();
  const config = await readConfigFile(repository, settings, problems);
  const { searched, isExcluded, emptyPaths } = await searchPaths(paths, config.exclude, repository, settings, problems);
  const tops = new Set(paths.map((path) => absolutePath(settings.workingDirectory, path)));
  const projects = await readProjects(repository, settings, problems);
  const sources = new DeploymentSources(repository, { config, projects, isExcluded }, settings, problems);
  const terragrunt = await surveyUnits(searched, isExcluded, repository, settings);
  const candidates: Candidate[] = [];
  for (const each of searched.filter(({ directory, isModule }) => isModule && !terragrunt.isUnit(directory))) {
    const folder = repository.folder(each.directory);
    const chosen = await sources.choose(folder);
    // The source of a unit has a backend block and variable files for the unit's sake.
    const showsRoot = chosen.provesRoot || folder.has('backend') || folder.automaticFiles.length > 0;
    const isRoot = each.isNamed || (showsRoot && !terragrunt.isSource(each.directory));
    candidates.push({ ...each, chosen, isRoot, modules: [each.directory] });
  }

  const callers = findCallers([...candidates, ...terragrunt.callers], repository);
  const linkers = new Map([...findLinkers(candidates, repository), ...terragrunt.readersOfFragments]);
  const statesReadBy = stateFinder(repository);
  const makeup = new Map<string, Makeup>(terragrunt.makeup);
  const roots = candidates.map(({ name, directory, chosen, isRoot, isNamed, modules }): Root => {
    const folder = repository.folder(directory);
    const isDeployed = isNamed || chosen.provesRoot || folder.automaticFiles.length > 0;
    const module = {
      name,
      directory,
      repositoryDirectory: repository.directory,
      role: 'module',
      deployments: [],
      generatedNames: isDeployed ? undefined : terragrunt.generatedNamesFor(directory),
    } as const;
    const isTop = tops.has(directory);
    makeup.set(directory, {
      ...chosen,
      modules,
      mayBeFragment: !isRoot && !isTop && !folder.has('settings') && !callers.has(directory),
    });
    const linkedInto = isDeployed ? undefined : linkers.get(directory);
    if (linkedInto) return { ...module, checkedThrough: linkedInto, isLinkTarget: true };
    const checkedThrough = callers.get(directory);
    if (checkedThrough) return { ...module, checkedThrough };
    const deployments = sources.complete(folder, chosen);
    const isGiven = deployments.some(({ source, guessed }) => source === 'flags' && !guessed);
    if (!isRoot && looksLikeModule(folder, isTop || isGiven, repository)) return module;
    if (deployments.length > LIMITS.deployments.most) problems.unchecked.push(tooManyDeployments(name, directory));
    return {
      ...module,
      ...chosen.facts,
      role: 'root',
      deployments: deployments.slice(0, LIMITS.deployments.most),
      upstream: statesReadBy(directory, modules),
    };
  });
  const pairing = (): Pairing => sources.pairing;
  return {
    repository,
    config,
    searched,
    isExcluded,
    emptyPaths,
    roots: inSearchOrder([...withSharedVariables(roots, pairing, repository), ...terragrunt.units], searched),
    makeup,
    atmosStacks: await findAtmosStacks(searched, repository),
    problems,
    pairing,
  };
}

/** The units of a stack stand where the stack does. */
function inSearchOrder(roots: readonly Root[], searched: readonly SearchedFolder[]): Root[] {
  const positions = new Map(searched.map(({ directory }, at) => [directory, at]));
  const positionOf = ({ directory }: Root): number =>
    [...ancestry(directory)].map((each) => positions.get(each)).find((at) => at !== undefined) ?? 0;
  return roots
    .map((root) => ({ root, at: positionOf(root) }))
    .sort((a, b) => a.at - b.at)
    .map(({ root }) => root);
}
