import type { Dialect } from '../config/index.js';
import type { Cache, Environment, Host } from '../host/index.js';

/** How versions are chosen. Drift runs change it. */
export interface Resolution {
  /** Read version lists afresh, and reuse neither `.terraform` nor an old copy of what cannot be reached. */
  readonly fresh: boolean;
  /** Take a branch or an archive as a recent run saw it, to have something to compare a fresh one with. */
  readonly prefersRecentCopies?: boolean;
  /** `newest` passes over the lock file, and so does `lowest` for a provider whose constraints name a lowest version. */
  readonly versions: 'locked' | 'newest' | 'lowest';
  /** An exact version, whatever the constraints say, by the `address` of a provider or of a registry module. */
  readonly overrides?: ReadonlyMap<string, string>;
}

export interface InstallerOptions {
  readonly cache: Cache;
  readonly host: Host;
  readonly environment: Environment;
  readonly offline: boolean;
  readonly repositoryDirectory: string;
  /** False when the configuration is a stranger's, whose git sources may then not name a folder of this machine. */
  readonly allowCheckoutPlugins?: boolean;
  /** Offered to git for `githubHost` only. */
  readonly githubToken?: string;
  readonly githubHost?: string;
  readonly onProgress?: (message: string) => void;
  /** Installers with the same id and cache ask the network once between them. */
  readonly runId?: string;
  /** Default: locked versions, with what is remembered. */
  readonly resolution?: Resolution;
}

export interface RootContext {
  readonly rootDirectory: string;
  readonly dialect: Dialect;
}

/** `missing`: everyone who was asked said that there is no such thing. `failed`: someone could not be asked. */
export type VersionListing =
  | { readonly kind: 'listed'; readonly versions: readonly string[] }
  | { readonly kind: 'missing' }
  | { readonly kind: 'failed'; readonly reason: string };
