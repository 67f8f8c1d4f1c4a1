import type { MessagePort } from 'node:worker_threads';
import {
  OPENTOFU,
  TERRAFORM,
  type Dialect,
  type ModuleFetcher,
  type ModuleRequest,
  type ProviderNeed,
} from '../config/index.js';
import { addProblems, noProblems, startOf, type Problems } from '../diagnostics/index.js';
import { holdsCredentials } from '../findings/index.js';
import { digestOf, isWithin, type Cache, type Host } from '../host/index.js';
import { Installer, type Resolution, type RootContext } from '../install/index.js';
import type { Run } from '../options/index.js';
import { ProviderPool, type Provider } from '../providers/index.js';

/** A request for a root's providers, less its places. */
interface ProvidersRead {
  readonly rootDirectory: string;
  readonly dialect: Dialect['name'];
  readonly needs: readonly { readonly address: string; readonly constraints: readonly string[] }[];
}

type ModuleRead = Omit<ModuleRequest, 'range'> & { readonly path: string };

/** Gets modules and providers, and notes in the host's log which were asked for and which were got. */
export class DependencySupplier {
  readonly installer: Installer;
  readonly resolution: Resolution | undefined;
  readonly #pool: ProviderPool;
  readonly #cache: Cache;

  constructor(
    { settings, host }: Run,
    cache: Cache,
    { resolution, pluginPort }: { resolution?: Resolution; pluginPort?: MessagePort },
  ) {
    const options = { ...settings, host, cache, resolution, pluginPort };
    this.resolution = resolution;
    this.#cache = cache;
    this.installer = new Installer(options);
    this.#pool = new ProviderPool({
      ...options,
      installer: this.installer,
      useShippedSchemas: settings.shippedSchemas,
    });
  }

  moduleFetcher(host: Host): ModuleFetcher {
    return async (request, problems) => {
      const own = noProblems();
      const fetched = await this.installer.fetchModule(request, own);
      const { range, ...rest } = request;
      const read: ModuleRead = { ...rest, path: range.file.path };
      const subject = JSON.stringify(read);
      host.log?.note('module', subject, outcomeOf(fetched, own));
      const isPublic =
        !fetched || this.#cache.shareableFolders.some((folder) => isWithin(folder, fetched.packageDirectory));
      if (!isPublic || holdsCredentials(subject)) host.log?.noteConfidential();
      addProblems(problems, own);
      return fetched;
    };
  }

  async providers(
    host: Host,
    needs: readonly ProviderNeed[],
    context: RootContext,
    problems: Problems,
  ): Promise<ReadonlyMap<string, Provider>> {
    const { rootDirectory, dialect } = context;
    const own = noProblems();
    const providers = await this.#resolve(needs, context, own);
    addProblems(problems, own);
    if (host.log === undefined) return providers;
    const read: ProvidersRead = {
      rootDirectory,
      dialect: dialect.name,
      needs: needs.map(({ address, constraints }) => ({ address, constraints: constraints.map(({ text }) => text) })),
    };
    if (own.diagnostics.length === 0) {
      host.log.note('providers', JSON.stringify(read), outcomeOf(buildsOf(providers), own));
    } else {
      // A message may name a line or show one of the lock file. What is noted must be what a later look can repeat.
      await this.#repeatProviders(host, read);
      host.filesIn(rootDirectory).read(`${rootDirectory}/.terraform.lock.hcl`);
    }
    return providers;
  }

  /** Makes a read that a log names once more, so that the host's log has its outcome. */
  async repeat(host: Host, kind: string, subject: string): Promise<void> {
    if (kind === 'module') {
      const { path, ...request } = JSON.parse(subject) as ModuleRead;
      await this.moduleFetcher(host)({ ...request, range: startOf(path) }, noProblems());
    } else await this.#repeatProviders(host, JSON.parse(subject) as ProvidersRead);
  }

  /** For a worker's own `Dependencies`, so that each plugin runs once. */
  connectPlugins(): MessagePort {
    return this.#pool.connect();
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  #resolve(
    needs: readonly ProviderNeed[],
    context: RootContext,
    problems: Problems,
  ): Promise<ReadonlyMap<string, Provider>> {
    problems.diagnostics.push(...this.installer.lockFileProblems(context));
    return this.#pool.resolve(needs, context, problems);
  }

  async #repeatProviders(host: Host, read: ProvidersRead): Promise<void> {
    const { rootDirectory, dialect, needs } = read;
    const range = startOf(rootDirectory);
    const placeless = needs.map(({ address, constraints }) => ({
      address,
      range,
      constraints: constraints.map((text) => ({ text, range })),
    }));
    const problems = noProblems();
    const providers = await this.#resolve(
      placeless,
      { rootDirectory, dialect: dialect === 'terraform' ? TERRAFORM : OPENTOFU },
      problems,
    );
    host.log?.note('providers', JSON.stringify(read), outcomeOf(buildsOf(providers), problems));
  }
}

function buildsOf(providers: ReadonlyMap<string, Provider>): unknown {
  return Array.from(providers.values(), ({ address, version, buildId }) => [address, version, buildId]);
}

function outcomeOf(result: unknown, { diagnostics, unchecked }: Problems): string {
  const told = [
    diagnostics.map(({ severity, code, detail }) => [severity, code, detail]),
    unchecked.map(({ reason }) => reason),
  ];
  return digestOf(JSON.stringify([result, told]));
}
