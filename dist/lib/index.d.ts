export type Environment = Readonly<Record<string, string | undefined>>;
/** Line and column count from 1, and a column is one grapheme. `byte` counts UTF-8 bytes from 0. */
export interface Position {
	readonly line: number;
	readonly column: number;
	readonly byte: number;
}
/** A span of `file.text` in UTF-16 offsets. The end is exclusive. */
export interface Range {
	readonly file: SourceFile;
	readonly start: number;
	readonly end: number;
}
declare class SourceFile {
	#private;
	/** Absolute, with forward slashes; or a label in angle brackets for text that is in no file. */
	readonly path: string;
	/** As saved, with any byte order mark and carriage returns, so that edits leave the rest alone. */
	readonly text: string;
	/** git ignores the file, so its text, and every value that is written in it, may show in no report. */
	readonly isPrivate: boolean;
	constructor(path: string, text: string, isPrivate?: boolean);
	/** The offset of the first character after any byte order mark. */
	get contentStart(): number;
	/** The offset at which a line begins. */
	lineStart(line: number): number;
	/** One line, without its line ending. */
	lineText(line: number): string;
	lineAt(offset: number): number;
	positionAt(offset: number): Position;
}
export type Severity = "error" | "warning";
/**
 * Which command of the reference tools would meet the problem. `change` is for what applying a change would do, and
 * `drift` for a change in the world.
 */
export type Stage = "validate" | "plan" | "apply" | "change" | "drift";
export interface Edit {
	readonly range: Range;
	readonly text: string;
}
export interface Fix {
	readonly description: string;
	readonly edits: readonly Edit[];
	/** True only when it cannot change what the configuration means, so that `--fix` may apply it. */
	readonly automatic: boolean;
	/**
	 * `separate-edits`: each edit is right without the others.
	 * `new-blocks`: its one edit adds top-level blocks, which may as well stand elsewhere in the module.
	 */
	readonly shape?: "separate-edits" | "new-blocks";
}
/** One value that took part in a failure: `var.size` `is 3`. */
export interface ValueNote {
	readonly traversal: string;
	readonly statement: string;
}
declare const CHECK_NAMES: readonly [
	"format",
	"unused"
];
export type CheckName = (typeof CHECK_NAMES)[number];
declare const DIALECT_CHOICES: readonly [
	"auto",
	"terraform",
	"opentofu"
];
declare const FAIL_ON_CHOICES: readonly [
	"error",
	"warning",
	"never"
];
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
	/** Use no network and start no plugin. */
	readonly offline?: boolean;
	/** Globs of the provider addresses whose plugins may be started. Default: all. */
	readonly allowedProviders?: readonly string[];
	/** Whether a plugin inside the checkout may be started, and a git source may name a local folder. Default: true. */
	readonly allowCheckoutPlugins?: boolean;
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
	/** In place of `changedSince`: the changes that are staged for the next commit. With none, every root is checked. */
	readonly staged?: boolean;
	/** A git ref. Findings that it has too do not fail the run. */
	readonly baseline?: string;
	/** A git ref. The report says what the change does, if that ref is what is applied. */
	readonly compare?: string;
	/** The files that git does not track were made by the job, so `baseline` and `compare` have them too. */
	readonly untrackedInBase?: boolean;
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
	readonly name = "UsageError";
}
export type DeploymentSource = "flags" | "config" | "atlantis" | "terragrunt" | "automatic" | "discovery";
/** The results of a run, as plain data with sensitive text already removed. Reporters read nothing else. */
export interface RunReport {
	/** The git top level, else the working directory. */
	readonly repositoryDirectory: string;
	readonly roots: readonly RootReport[];
	/** Roots that were found but left out, because the change cannot affect them or they belong to another shard. */
	readonly skippedRoots: readonly string[];
	/** Things to tell the user about the run itself, such as why every root had to be validated. */
	readonly notes: readonly string[];
	/** From a comparison: the deployments that the base has and the change deletes. What they made stays as it is. */
	readonly noLongerManaged?: readonly {
		readonly root: string;
		readonly deployment: string;
	}[];
	readonly errorCount: number;
	readonly warningCount: number;
	/** Undefined when the run passed. */
	readonly failureReason: FailureReason | undefined;
}
export type FailureReason = "validate-failed" | "drift" | "incomplete";
export interface RootReport {
	/** The path as it was given or found, relative to the working directory. */
	readonly root: string;
	readonly directory: string;
	readonly dialect: "terraform" | "opentofu";
	/** A `module` is checked through its callers or else alone, and a `unit` is Terragrunt's. A folder with none has no code. */
	readonly role: "root" | "module" | "unit" | undefined;
	/** For a module, the folders that call it, named as `root` is. */
	readonly checkedThrough?: readonly string[];
	/** The folders of the local modules that were loaded for it, and of those that a plan had an instance of. */
	readonly modules?: {
		readonly loaded: readonly string[];
		readonly planned: readonly string[];
	};
	/** Those that were checked. With none, every variable was unknown. */
	readonly deployments: readonly CheckedDeployment[];
	/** The names of its other deployments, which the change cannot affect. */
	readonly skippedDeployments?: readonly string[];
	/** Only from a comparison with a base. */
	readonly changes?: readonly Change[];
	readonly findings: readonly Finding[];
	readonly providers: readonly ProviderUse[];
	readonly unchecked: readonly UncheckedItem[];
	/** Only from a drift run. */
	readonly upgrades?: readonly UpgradePreview[];
}
export interface CheckedDeployment {
	readonly name: string;
	readonly source: DeploymentSource;
	/** Nothing declares it, so what rests on its layering is a warning at most. */
	readonly guessed: boolean;
	/** Absolute and in order, with those that are loaded by name. */
	readonly varFiles: readonly string[];
	/** Undefined when it stayed unknown. */
	readonly workspace: string | undefined;
	/** Those that the configuration reads, and that have no value here. */
	readonly unknownVariables: readonly string[];
	/** The configuration reads `terraform.workspace`, which has no value here. */
	readonly readsUnknownWorkspace?: boolean;
}
export type ChangeAction = "create" | "update" | "replace" | "destroy" | "move" | "forget" | "import" | "unknown";
/** What applying the files would do to one instance, once the base has been applied. */
export interface Change {
	readonly deployment: string;
	readonly address: string;
	readonly action: ChangeAction;
	/** For an instance that moves, whatever else happens to it. */
	readonly previousAddress?: string;
	/** The names of the attributes that cause the action. */
	readonly because: readonly string[];
	/** For the action `unknown`, the gravest that it may turn out to be. */
	readonly atWorst?: ChangeAction;
	/** Undefined when the block is gone. */
	readonly location: Location | undefined;
}
export interface ProviderUse {
	readonly address: string;
	readonly version: string | undefined;
	readonly schemaOrigin: "plugin" | "cache" | "shipped" | "built-in";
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
	/** What is meant was deleted by the change, and this is where it stood. The file may be gone too. */
	readonly deleted?: true;
}
export interface Finding {
	readonly severity: Severity;
	readonly code: string;
	readonly stage: Stage;
	readonly summary: string;
	readonly detail: string;
	/** For a problem inside a downloaded module, the `module` block that brought it in. */
	readonly location: Location;
	/** Where the change leaves those lines alone: the value that it does change, and that brings the problem about. */
	readonly causedAt?: Location;
	readonly snippet: Snippet;
	/** The same for the same problem, whichever root reaches it and wherever its lines move. */
	readonly fingerprint: string;
	/** The base has it too, so it does not fail the run. */
	readonly inBaseline: boolean;
	readonly fix?: FindingFix;
	readonly related?: readonly {
		readonly message: string;
		readonly location: Location;
	}[];
	readonly instances?: readonly string[];
	readonly variableSets?: readonly string[];
	/** A digest of each way in which it comes about: the deployment, the instance, and the values that decide. */
	readonly occurrences?: readonly string[];
	readonly cycle?: readonly string[];
}
export interface Snippet {
	/** The header of the top-level block around the place. */
	readonly context: string | undefined;
	/** The lines that the location touches: whole, unless they run to thousands of characters. None of a private file. */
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
	readonly shape?: Fix["shape"];
	readonly edits: readonly FindingEdit[];
}
export interface FindingEdit {
	readonly location: Location;
	readonly text: string;
	/** Its lines hold a secret, so they must not be shown. */
	readonly besideSecret?: true;
}
/** Validates the roots that `options` names. Findings are in the report: it rejects only when it cannot run. */
export declare function validate(options: Options): Promise<RunReport>;
/** Validates at the locked versions and at the newest allowed ones, and reports what has moved. */
export declare function drift(options: Options): Promise<RunReport>;
/** Runs the GitHub Action in this process. */
export declare function action(): Promise<void>;
/** Runs a thread that the engine has started to check roots. It is of no use to other programs. */
export declare function worker(): Promise<void>;
/** Runs this process's command line. */
export declare function cli(): Promise<void>;

export {};
