import { allowsVersion, oldestFirst, parseConstraints, parseVersion } from '../../config/index.js';
import type { Installer, RootContext, VersionListing } from '../../install/index.js';
import type { ModuleUse, RootResult } from '../../session/index.js';

/** A provider, or one call of a downloaded module, in the version that a run used. */
export interface UsedDependency {
  /** Pairs it with itself in another run of the same root. */
  readonly key: string;
  /** What `Resolution.overrides` takes. */
  readonly address: string;
  /** Safe to show. */
  readonly name: string;
  /** Undefined for a module that is not from a registry. */
  readonly version: string | undefined;
  /** Only for a module. */
  readonly download?: ModuleUse;
  /** False for a module that only another downloaded module calls, whose version the user cannot choose. */
  readonly isDirect: boolean;
}

/** A dependency that differs between two runs. */
export interface VersionChange extends Pick<UsedDependency, 'address' | 'name'> {
  readonly from: string | undefined;
  readonly to: string | undefined;
}

/** A dependency with every release that is on offer, oldest first. */
export interface Surveyed extends UsedDependency {
  readonly releases: readonly string[];
}

export function dependenciesOf(
  { report, uses }: RootResult,
  lockedVersion?: (address: string) => string | undefined,
): UsedDependency[] {
  const ofProviders = uses.providerAddresses.flatMap((address): UsedDependency[] => {
    const version = report.providers.find((each) => each.address === address)?.version ?? lockedVersion?.(address);
    return version === undefined ? [] : [{ key: address, address, name: address, version, isDirect: true }];
  });
  const ofModules = uses.modules.map((download): UsedDependency => {
    const { key, name, version, isDirect } = download;
    return { key: `module ${key}`, address: name, name, version, download, isDirect };
  });
  return [...ofProviders, ...ofModules];
}

export function versionChangesBetween(
  before: readonly UsedDependency[],
  after: readonly UsedDependency[],
): VersionChange[] {
  const versionChanges = new Map<string, VersionChange>();
  for (const { key, address, name, version, download } of after) {
    const old = before.find((dependency) => dependency.key === key);
    const isOtherCopy = version === undefined && old?.download?.packageDirectory !== download?.packageDirectory;
    if (old && (old.version !== version || isOtherCopy)) {
      versionChanges.set(address, { address, name, from: old.version, to: version });
    }
  }
  return [...versionChanges.values()];
}

export async function survey(
  dependency: UsedDependency,
  context: RootContext,
  installer: Installer,
): Promise<Surveyed> {
  const { address, download } = dependency;
  let listing: VersionListing | undefined;
  if (download === undefined) listing = await installer.providerVersions(address, context);
  else if (download.registrySource) listing = await installer.moduleVersions(download.registrySource, context);
  return { ...dependency, releases: listing?.kind === 'listed' ? oldestFirst(listing.versions) : [] };
}

/** The releases of a module that its call would have taken before the one in use came out. */
export function earlierReleases({ releases, version, download }: Surveyed): string[] {
  if (download === undefined || version === undefined) return [];
  const constraints = parseConstraints(download.constraint ?? '', 'module') ?? [];
  return releases.slice(0, Math.max(0, releases.indexOf(version))).filter((text) => {
    const release = parseVersion(text);
    return release !== undefined && allowsVersion(constraints, release);
  });
}
