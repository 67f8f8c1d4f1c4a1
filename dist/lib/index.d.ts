/** Validates the roots that `options` names. Findings are in the report: it rejects only when it cannot run. */
export declare function validate(options: Options): Promise<RunReport>;

/** Validates at the locked versions and at the newest allowed ones, and reports what has moved. */
export declare function drift(options: Options): Promise<RunReport>;

/** Runs the GitHub Action in this process. */
export declare function action(): Promise<void>;

/** Runs this process's command line. */
export declare function cli(): Promise<void>;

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
  /** Globs, relative to each root. Every file that matches is one variable set. */
  readonly varFiles?: readonly string[];
  /** Each is `name=value`. */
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
  /** Use no network and start no plugin. */
  readonly offline?: boolean;
  /** Globs of the provider addresses whose plugins may be started. Default: all. */
  readonly allowedProviders?: readonly string[];
  /** Whether a plugin inside the checkout may be started, and a git source may name a local folder. Default: true. */
  readonly allowCheckoutPlugins?: boolean;
  /** Use the schemas that come with tfwalk. Default: true. */
  readonly shippedSchemas?: boolean;
  /** A git ref. Only the roots that the changes since then can affect are checked. */
  readonly changedSince?: string;
  /** In place of `changedSince`: paths, absolute or from the repository's top level, with both names of a rename. */
  readonly changedFiles?: readonly string[];
  /** A git ref. Findings that it has too do not fail the run. */
  readonly baseline?: string;
  /** `I/N`: check only the I-th of N shares of the roots, counting from 1. */
  readonly shard?: string;
  /** The least severity that fails the run. Default: `error`. */
  readonly failOn?: FailOn;
  /** Codes of findings to drop. */
  readonly ignore?: readonly string[];
  /** Default: `TFWALK_CACHE_DIR`, else `tfwalk` in the user's cache folder. */
  readonly cacheDirectory?: string;
  /** Apply the fixes that need no choice, then report what remains. */
  readonly fix?: boolean;
  /** For `drift`: a file with the output of `terraform show -json PLAN`. */
  readonly planFile?: string;
  /** A token for private modules. It is sent to `githubHost` only. */
  readonly githubToken?: string;
  readonly githubHost?: string;
  /** Called with a short line on what is being done. */
  readonly onProgress?: (message: string) => void;
}

/** The run cannot start as asked. The message says what to change, and is all that the user needs to see. */
export declare class UsageError extends Error {
  readonly name = 'UsageError';
}

/** The results of a run, as plain data with sensitive text already removed. Reporters read nothing else. */
export interface RunReport {
  /** The git top level, else the working directory. */
  readonly repositoryDirectory: string;
  readonly roots: readonly RootReport[];
  /** Roots that were found but left out, because the change cannot affect them or they belong to another shard. */
  readonly skippedRoots: readonly string[];
  /** Things to tell the user about the run itself, such as why every root had to be validated. */
  readonly notes: readonly string[];
  readonly errorCount: number;
  readonly warningCount: number;
  /** Undefined when the run passed. */
  readonly failureReason: FailureReason | undefined;
}

export type FailureReason = 'validate-failed' | 'drift' | 'incomplete';

export interface RootReport {
  /** The path as it was given or found, relative to the working directory. */
  readonly root: string;
  readonly directory: string;
  readonly dialect: 'terraform' | 'opentofu';
  readonly findings: readonly Finding[];
  /** Second titles under which the reference tools repeat some of the findings. Only JSON shows them. */
  readonly echoes?: readonly Finding[];
  readonly providers: readonly ProviderUse[];
  readonly unchecked: readonly UncheckedItem[];
  /** Only from a drift run. */
  readonly upgrades?: readonly UpgradePreview[];
}

export interface ProviderUse {
  readonly address: string;
  readonly version: string | undefined;
  readonly schemaOrigin: 'plugin' | 'cache' | 'shipped' | 'built-in';
}

export interface UncheckedItem {
  readonly what: string;
  readonly reason: string;
  readonly location: Location;
  /** True when we tried and failed; false when it was left out by choice. */
  readonly failed: boolean;
}

/** What a newer major version, beyond the constraints, would do to a root. It never fails the run. */
export interface UpgradePreview {
  readonly dependency: string;
  readonly from: string;
  readonly to: string;
  /** Empty when the root validates cleanly. */
  readonly findings: readonly Finding[];
  /** Why the newer version could not be tried. */
  readonly notChecked?: string;
}

export interface Location {
  /** Absolute, with forward slashes. */
  readonly path: string;
  readonly start: Position;
  readonly end: Position;
}

export interface Finding {
  readonly severity: Severity;
  readonly code: string;
  readonly stage: Stage;
  readonly summary: string;
  readonly detail: string;
  /** For a problem inside a downloaded module, the `module` block that brought it in. */
  readonly location: Location;
  readonly snippet: Snippet;
  /** The same for the same problem, whichever root reaches it and wherever its lines move. */
  readonly fingerprint: string;
  /** The base has it too, so it does not fail the run. */
  readonly inBaseline: boolean;
  readonly fix?: FindingFix;
  readonly related?: readonly { readonly message: string; readonly location: Location }[];
  readonly instances?: readonly string[];
  readonly variableSets?: readonly string[];
  readonly cycle?: readonly string[];
}

export interface Snippet {
  /** The header of the top-level block around the place. */
  readonly context: string | undefined;
  /** The lines that the location touches: whole, unless they run to thousands of characters. */
  readonly code: string;
  readonly startLine: number;
  /** UTF-16 offsets into `code`. */
  readonly highlightStart: number;
  readonly highlightEnd: number;
  readonly values: readonly ValueNote[];
}

export interface FindingFix {
  readonly description: string;
  readonly automatic: boolean;
  readonly edits: readonly { readonly location: Location; readonly text: string }[];
}

export type Environment = Readonly<Record<string, string | undefined>>;

export type DialectChoice = (typeof DIALECT_CHOICES)[number];

export type FailOn = (typeof FAIL_ON_CHOICES)[number];

/** Line and column count from 1, and a column is one grapheme. `byte` counts UTF-8 bytes from 0. */
export interface Position {
  readonly line: number;
  readonly column: number;
  readonly byte: number;
}

export type Severity = 'error' | 'warning';

/** Which command of the reference tools would meet the problem, or `drift` for a change in the world. */
export type Stage = 'validate' | 'plan' | 'drift';

/** One value that took part in a failure: `var.size` `is 3`. */
export interface ValueNote {
  readonly traversal: string;
  readonly statement: string;
}

declare const DIALECT_CHOICES: readonly ["auto", "terraform", "opentofu"];

declare const FAIL_ON_CHOICES: readonly ["error", "warning", "never"];

export {};
