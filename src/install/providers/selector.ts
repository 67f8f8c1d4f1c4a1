import {
  allowsVersionText,
  areSatisfiable,
  newestAllowed,
  OPENTOFU,
  parseConstraints,
  parseProviderAddress,
  TERRAFORM,
  type ProviderAddress,
  type ProviderNeed,
  type VersionConstraint,
} from '../../config/index.js';
import type { Problems } from '../../diagnostics/index.js';
import { PLATFORM } from '../../host/index.js';
import type { InstallContext } from '../context.js';
import { asInstallError, InstallError, OfflineError, ProtocolError } from '../errors.js';
import { OnceForAllRoots } from '../memo.js';
import type { RootContext } from '../options.js';
import { DiagnosticError, reportMissing } from '../problems.js';
import type { ProviderPackage } from '../provider-package.js';
import { configurationFiles } from '../settings/locations.js';
import { unpackedBuild } from './builds.js';
import { readLockFile, type Lock, type LockFile } from './lock-file.js';
import { hasFloor, lowestRunnable } from './lowest.js';
import { sharesHash, type OfferedPackage, type ProviderSource } from './source.js';
import { ProviderSources } from './sources.js';
import { TrackedPaths } from './tracked.js';
import * as messages from '../messages.js';

/** The search for one provider of one root. */
interface Search {
  readonly need: ProviderNeed;
  readonly provider: ProviderAddress;
  readonly root: RootContext;
  readonly lock: Lock | undefined;
}

interface Found {
  readonly build: OfferedPackage;
  /** Those of the lock file that it must match. */
  readonly hashes: readonly string[];
}

/** Chooses a version of a provider, and the place to take it from. */
export class ProviderSelector {
  readonly #context: InstallContext;
  readonly #sources: ProviderSources;
  readonly #tracked: TrackedPaths;
  readonly #lockFiles = new OnceForAllRoots<LockFile>();
  /** A provider can have hundreds of versions, and most roots ask the same of it. */
  readonly #choices = new OnceForAllRoots<Promise<{ versions: readonly string[]; newest: string | undefined }>>();
  readonly #builds = new OnceForAllRoots<Promise<OfferedPackage | undefined>>();

  constructor(context: InstallContext) {
    this.#context = context;
    this.#sources = new ProviderSources(context);
    this.#tracked = new TrackedPaths(context.host, context.repositoryDirectory);
  }

  async select(need: ProviderNeed, root: RootContext, problems: Problems): Promise<ProviderPackage | undefined> {
    try {
      const provider = addressOf(need.address, root);
      const folder = this.#sources.overrideOf(provider, root);
      if (folder === undefined) return await this.#selectRelease(need, provider, root);
      const build = unpackedBuild(this.#context, provider, folder);
      if (!build) {
        throw new InstallError(
          `dev_overrides names ${folder}, which holds no terraform-provider-${provider.type}. Build it there.`,
        );
      }
      problems.diagnostics.push(messages.developmentOverride(need, folder));
      return await this.#packageOf(provider, undefined, { build, hashes: [] }, root);
    } catch (failure) {
      // Offline, the caller falls back on a shipped schema, and says so itself.
      if (failure instanceof OfflineError) return undefined;
      const diagnostic =
        failure instanceof DiagnosticError
          ? failure.diagnostic
          : messages.providerUnavailable(need, asInstallError(failure).message);
      reportMissing(need.address, diagnostic, problems);
      return undefined;
    }
  }

  lockFile({ rootDirectory, dialect }: RootContext): LockFile {
    const { host, repositoryDirectory } = this.#context;
    return this.#lockFiles.get(rootDirectory, () =>
      readLockFile(host.filesIn(repositoryDirectory, rootDirectory), rootDirectory, dialect),
    );
  }

  lockOf(address: string, root: RootContext): Lock | undefined {
    const { locks } = this.lockFile(root);
    // OpenTofu keeps the versions that Terraform locked for HashiCorp's providers. It has its own builds of them.
    const inherited = locks.get(
      address.replace(`${OPENTOFU.registryHost}/hashicorp/`, `${TERRAFORM.registryHost}/hashicorp/`),
    );
    return locks.get(address) ?? (inherited && { ...inherited, hashes: [] });
  }

  /** Of all the mirrors and the registry together. */
  async versions(
    address: string,
    root: RootContext,
    suffices?: (versions: readonly string[]) => boolean,
  ): Promise<string[]> {
    const provider = addressOf(address, root);
    const lists = await Promise.all(
      this.#sources.originsOf(provider, root).map((source) => unlessOffline(source.versions(provider, suffices))),
    );
    return [...new Set(lists.flatMap((list) => list ?? []))];
  }

  async #selectRelease(need: ProviderNeed, provider: ProviderAddress, root: RootContext): Promise<ProviderPackage> {
    const { resolution } = this.#context;
    const forced = resolution?.overrides?.get(need.address) ?? (await this.#lowestIfWanted(need, provider, root));
    const lock =
      forced === undefined && resolution?.versions !== 'newest' ? this.lockOf(need.address, root) : undefined;
    const search = { need, provider, root, lock };
    const version = forced ?? (await this.#chooseVersion(search));
    const found = (await this.#findNearby(search, version)) ?? (await this.#findAtOrigin(search, version));
    return this.#packageOf(provider, version, found, root);
  }

  async #packageOf(
    provider: ProviderAddress,
    version: string | undefined,
    found: Found,
    root: RootContext,
  ): Promise<ProviderPackage> {
    const { buildId, insideCheckout, paths } = found.build;
    const copies = version === undefined ? [] : this.#sources.mirroredCopies(provider, version, root);
    // A CLI configuration that names a folder can have any program on the machine started as the plugin.
    const isFromFolder = version === undefined || copies.length > 0;
    const settings = isFromFolder ? configurationFiles(this.#context.environment, root.dialect) : [];
    const tracked = await Promise.all([...paths, ...copies, ...settings].map((path) => this.#tracked.includes(path)));
    const isTracked = tracked.includes(true);
    return {
      address: provider.address,
      version,
      buildId,
      insideCheckout: insideCheckout || isTracked,
      isTracked,
      executable: () => verifiedPlugin(found).catch((failure: unknown) => Promise.reject(asInstallError(failure))),
    };
  }

  async #lowestIfWanted(need: ProviderNeed, provider: ProviderAddress, root: RootContext): Promise<string | undefined> {
    if (this.#context.resolution?.versions !== 'lowest' || !hasFloor(constraintsOf(need))) return undefined;
    return lowestRunnable(await this.versions(need.address, root), constraintsOf(need), async (version) => {
      try {
        for (const source of this.#sources.originsOf(provider, root)) {
          if (await this.#findBuild(source, provider, version)) return true;
        }
      } catch (failure) {
        if (!(failure instanceof ProtocolError)) throw failure;
      }
      return false;
    });
  }

  async #chooseVersion({ need, provider, root, lock }: Search): Promise<string> {
    const constraints = constraintsOf(need);
    if (!areSatisfiable(constraints)) throw new DiagnosticError(messages.noProviderVersion(need, undefined));
    if (lock && !allowsLocked(constraints, lock)) throw new DiagnosticError(messages.lockConflict(need, lock));
    if (lock) return lock.version;
    const installed = this.#context.resolution?.fresh ? [] : await this.#sources.installed(root).versions(provider);
    const newestOf = (versions: readonly string[]): string | undefined => newestAllowed(versions, constraints);
    const reused = newestOf(installed);
    if (reused !== undefined) return reused;
    const key = JSON.stringify([need.address, constraints, this.#describeOrigins(provider, root)]);
    const { versions, newest } = await this.#choices.get(key, async () => {
      const listed = await this.versions(need.address, root, (list) => newestOf(list) !== undefined);
      return { versions: listed, newest: newestOf(listed) };
    });
    if (newest !== undefined) return newest;
    if (this.#context.offline) throw new OfflineError();
    if (versions.length > 0) throw new DiagnosticError(messages.noProviderVersion(need, newestAllowed(versions, [])));
    throw new DiagnosticError(messages.providerNotFound(need, this.#describeOrigins(provider, root)));
  }

  /** A copy that `init` left in `.terraform` or in the plugin cache. One that does not match the lock is passed over. */
  async #findNearby({ provider, root, lock }: Search, version: string): Promise<Found | undefined> {
    const hashes = lock?.hashes ?? [];
    const installed = this.#context.resolution?.fresh
      ? undefined
      : await this.#findBuild(this.#sources.installed(root), provider, version);
    if (installed && (await matchesHashes(installed, hashes))) return { build: installed, hashes };
    const pluginCache = this.#sources.pluginCache(root);
    const cached = pluginCache && (await this.#findBuild(pluginCache, provider, version));
    if (!cached) return undefined;
    if (this.#context.cliConfig.installation(root.dialect).trustsPluginCache) return { build: cached, hashes: [] };
    return hashes.length > 0 && (await matchesHashes(cached, hashes)) ? { build: cached, hashes } : undefined;
  }

  async #findAtOrigin(search: Search, version: string): Promise<Found> {
    const { need, provider, root, lock } = search;
    for (const source of this.#sources.originsOf(provider, root)) {
      const build = await unlessOffline(this.#findBuild(source, provider, version));
      if (!build) continue;
      const recorded = lock?.hashes ?? [];
      const hashes = build.isPacked ? recorded : recorded.filter((hash) => hash.startsWith('h1:'));
      if (!lock || (await matchesHashes(build, hashes))) return { build, hashes };
      throw new DiagnosticError(messages.lockHashMismatch(need, lock, source.description, PLATFORM));
    }
    if (this.#context.offline) throw new OfflineError();
    throw await this.#explainAbsence(search, version);
  }

  async #explainAbsence({ need, provider, root, lock }: Search, version: string): Promise<DiagnosticError> {
    const versions = await this.versions(need.address, root, () => false);
    const origins = this.#describeOrigins(provider, root);
    if (versions.includes(version)) return new DiagnosticError(messages.notForPlatform(need, version, PLATFORM));
    if (lock && versions.length > 0) return new DiagnosticError(messages.lockedVersionGone(need, lock, origins));
    return new DiagnosticError(messages.providerNotFound(need, origins));
  }

  #describeOrigins(provider: ProviderAddress, root: RootContext): string[] {
    return this.#sources.originsOf(provider, root).map(({ description }) => description);
  }

  #findBuild(source: ProviderSource, provider: ProviderAddress, version: string): Promise<OfferedPackage | undefined> {
    return this.#builds.get(`${source.description} ${provider.address} ${version}`, () =>
      source.findBuild(provider, version),
    );
  }
}

/** Offline, a source that would need the network must not hide those that do not. */
function unlessOffline<Result>(answer: Promise<Result>): Promise<Result | undefined> {
  return answer.catch((failure: unknown) => {
    if (failure instanceof OfflineError) return undefined;
    throw failure;
  });
}

function addressOf(address: string, { dialect }: RootContext): ProviderAddress {
  const provider = parseProviderAddress(address, dialect.registryHost);
  if (provider.kind === 'problem') throw new InstallError(provider.detail);
  return provider;
}

function constraintsOf(need: ProviderNeed): VersionConstraint[] {
  return need.constraints.flatMap(({ text }) => parseConstraints(text, 'provider') ?? []);
}

function allowsLocked(constraints: readonly VersionConstraint[], lock: Lock): boolean {
  return constraints.length === 0 || allowsVersionText(constraints, lock.version);
}

/** Checked when the provider is chosen, since a run whose answers are all cached never asks for the plugin. */
async function matchesHashes(build: OfferedPackage, hashes: readonly string[]): Promise<boolean> {
  return hashes.length === 0 || sharesHash(build.promisedHashes, hashes) || sharesHash(await build.hashes(), hashes);
}

async function verifiedPlugin({ build, hashes }: Found): Promise<string> {
  const file = await build.executable();
  // Until now we may have had only the source's word for it.
  if (hashes.length === 0 || sharesHash(await build.hashes(), hashes)) return file;
  throw new InstallError(
    'The package matches none of the hashes in the lock file, though its source said so. Do not trust it.',
  );
}
