import type { Download, FetchedModule, ModuleFetcher } from '../../config/index.js';
import { addProblems, noProblems, type Problems } from '../../diagnostics/index.js';
import type { DownloadedSource } from './module/places.js';
import type { SourceToDownload } from './source.js';

/** Downloads a unit's remote sources in the same way as modules, and lists what it has downloaded. */
export class Downloader {
  readonly problems: Problems;
  readonly downloads: Download[] = [];
  /** The latest first, since its `source` may be written in an earlier one. */
  readonly sources: DownloadedSource[] = [];
  readonly #directory: string;
  readonly #fetchModule: ModuleFetcher;

  constructor(directory: string, fetchModule: ModuleFetcher, problems: Problems) {
    this.#directory = directory;
    this.#fetchModule = fetchModule;
    this.problems = problems;
  }

  async fetch(
    { remote, constraint, range }: SourceToDownload,
    role: 'source' | 'unit',
  ): Promise<FetchedModule | undefined> {
    const request = { source: remote, constraint, key: `terragrunt ${role}`, range, rootDirectory: this.#directory };
    const { diagnostics, unchecked } = noProblems();
    const fetched = await this.#fetchModule(request, { diagnostics, unchecked });
    const what = role === 'unit' ? 'The unit' : 'The module of this unit';
    addProblems(this.problems, { diagnostics, unchecked: unchecked.map((item) => ({ ...item, what })) });
    if (!fetched) return undefined;
    const name = fetched.version === undefined ? remote.display : `${remote.display} ${fetched.version}`;
    this.downloads.push({ ...request, ...fetched });
    this.sources.unshift({ packageDirectory: fetched.packageDirectory, name, range });
    return fetched;
  }
}
