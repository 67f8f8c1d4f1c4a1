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
