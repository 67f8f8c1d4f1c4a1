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
import { digestOf, type Cache, type Host } from '../host/index.js';
import { Installer, type Resolution } from '../install/index.js';
import type { Settings } from '../options/index.js';
import { ProviderPool, type Provider } from '../providers/index.js';

/** A request for a root's providers, less its places. */
interface ProvidersRead {
  readonly rootDirectory: string;
  readonly dialect: Dialect['name'];
  readonly needs: readonly { readonly address: string; readonly constraints: readonly string[] }[];
}

type ModuleRead = Omit<ModuleRequest, 'range'> & { readonly path: string };

/** Gets modules and providers, and notes in the host's log which were asked for and which were got. */
export class Dependencies {
  readonly installer: Installer;
  readonly #pool: ProviderPool;

  constructor(
    settings: Settings,
    cache: Cache,
    { resolution, pluginPort }: { resolution?: Resolution; pluginPort?: MessagePort },
  ) {
    const options = { ...settings, cache, resolution, pluginPort };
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
      host.log?.note('module', JSON.stringify(read), outcomeOf(fetched, own));
      addProblems(problems, own);
      return fetched;
    };
  }

  async providers(
    host: Host,
    needs: readonly ProviderNeed[],
    context: { readonly rootDirectory: string; readonly dialect: Dialect },
    problems: Problems,
  ): Promise<ReadonlyMap<string, Provider>> {
    const own = noProblems();
    own.diagnostics.push(...this.installer.lockFileProblems(context));
    const providers = await this.#pool.resolve(needs, context, own);
    const read: ProvidersRead = {
      rootDirectory: context.rootDirectory,
      dialect: context.dialect.name,
      needs: needs.map(({ address, constraints }) => ({ address, constraints: constraints.map(({ text }) => text) })),
    };
    const builds = Array.from(providers.values(), ({ address, version, buildId }) => [address, version, buildId]);
    host.log?.note('providers', JSON.stringify(read), outcomeOf(builds, own));
    // Its lines may be shown, so they count too.
    if (own.diagnostics.length > 0) {
      host.filesIn(context.rootDirectory).read(`${context.rootDirectory}/.terraform.lock.hcl`);
    }
    addProblems(problems, own);
    return providers;
  }

  /** Makes a read that a log names once more, so that the host's log has its outcome. */
  async repeat(host: Host, kind: string, subject: string): Promise<void> {
    if (kind === 'module') {
      const { path, ...request } = JSON.parse(subject) as ModuleRead;
      await this.moduleFetcher(host)({ ...request, range: startOf(path) }, noProblems());
    } else {
      const { rootDirectory, dialect, needs } = JSON.parse(subject) as ProvidersRead;
      const range = startOf(rootDirectory);
      const placed = needs.map(({ address, constraints }) => ({
        address,
        range,
        constraints: constraints.map((text) => ({ text, range })),
      }));
      const context = { rootDirectory, dialect: dialect === 'terraform' ? TERRAFORM : OPENTOFU };
      await this.providers(host, placed, context, noProblems());
    }
  }

  /** For a worker's own `Dependencies`, so that each plugin runs once. */
  connectPlugins(): MessagePort {
    return this.#pool.connect();
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}

function outcomeOf(result: unknown, { diagnostics, unchecked }: Problems): string {
  const told = [
    diagnostics.map(({ severity, code, detail }) => [severity, code, detail]),
    unchecked.map(({ reason }) => reason),
  ];
  return digestOf(JSON.stringify([result, told]));
}
