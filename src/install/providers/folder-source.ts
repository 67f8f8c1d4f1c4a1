import type { ProviderAddress } from '../../config/index.js';
import { PLATFORM, namesIn, statOf } from '../../host/index.js';
import type { InstallContext } from '../context.js';
import { OnceForAllRoots } from '../memo.js';
import { identifyLocalFile, labelOf, packedBuild, unpackedBuild } from './builds.js';
import type { OfferedPackage, ProviderSource } from './source.js';

const ZIP_SUFFIX = `_${PLATFORM}.zip`;

/** A filesystem mirror, packed or unpacked. `.terraform/providers` and the plugin cache are laid out as one. */
export class FolderSource implements ProviderSource {
  readonly description: string;
  readonly #context: InstallContext;
  readonly #directory: string;
  readonly #listings = new OnceForAllRoots<ReadonlyMap<string, string>>();

  constructor(context: InstallContext, directory: string) {
    this.description = `the folder ${directory}`;
    this.#context = context;
    this.#directory = directory;
  }

  has(provider: ProviderAddress): boolean {
    return this.#list(provider).size > 0;
  }

  versions(provider: ProviderAddress): Promise<readonly string[]> {
    return Promise.resolve([...this.#list(provider).keys()]);
  }

  /** The folder or zip of a version. */
  pathOf(provider: ProviderAddress, version: string): string | undefined {
    return this.#list(provider).get(version);
  }

  findBuild(provider: ProviderAddress, version: string): Promise<OfferedPackage | undefined> {
    const context = this.#context;
    const path = this.pathOf(provider, version);
    if (path === undefined) return Promise.resolve(undefined);
    if (!path.endsWith(ZIP_SUFFIX)) return Promise.resolve(unpackedBuild(context, provider, path));
    const zip = {
      ...identifyLocalFile(context, path),
      path,
      label: labelOf(provider, version),
      promisedHashes: [],
      obtain: async (scratch: string) => (await import('../archives/received.js')).receiveFile(path, scratch),
    };
    return Promise.resolve(packedBuild(context, provider, zip));
  }

  /** The folder or zip of each version that is there for this platform. */
  #list(provider: ProviderAddress): ReadonlyMap<string, string> {
    return this.#listings.get(provider.address, () => {
      const packages = new Map<string, string>();
      const folder = this.#folderOf(provider);
      if (folder === undefined) return packages;
      const zipPrefix = `terraform-provider-${provider.type}_`;
      for (const name of namesIn(folder)) {
        const isZip = name.toLowerCase().startsWith(zipPrefix) && name.endsWith(ZIP_SUFFIX);
        const version = isZip ? name.slice(zipPrefix.length, -ZIP_SUFFIX.length) : name;
        const path = isZip ? `${folder}/${name}` : `${folder}/${name}/${PLATFORM}`;
        if (!packages.has(version) && statOf(path)) packages.set(version, path);
      }
      return packages;
    });
  }

  /** Addresses are not case-sensitive, and people name folders as the registry shows them: `DataDog/datadog`. */
  #folderOf({ host, namespace, type }: ProviderAddress): string | undefined {
    let folder = this.#directory;
    for (const part of [host, namespace, type]) {
      const name = statOf(folder) && namesIn(folder).findLast((found) => found.toLowerCase() === part);
      if (name === undefined) return undefined;
      folder += `/${name}`;
    }
    return folder;
  }
}
