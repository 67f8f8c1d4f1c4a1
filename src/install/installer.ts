import type { ModuleFetcher, ProviderNeed, RegistrySource } from '../config/index.js';
import type { Diagnostic, Problems } from '../diagnostics/index.js';
import type { InstallContext } from './context.js';
import { asInstallError, OfflineError } from './errors.js';
import { Lookups } from './lookups.js';
import { RemoteModules } from './modules/fetcher.js';
import { versionsLookup } from './modules/registry-packages.js';
import { UnknownHosts } from './modules/unknown-hosts.js';
import { Http } from './network/http.js';
import { Registries } from './network/registries.js';
import type { InstallerOptions, RootContext, VersionListing } from './options.js';
import type { ProviderPackage } from './provider-package.js';
import { ProviderSelector } from './providers/selector.js';
import { RunRecord } from './run-record.js';
import { CliConfig } from './settings/cli-config.js';
import { GenericHost } from './settings/generic-host.js';

const TOKEN_VARIABLE = /^TF_TOKEN_|^(?!TF_VAR_).*(?:TOKEN|SECRET|PASSWORD|(?:ACCESS|API|PRIVATE)_KEY|CREDENTIALS)$/i;

/** Does what `init` does, into the cache rather than the checkout. One serves all the roots of a run. */
export class Installer {
  readonly #context: InstallContext;
  readonly #providers: ProviderSelector;
  readonly #modules: RemoteModules;

  constructor(options: InstallerOptions) {
    const cliConfig = new CliConfig(options.environment);
    const http = new Http(options);
    const thisRun = new RunRecord(options);
    const lookups = new Lookups(options, thisRun);
    this.#context = {
      ...options,
      cliConfig,
      http,
      thisRun,
      lookups,
      genericHost: new GenericHost(options, cliConfig),
      registries: new Registries(http, cliConfig),
      unknownHosts: new UnknownHosts(),
    };
    this.#providers = new ProviderSelector(this.#context);
    this.#modules = new RemoteModules(this.#context);
  }

  /** Undefined when the provider cannot be had. That is reported, unless being offline is the only reason. */
  selectProvider(need: ProviderNeed, root: RootContext, problems: Problems): Promise<ProviderPackage | undefined> {
    return this.#providers.select(need, root, problems);
  }

  /** What is wrong with the root's lock file. The reference tools read it even when no provider is needed. */
  lockFileProblems(root: RootContext): readonly Diagnostic[] {
    return this.#providers.lockFile(root).diagnostics;
  }

  /** The version that the root's lock file records for a provider. */
  lockedVersion(address: string, root: RootContext): string | undefined {
    return this.#providers.lockOf(address, root)?.version;
  }

  /** The job's tokens, as far as we can tell them. */
  tokens(): string[] {
    const { environment, githubToken, cliConfig } = this.#context;
    const names = Object.keys(environment).filter((name) => TOKEN_VARIABLE.test(name));
    return [githubToken, ...names.map((name) => environment[name]), ...cliConfig.tokens()].filter(
      (token) => token !== undefined,
    );
  }

  readonly fetchModule: ModuleFetcher = (request, problems) => this.#modules.fetch(request, problems);

  /** In no order, whatever the constraints. */
  providerVersions(address: string, root: RootContext): Promise<VersionListing> {
    return this.#list(() => this.#providers.versions(address, root));
  }

  moduleVersions(
    source: RegistrySource,
    { rootDirectory }: Pick<RootContext, 'rootDirectory'>,
  ): Promise<VersionListing> {
    const context = this.#context;
    return this.#list(async () => {
      const host = context.genericHost.resolve(source.host, rootDirectory);
      return (await context.lookups.get(versionsLookup(context, { ...source, host }))) ?? [];
    });
  }

  async #list(ask: () => Promise<readonly string[]>): Promise<VersionListing> {
    try {
      const versions = await ask();
      if (versions.length > 0) return { kind: 'listed', versions };
      return this.#context.offline ? { kind: 'failed', reason: new OfflineError().message } : { kind: 'missing' };
    } catch (failure) {
      return { kind: 'failed', reason: asInstallError(failure).message };
    }
  }
}
