import type { Outdated } from '../lookups.js';

/** A module's package on disk. */
export interface ModulePackage {
  readonly directory: string;
  /** Where in the package a registry or a redirect points. The source's own subdirectory lies below it. */
  readonly subdirectory: string;
  /** A registry's version, or a git commit. */
  readonly version: string | undefined;
  /** Set when its source may have moved since this copy was made. */
  readonly outdated?: Outdated;
}

/** Where a download goes. */
export interface PackageFolder {
  readonly directory: string;
  /** An empty folder for whatever else it takes. */
  readonly scratch: string;
  /** False once credentials have been shown on the way to it. */
  readonly mayBeShared: boolean;
}

/** What a download tells the cache. */
export interface Filled {
  readonly note: string;
  /** False only when no credentials were used, so that anyone could have fetched it. */
  readonly isPrivate: boolean;
}
