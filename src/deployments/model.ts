// Plain data, so that it can be sent to a worker and be part of a cache key.

/** A folder that is checked, with the ways in which it is deployed. */
export interface Root {
  /** The path as it was given or found. */
  readonly name: string;
  readonly directory: string;
  /** The folder that its configuration may not read outside of. */
  readonly repositoryDirectory: string;
  readonly role: 'root' | 'module' | 'unit';
  /** With none, its variables are unknown, even those with defaults. */
  readonly deployments: readonly Deployment[];
}

export type DeploymentSource = 'flags' | 'config' | 'atlantis' | 'terragrunt' | 'automatic' | 'discovery';

/** One set of inputs with which a root is planned and applied. */
export interface Deployment {
  /** Distinct within its root. */
  readonly name: string;
  readonly source: DeploymentSource;
  /** Nothing declares it, so what rests on its layering is a warning at most. */
  readonly guessed: boolean;
  /** Absolute. Each is laid over those before it, and all over the files that are loaded by name. */
  readonly varFiles: readonly string[];
  /** Undefined when it is not known. */
  readonly workspace: string | undefined;
}
