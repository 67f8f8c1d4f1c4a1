import type { Environment } from '../host/index.js';
import type { CheckName } from '../rules/index.js';

export const DIALECT_CHOICES = ['auto', 'terraform', 'opentofu'] as const;
export const FAIL_ON_CHOICES = ['error', 'warning', 'never'] as const;

export const GATE_LEVELS = ['off', 'data-loss', 'destroy'] as const;

export type GateLevel = (typeof GATE_LEVELS)[number];
export type DialectChoice = (typeof DIALECT_CHOICES)[number];
export type FailOn = (typeof FAIL_ON_CHOICES)[number];

/** What to check and how, for the command line, the action and programs alike. */
export interface Options {
  /** What relative paths start from. Default: the process's working directory. */
  readonly workingDirectory?: string;
  /** Where `TF_VAR_*`, `TF_CLI_CONFIG_FILE`, tokens and proxies are read from. Default: the process's environment. */
  readonly environment?: Environment;
  /** Roots, or globs of roots. Default: the working directory. */
  readonly paths?: readonly string[];
  /** Take every folder with configuration below each path as a root. */
  readonly recursive?: boolean;
  /** Globs of folders to leave out, with all that is below them. */
  readonly exclude?: readonly string[];
  readonly dialect?: DialectChoice;
  /** The version that `required_version` is held against. Default: the nearest version file's. */
  readonly terraformVersion?: string;
  /** The value of `terraform.workspace`, which is otherwise unknown. */
  readonly workspace?: string;
  /** In place of `workspace`: several, each with deployments of its own. */
  readonly workspaces?: readonly string[];
  /** Globs, relative to each root. Every file that matches is one deployment. */
  readonly varFiles?: readonly string[];
  /** Files relative to each root, each laid over those before it, as `-var-file` does. A glob gives one deployment a match. */
  readonly varFileLayers?: readonly string[];
  /** The file that declares deployments. Default: `.tfwalk.hcl` at the top of the repository. */
  readonly config?: string;
  /** The checks to run of those that are off by default. */
  readonly checks?: readonly CheckName[];
  /** Folders of `*.policy.hcl` files, or module sources that hold one. They add to those of `.tfwalk.hcl`. */
  readonly policies?: readonly string[];
  /** Also validate at the lowest provider versions that the constraints allow. */
  readonly minimumVersions?: boolean;
  /** Each is `name=value`. They are private: they count, but show in no report. */
  readonly variables?: readonly string[];
  /** A required variable with no value is an error, rather than unknown. */
  readonly requireVars?: boolean;
  /** What fails only on a first plan is an error, rather than a warning. */
  readonly emptyState?: boolean;
  /** Look for what `plan` would reject too. Default: true. */
  readonly planChecks?: boolean;
  /** Check test files too. Default: true. */
  readonly tests?: boolean;
  /** The folder of test files, relative to each root. Default: `tests`. */
  readonly testDirectory?: string;
  /** For `test`: run only these files, each named from its root's folder. */
  readonly testFilter?: readonly string[];
  /** Use no network and start no plugin. */
  readonly offline?: boolean;
  /** Globs of the provider addresses whose plugins may be started. Default: all. */
  readonly allowedProviders?: readonly string[];
  /** Whether a plugin inside the checkout may be started, and a git source may name a local folder. Default: true. */
  readonly allowCheckoutPlugins?: boolean;
  /** Where plugins can get no other sandbox, `sudo` may be used to make one. For a machine that is thrown away. */
  readonly sandboxWithSudo?: boolean;
  /**
   * Set for a pull request: says whether its base uses a provider, which the root in that folder needs. A provider that it
   * adds is given no secret, and starts only in a sandbox, unless it is official or `allowedProviders` names it.
   */
  readonly baseUses?: (address: string, rootDirectory: string) => Promise<boolean>;
  /**
   * The configuration is a stranger's, and the job has secrets. Values from the environment and from `variables`, and
   * files that git does not track, are then unknown.
   */
  readonly privileged?: boolean;
  /** git works in this folder even if another user owns it. */
  readonly trustedDirectory?: string;
  /** Use the schemas that come with tfwalk. Default: true. */
  readonly shippedSchemas?: boolean;
  /** A git ref. Only the roots that the changes since then can affect are checked. */
  readonly changedSince?: string;
  /** In place of `changedSince`: paths, absolute or from the repository's top level, with both names of a rename. */
  readonly changedFiles?: readonly string[];
  /** In place of `changedSince`: check the files as they are staged for the next commit. With nothing staged, all on disk. */
  readonly staged?: boolean;
  /** A git ref. Findings that it has too do not fail the run. */
  readonly baseline?: string;
  /** A git ref. The report says what the change does, if that ref is what is applied. */
  readonly compare?: string;
  /** What the change may not do without approval. It is held too if there is nothing to compare with. Default: `off`. */
  readonly gate?: GateLevel;
  /** The label that approves, for a finding to name. */
  readonly approvalLabel?: string;
  /** The branch that the change is to be merged into, which chooses among the projects of atlantis.yaml. Default: `compare`, if that names a branch. */
  readonly baseBranch?: string;
  /** The files that git does not track were made by the job, so `baseline` and `compare` have them too. */
  readonly untrackedInBase?: boolean;
  /** For the same reason, they may hold the job's secrets. They are then private, as the files that git ignores are. */
  readonly untrackedIsPrivate?: boolean;
  /** `I/N`: check only the I-th of N shares of the roots, counting from 1. */
  readonly shard?: string;
  /** The least severity that fails the run. Default: `error`. */
  readonly failOn?: FailOn;
  /** Codes of findings to drop. */
  readonly ignore?: readonly string[];
  /** Default: `TFWALK_CACHE_DIR`, else `tfwalk` in the user's cache folder. */
  readonly cacheDirectory?: string;
  /** How many threads check roots at most. Default: one for each core, as far as there is enough to do. */
  readonly jobs?: number;
  /** Apply the fixes that need no choice, then report what remains. */
  readonly fix?: boolean;
  /** A folder to write each deployment's plan to, in the format of `terraform show -json`. */
  readonly planDirectory?: string;
  /** For `drift`: a file with the output of `terraform show -json PLAN`. */
  readonly planFile?: string;
  /** A token for private modules. It is sent to `githubHost` only. */
  readonly githubToken?: string;
  readonly githubHost?: string;
  /** Where the checkout came from. A commit that it lacks is fetched with `githubToken`, if that server asks for a login. */
  readonly repositoryUrl?: string;
  /** Called with a short line on what is being done. */
  readonly onProgress?: (message: string) => void;
}

/** The run cannot start as asked. The message says what to change, and is all that the user needs to see. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}
