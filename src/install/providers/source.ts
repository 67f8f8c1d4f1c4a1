import type { ProviderAddress } from '../../config/index.js';

/** One version of a provider for this platform, as one source has it. */
export interface OfferedPackage {
  readonly buildId: string;
  readonly insideCheckout: boolean;
  /** Where it lies on this machine, or will once it is unpacked. */
  readonly paths: readonly string[];
  /** Whether it came as a zip. Only then can a lock file's `zh:` hashes say anything about it. */
  readonly isPacked: boolean;
  /** The hashes that its source promises, known without a download. */
  readonly promisedHashes: readonly string[];
  /** Its true hashes. Working them out may take a download, once. */
  hashes(): Promise<readonly string[]>;
  /** The path of its plugin, which is fetched and unpacked if need be. */
  executable(): Promise<string>;
}

/** A folder, a network mirror or a registry. */
export interface ProviderSource {
  /** As a sentence names it. */
  readonly description: string;
  /** Empty when it does not have the provider. A remembered list that does not satisfy `suffices` is read again. */
  versions(provider: ProviderAddress, suffices?: (versions: readonly string[]) => boolean): Promise<readonly string[]>;
  /** Undefined when it does not have that version for this platform. */
  findBuild(provider: ProviderAddress, version: string): Promise<OfferedPackage | undefined>;
}

/** Whether any of the hashes is one of the wanted. */
export function sharesHash(hashes: readonly string[], wanted: readonly string[]): boolean {
  return hashes.some((hash) => wanted.includes(hash));
}

/** Hashes of other schemes are passed over, as the reference tools do. */
export function isKnownHash(hash: string): boolean {
  return /^(?:h1|zh):/.test(hash);
}
