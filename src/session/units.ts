import type { ModuleFetcher } from '../config/index.js';
import {
  createDocumentCache,
  findUpstream,
  openUnit,
  surroundingsOf,
  UNIT_DEPLOYMENT,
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

/** Opens Terragrunt units. Each is planned once for all the units that read its outputs. */
export class Units {
  readonly #settings: Settings;
  readonly #fetcherFor: FetcherMaker;
  readonly #outputsOf: OutputFinder;
  readonly #documents = createDocumentCache();
  readonly #upstream = new SharedWork<Upstream>();
  readonly #outputs = new SharedWork<Value>();

  constructor(settings: Settings, fetcherFor: FetcherMaker, outputsOf: OutputFinder = () => Promise.resolve(UNKNOWN)) {
    this.#settings = settings;
    this.#fetcherFor = fetcherFor;
    this.#outputsOf = outputsOf;
  }

  open(root: Root, host: Host, files: ConfinedDisk): Promise<OpenUnit> {
    return openUnit(root.directory, {
      ...this.#access(root, host, files),
      upstreamOf: (directory) =>
        this.#upstream.resultFor(directory, host, (own) =>
          findUpstream(directory, this.#access(root, own, own.filesIn(root.repositoryDirectory))),
        ),
      outputsOf: (directory) =>
        this.#outputs.resultFor(directory, host, (own) => this.#outputsOf(unitAt(directory, root), own)),
    });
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
