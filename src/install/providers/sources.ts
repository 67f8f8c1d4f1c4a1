import { parseProviderAddress, type ProviderAddress } from '../../config/index.js';
import { absolutePath } from '../../host/index.js';
import type { InstallContext } from '../context.js';
import { InstallError } from '../errors.js';
import { OnceForAllRoots } from '../memo.js';
import type { RootContext } from '../options.js';
import type { InstallationMethod } from '../settings/cli-config.js';
import { dataDirectory, impliedMirrors } from '../settings/locations.js';
import { FolderSource } from './folder-source.js';
import { MirrorSource } from './mirror-source.js';
import { ProviderRegistry } from './registry-source.js';
import type { ProviderSource } from './source.js';

/** Where the CLI configuration says that a provider comes from. Roots share the sources, and so their listings. */
export class ProviderSources {
  readonly #context: InstallContext;
  readonly #registries = new OnceForAllRoots<ProviderRegistry>();
  readonly #folders = new OnceForAllRoots<FolderSource>();

  constructor(context: InstallContext) {
    this.#context = context;
  }

  /** The mirrors and the registry that may be asked, in order. */
  originsOf(provider: ProviderAddress, root: RootContext): ProviderSource[] {
    const { methods } = this.#context.cliConfig.installation(root.dialect);
    if (methods) {
      return methods
        .filter((method) => serves(method, provider, root))
        .map((method) => this.#open(method, provider, root));
    }
    const implied = impliedMirrors(this.#context.environment, root.rootDirectory).map((path) => this.#folder(path));
    const holding = implied.filter((source) => source.has(provider));
    return holding.length > 0 ? holding : [this.#registryOf(provider, root)];
  }

  /** The local mirrors' copies of a version, from which `init` may have unpacked what it installed. */
  mirroredCopies(provider: ProviderAddress, version: string, root: RootContext): string[] {
    const { methods } = this.#context.cliConfig.installation(root.dialect);
    const folders =
      methods
        ?.filter((method) => method.kind === 'filesystem_mirror' && serves(method, provider, root))
        .map(({ location }) => absolutePath(root.rootDirectory, location)) ??
      impliedMirrors(this.#context.environment, root.rootDirectory);
    return folders.flatMap((folder) => this.#folder(folder).pathOf(provider, version) ?? []);
  }

  /** What an earlier `init` installed. */
  installed({ rootDirectory }: RootContext): FolderSource {
    return this.#folder(`${dataDirectory(this.#context.environment, rootDirectory)}/providers`);
  }

  pluginCache({ rootDirectory, dialect }: RootContext): FolderSource | undefined {
    const { pluginCache } = this.#context.cliConfig.installation(dialect);
    return pluginCache === undefined ? undefined : this.#folder(absolutePath(rootDirectory, pluginCache));
  }

  /** The folder that `dev_overrides` names for the provider. */
  overrideOf(provider: ProviderAddress, { rootDirectory, dialect }: RootContext): string | undefined {
    for (const [written, folder] of this.#context.cliConfig.installation(dialect).devOverrides) {
      const overridden = parseProviderAddress(written, dialect.registryHost);
      if (overridden.kind === 'provider' && overridden.address === provider.address) {
        return absolutePath(rootDirectory, folder);
      }
    }
    return undefined;
  }

  #open({ kind, location }: InstallationMethod, provider: ProviderAddress, root: RootContext): ProviderSource {
    if (kind === 'direct') return this.#registryOf(provider, root);
    if (kind === 'filesystem_mirror') return this.#folder(absolutePath(root.rootDirectory, location));
    if (kind === 'network_mirror') return new MirrorSource(this.#context, location);
    throw new InstallError(
      `tfwalk cannot install from a ${kind} block. Use filesystem_mirror, network_mirror or direct, or run init first.`,
    );
  }

  #registryOf(provider: ProviderAddress, { rootDirectory }: RootContext): ProviderRegistry {
    const host = this.#context.genericHost.resolve(provider.host, rootDirectory);
    const create = (): ProviderRegistry => new ProviderRegistry(this.#context, host, host === provider.host);
    return this.#registries.get(`${provider.host} ${host}`, create);
  }

  #folder(directory: string): FolderSource {
    return this.#folders.get(directory, () => new FolderSource(this.#context, directory));
  }
}

function serves(
  { include, exclude }: InstallationMethod,
  provider: ProviderAddress,
  { dialect }: RootContext,
): boolean {
  const matches = (pattern: string): boolean => {
    const [type, namespace, host = dialect.registryHost] = pattern.toLowerCase().split('/').reverse();
    const fits = (wanted: string | undefined, actual: string): boolean => wanted === '*' || wanted === actual;
    return fits(host, provider.host) && fits(namespace, provider.namespace) && fits(type, provider.type);
  };
  return (include.length === 0 || include.some(matches)) && !exclude.some(matches);
}
