import type { ModuleFetcher } from '../config/index.js';
import {
  awaitedBy,
  createDocumentCache,
  DependencyGraph,
  findUpstream,
  openUnit,
  surroundingsOf,
  UNIT_DEPLOYMENT,
  type Circle,
  type OpenUnit,
  type Root,
  type UnitServices,
  type Upstream,
} from '../deployments/index.js';
import { ReadLog, relativePath, type CommitDifferences, type ConfinedDisk, type Host } from '../host/index.js';
import type { Settings } from '../options/index.js';
import { UNKNOWN, type Value } from '../values/index.js';

/** What it downloads can then be read from `disk`. */
type FetcherMaker = (root: Root, host: Host, disk: ConfinedDisk) => ModuleFetcher;

export type OutputFinder = (unit: Root, host: Host) => Promise<Value>;

/** Work that is done once for each folder and commit. Whoever uses its result has read all that it read. */
class SharedWork<Result> {
  readonly #byCommit = new Map<CommitDifferences | undefined, Map<string, { result: Promise<Result>; log: ReadLog }>>();

  async resultFor(directory: string, host: Host, work: (host: Host) => Promise<Result>): Promise<Result> {
    const byDirectory =
      this.#byCommit.get(host.differences) ?? new Map<string, { result: Promise<Result>; log: ReadLog }>();
    this.#byCommit.set(host.differences, byDirectory);
    const log = new ReadLog();
    const entry = byDirectory.get(directory) ?? { log, result: work(host.notingIn(log)) };
    byDirectory.set(directory, entry);
    const result = await entry.result;
    host.log?.include(entry.log);
    return result;
  }
}

/** Other circumstances than the usual ones for a unit to be opened in. */
export interface UnitVariation {
  /** Is told of each default of `get_env` that is used. False where the variable is to be unknown instead. */
  readonly takesDefault?: (name: string, fallback: string) => boolean;
  /** Shows the units whose outputs it reads. */
  readonly dependencyHost?: Host;
}

/** Opens Terragrunt units. Each is planned once for all the units that read its outputs. */
export class Units {
  readonly #settings: Settings;
  readonly #fetcherFor: FetcherMaker;
  readonly #outputsOf: OutputFinder;
  readonly #documents = createDocumentCache();
  readonly #upstream = new SharedWork<Upstream>();
  readonly #graphs = new Map<CommitDifferences | undefined, DependencyGraph>();
  readonly #circles = new SharedWork<Circle>();
  readonly #outputs = new SharedWork<Value>();

  constructor(settings: Settings, fetcherFor: FetcherMaker, outputsOf: OutputFinder = () => Promise.resolve(UNKNOWN)) {
    this.#settings = settings;
    this.#fetcherFor = fetcherFor;
    this.#outputsOf = outputsOf;
  }

  open(
    root: Root,
    host: Host,
    files: ConfinedDisk,
    { takesDefault, dependencyHost = host }: UnitVariation = {},
  ): Promise<OpenUnit> {
    const { surroundings, fetchModule } = this.#access(root, host, files);
    return openUnit(root.directory, {
      surroundings: { ...surroundings, takesDefault },
      fetchModule,
      circleOf: (directory) => this.#circleOf(directory, root, host),
      outputsOf: (directory) =>
        this.#outputs.resultFor(directory, dependencyHost, (own) => this.#outputsOf(unitAt(directory, root), own)),
    });
  }

  /** That a unit is on no wider circle rests on all that it waits for. So each circle's log includes those of the next ones. */
  async #circleOf(directory: string, root: Root, host: Host): Promise<Circle> {
    const graph = this.#graphs.get(host.differences) ?? new DependencyGraph();
    this.#graphs.set(host.differences, graph);
    const circle = await graph.circleOf(directory, (each) =>
      this.#upstreamOf(each, root, host.notingIn(new ReadLog())),
    );
    const [first = directory] = circle.keys();
    return this.#circles.resultFor(first, host, async (own) => {
      for (const member of circle.keys()) await this.#upstreamOf(member, root, own);
      for (const next of awaitedBy(circle)) await this.#circleOf(next, root, own);
      return circle;
    });
  }

  #upstreamOf(directory: string, root: Root, host: Host): Promise<Upstream> {
    return this.#upstream.resultFor(directory, host, (own) =>
      findUpstream(directory, this.#access(root, own, own.filesIn(root.repositoryDirectory))),
    );
  }

  #access(root: Root, host: Host, files: ConfinedDisk): Pick<UnitServices, 'surroundings' | 'fetchModule'> {
    const sources = { host, files, documents: this.#documents };
    return {
      surroundings: surroundingsOf(sources, root.repositoryDirectory, this.#settings.privileged),
      fetchModule: this.#fetcherFor(root, host, files),
    };
  }
}

function unitAt(directory: string, { repositoryDirectory }: Root): Root {
  const name = relativePath(repositoryDirectory, directory);
  return { name, directory, repositoryDirectory, role: 'unit', deployments: [UNIT_DEPLOYMENT] };
}
