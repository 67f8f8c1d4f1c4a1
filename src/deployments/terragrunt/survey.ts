import { parentOf } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import { append } from '../append.js';
import { deploymentsOfFlags, inWorkspaces } from '../flags.js';
import type { Root } from '../model.js';
import type { Caller } from '../roles.js';
import type { Repository } from '../scan/repository.js';
import type { PathTest, SearchedFolder } from '../search.js';
import type { UnitUses } from './find-units.js';

/** What Terragrunt adds to the survey of a repository. */
interface UnitSurvey {
  readonly units: readonly Root[];
  readonly callers: readonly Caller[];
  /** By folder, also for the units outside the search that these wait for. */
  readonly makeup: ReadonlyMap<string, { modules: string[]; read: string[]; dependencies: string[] }>;
  /** For each folder that only holds text for `generate` blocks, the names of the units that read it. */
  readonly readersOfFragments: ReadonlyMap<string, string[]>;
  readonly isUnit: PathTest;
  readonly isSource: PathTest;
  /** For a folder among the sources of units, the names that a unit would generate for it. */
  readonly generatedNamesFor: (directory: string) => readonly string[] | undefined;
}

export async function surveyUnits(
  searched: readonly SearchedFolder[],
  isExcluded: PathTest,
  repository: Repository,
  settings: Settings,
): Promise<UnitSurvey> {
  const run = { settings, host: repository.host };
  const folders = new Set(searched.filter(({ isUnit }) => isUnit).map(({ directory }) => directory));
  const { units: found, uses } =
    folders.size > 0
      ? await (await import('./find-units.js')).findUnits([...folders], repository.directory, run)
      : { units: [], uses: new Map<string, UnitUses>() };
  const units: Root[] = [];
  for (const unit of found.filter(({ directory }) => folders.has(directory) || !isExcluded(directory))) {
    // Terragrunt hands the flags that it is given on to Terraform.
    const ofFlags = unit.deployments.length > 0 ? await deploymentsOfFlags(unit, run) : [];
    units.push({
      ...unit,
      deployments: inWorkspaces(ofFlags.length > 0 ? ofFlags : unit.deployments, settings.workspaces),
    });
  }
  const readersOfFragments = new Map<string, string[]>();
  for (const { name, directory } of units) {
    for (const folder of uses.get(directory)?.fragments ?? []) append(readersOfFragments, folder, name);
  }
  const callers = units.map(({ name, directory }) => ({
    name,
    directory,
    isRoot: true,
    modules: uses.get(directory)?.moduleDirectories ?? [],
  }));
  const directories = new Set(units.map(({ directory }) => directory));
  const sources = new Set(callers.flatMap(({ modules }) => modules));
  const makeup = new Map(
    Array.from(uses, ([directory, { moduleDirectories: modules, files: read, dependencies }]) => [
      directory,
      { modules, read, dependencies },
    ]),
  );
  return {
    units,
    callers,
    makeup,
    readersOfFragments,
    generatedNamesFor: generatedNamesFinder(uses.values()),
    isUnit: (path) => directories.has(path),
    isSource: (path) => sources.has(path),
  };
}

/** The units that take their sources from one folder nearly always share their `generate` blocks, so the first is asked. */
function generatedNamesFinder(uses: Iterable<UnitUses>): UnitSurvey['generatedNamesFor'] {
  const users = new Map([...uses].reverse().map((unit) => [unit.library, unit]));
  const known = new Map<string, readonly string[]>();
  return (directory) => {
    const library = parentOf(directory);
    const names = known.get(library) ?? users.get(library)?.generatedNames?.() ?? [];
    known.set(library, names);
    return names.length > 0 ? names : undefined;
  };
}
