import type { Configuration, Download, ModuleFetcher, VariableSet } from '../../config/index.js';
import { addProblems, noProblems, startOf, type Problems, type Range } from '../../diagnostics/index.js';
import { absolutePath } from '../../host/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';
import type { DeclaredBackend } from '../contracts/backend.js';
import { checkExists, cycleThrough, waitingFor, type Circle, type Upstream } from './dependency-graph.js';
import { Downloader } from './downloader.js';
import { STACK_FILE, unitFileIn } from './file-names.js';
import { withLeniency } from './language/autoinclude.js';
import { isValidated } from './language/components.js';
import { dependenciesOf } from './language/dependencies.js';
import { prepareEveryFunction } from './language/functions.js';
import type { Config } from './language/layers.js';
import type { UnitSurroundings } from './language/reading.js';
import { leftOut, missingSource } from './messages.js';
import { backendOfUnit } from './module/backend.js';
import { buildModule, noModule, type UnitModule } from './module/build.js';
import { checkAgainstModule } from './module/module-checks.js';
import { UnitPlaces } from './module/places.js';
import { evaluateUnit, findSite, type UnitSite } from './site.js';

/** What the session does for a unit. */
export interface UnitServices {
  readonly surroundings: UnitSurroundings;
  /** What it downloads can then be read. */
  readonly fetchModule: ModuleFetcher;
  readonly circleOf: (directory: string) => Promise<Circle>;
  readonly outputsOf: (directory: string) => Promise<Value>;
}

/** A unit with its Terragrunt files evaluated, and its module ready to be loaded. */
export interface OpenUnit extends UnitModule {
  /** The unit's own file. */
  readonly start: Range;
  readonly downloads: readonly Download[];
  readonly places: UnitPlaces;
  /** Whether it reads the outputs of another unit. */
  readonly readsOutputs: boolean;
  readonly backend: DeclaredBackend | undefined;
  /** Whether a file that the module lacks may be there when the unit runs. */
  mayBeMade(path: string): boolean;
  /** What is wrong with its Terragrunt files, and between them and its module. */
  check(configuration: Configuration, variableSet: VariableSet): Problems;
}

export async function openUnit(directory: string, services: UnitServices): Promise<OpenUnit> {
  const problems = noProblems();
  const downloader = new Downloader(directory, services.fetchModule, problems);
  const site = await siteAt(directory, services.surroundings, downloader);
  const graph = await services.circleOf(directory);
  const waiting = waitingFor(directory, graph);
  const outputs = new Map<string, Value>();
  for (const other of graph.get(directory)?.read ?? []) {
    if (!waiting.has(other)) outputs.set(other, await services.outputsOf(other));
  }
  const config = evaluateUnit(site, (other) => outputs.get(other) ?? UNKNOWN);
  const module = config && (await buildModule(config, site, (source) => downloader.fetch(source, 'source')));
  if (config) addProblems(problems, problemsOf(config, graph));
  if (site.stack) addProblems(problems, site.stack.problems);
  const start =
    config?.own.document.header ?? site.component?.block.header ?? startOf(absolutePath(directory, STACK_FILE));
  if (config?.reading.isTemplate ?? site.stack?.isTemplate) {
    const reason = 'It is written for a stack or another unit to use, and none that is checked here does.';
    problems.unchecked.push(leftOut('The values that this file is given', reason, start));
  }
  return {
    ...(module ?? noModule(directory, site.surroundings.files)),
    start,
    readsOutputs: outputs.size > 0,
    backend: config && backendOfUnit(config),
    downloads: downloader.downloads,
    places: new UnitPlaces(
      module?.files.generated ?? new Map(),
      downloader.sources,
      services.surroundings.repositoryDirectory,
    ),
    mayBeMade: (path) =>
      module?.files.mayLackFiles === true ||
      (module?.files.sourcesOf(path) ?? []).some((each) => site.surroundings.isIgnored(each)),
    check(configuration, set) {
      const ofModule = config && module ? checkAgainstModule(config, module.files, configuration, set) : [];
      return { diagnostics: [...problems.diagnostics, ...ofModule], unchecked: [...problems.unchecked] };
    },
  };
}

/** Which units the one in a folder waits for. It needs no outputs, so it can be asked of any unit in any order. */
export async function findUpstream(
  directory: string,
  services: Pick<UnitServices, 'surroundings' | 'fetchModule'>,
): Promise<Upstream> {
  const downloader = new Downloader(directory, services.fetchModule, noProblems());
  const site = await siteAt(directory, services.surroundings, downloader);
  const read = new Set<string>();
  const config = evaluateUnit(site, (other) => {
    read.add(other);
    return UNKNOWN;
  });
  return { declared: config ? dependenciesOf(config) : [], read: [...read] };
}

/** A unit that a stack takes from a remote source is downloaded first. */
async function siteAt(directory: string, surroundings: UnitSurroundings, downloader: Downloader): Promise<UnitSite> {
  await prepareEveryFunction();
  const site = findSite(directory, surroundings);
  const source = site.component?.source();
  const fetched = source?.kind === 'remote' ? await downloader.fetch(source, 'unit') : undefined;
  if (site.component && source && fetched) {
    site.stack?.files.mount(directory, () => fetched.directory);
    const { diagnostics, unchecked } = downloader.problems;
    if (unitFileIn(site.surroundings.files, directory)) return site;
    if (isValidated(site.component.block)) {
      diagnostics.push(missingSource('a terragrunt.hcl', '', source.range));
    } else unchecked.push(leftOut('This unit', 'Its source is not itself a unit.', source.range));
  }
  return site;
}

function problemsOf(config: Config, graph: Circle): Problems {
  const { directory, reading } = config;
  const missing = dependenciesOf(config).flatMap((dependency) => checkExists(dependency, reading) ?? []);
  const own = [...new Set(config.diagnostics)].flatMap((diagnostic) => withLeniency(diagnostic, config) ?? []);
  const cycle = cycleThrough(directory, graph, reading.repositoryDirectory) ?? [];
  return { diagnostics: [...own, ...missing].concat(cycle), unchecked: reading.unchecked };
}
