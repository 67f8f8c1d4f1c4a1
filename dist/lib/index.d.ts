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
export type Stage = "validate" | "plan" | "apply" | "test" | "change" | "drift";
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
export type Environment = Readonly<Record<string, string | undefined>>;
declare const CHECK_NAMES: readonly [
	"format",
	"unused",
	"tests"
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
declare const GATE_LEVELS: readonly [
	"off",
	"data-loss",
	"destroy"
];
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
export declare class UsageError extends Error {
	readonly name = "UsageError";
}
export type DeploymentSource = "flags" | "config" | "atlantis" | "terragrunt" | "automatic" | "discovery";
/** One place in which two values differ, as text that is safe to show. */
export interface ValueEdit {
	/** Such as `policy.Statement[0].Action`. It goes on into a text that holds JSON or YAML. */
	readonly path: string;
	readonly before: string;
	readonly after: string;
	/** The value rests on an unknown, and differs like this where this holds: `var.env == "prod"`. */
	readonly condition?: string | undefined;
	/** For a text of several lines, a diff of those. */
	readonly lines?: readonly string[] | undefined;
}
/** One difference between an object as it is and as it will be. */
export interface AttributeChange extends ValueEdit {
	readonly forcesReplacement: boolean;
}
/**
 * `fail` is a false assertion, and the file goes on. `error` is any other failure, after which the file's runs are
 * `skip`. `not-run` is ours alone: only the real tool could tell, so it is neither a pass nor a failure.
 */
export type TestStatus = "pass" | "fail" | "error" | "skip" | "not-run";
/** How one block of a test file came out. */
export interface RunOutcome {
	readonly name: string;
	/** The block's header. */
	readonly range: Range;
	readonly status: TestStatus;
	/** For `skip` and `not-run`: why, and what would change that. */
	readonly reason?: string | undefined;
	/** Where the errors are that it failed with. */
	readonly causes: readonly Range[];
	/** In milliseconds, since 1970 and in all. Absent when it did not start. */
	readonly timing?: {
		readonly start: number;
		readonly duration: number;
	} | undefined;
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
	/** From a comparison: the deployments that the base has and the change deletes. What they made stays as it is. */
	readonly noLongerManaged?: readonly {
		readonly root: string;
		readonly deployment: string;
	}[];
	/**
	 * What a comparison was asked for and could not predict, so that its changes are not all that merging would do.
	 * Empty when the prediction is whole. Undefined when none was asked for.
	 */
	readonly notPredicted?: readonly NotPredicted[];
	/**
	 * What stood between the job and the providers' plugins: a sandbox, or else that a pull request could start none that is
	 * new and unknown. Absent when no plugin was started, and none was refused for that reason.
	 */
	readonly pluginProtection?: "sandbox" | "known-providers" | "none";
	/** What needs approval, or has it. */
	readonly approval?: {
		readonly items: readonly ApprovalItem[];
		readonly givenBy?: string;
	};
	/** The run is one of several that share the roots. */
	readonly isShard?: boolean;
	readonly errorCount: number;
	readonly warningCount: number;
	/** Undefined when the run passed. */
	readonly failureReason: FailureReason | undefined;
}
export interface NotPredicted {
	/** Named as in `RootReport`. Undefined when nothing at all was predicted. */
	readonly root?: string;
	/** Follows the word "because", and ends with a full stop. */
	readonly reason: string;
}
export type FailureReason = "validate-failed" | "drift" | "incomplete" | "needs-approval";
/** One thing that a person must approve. */
export interface ApprovalItem {
	readonly root: string;
	readonly deployment?: string | undefined;
	readonly text: string;
	/** The same for the same thing in a later commit. */
	readonly key: string;
	/** Nothing is known of what it does, so that it is not the same thing in any other commit. */
	readonly isOpenEnded?: true;
}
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
	readonly outputChanges?: readonly OutputChange[];
	/** What the changes of a deployment must be read with, each as a phrase: `in a new state`. */
	readonly caveats?: readonly {
		readonly deployment: string;
		readonly text: string;
	}[];
	/** Only where its test files were run. */
	readonly tests?: readonly TestResult[];
	/** Where they were not: how many of their runs need no cloud. */
	readonly runnableTests?: number;
	readonly findings: readonly Finding[];
	/** Those that `ignore` or a comment switches off. */
	readonly ignored?: readonly HiddenFinding[];
	/** The paths that were looked for, and that a rule of git's ignores. What is missing there may yet be made. */
	readonly excusedPaths?: readonly string[];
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
	/** The address without its keys. */
	readonly block: string;
	readonly action: ChangeAction;
	/** For an instance that moves, whatever else happens to it. */
	readonly previousAddress?: string;
	/** The names of the attributes that cause the action. */
	readonly because: readonly string[];
	/** For the action `unknown`, the gravest that it may turn out to be. */
	readonly atWorst?: ChangeAction;
	/** For the action `unknown`, the inputs that were taken at their defaults and decide it: `var.env`. */
	readonly dependsOn?: readonly string[];
	/** It is replaced only because an object that it refers to is. */
	readonly isConsequence?: boolean;
	/** What changes in it. For a new object, what is written for it. */
	readonly attributes: readonly AttributeChange[];
	/** What is lost if it is destroyed or replaced, such as `its files`. */
	readonly loses?: string;
	/** It is destroyed or replaced, and its type is one that is in the usual course of things. */
	readonly isRoutine?: boolean;
	/** Undefined when the block is gone. */
	readonly location: Location | undefined;
}
/** What applying the files would do to one output of a root. */
export interface OutputChange {
	readonly deployment: string;
	readonly name: string;
	readonly action: "create" | "update" | "destroy" | "unknown";
	/** HCL text. */
	readonly before: string;
	readonly after: string;
	/** The parts in which the two differ. */
	readonly edits: readonly ValueEdit[];
}
/** How one run of a test file came out. */
export interface TestResult extends Pick<RunOutcome, "status" | "reason" | "timing"> {
	readonly run: string;
	/** The header of its block, which also names its file. */
	readonly location: Location;
	/** The places of the findings that it failed with. */
	readonly causes: readonly Location[];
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
	/** The base of the comparison has it too. Unless that is the baseline, it still counts. */
	readonly isOld?: boolean;
	/** An error that the approval of the change lifts. */
	readonly isApprovable?: true;
	/** It would be an error, and someone has approved it. */
	readonly isApproved?: true;
	readonly fix?: FindingFix;
	readonly related?: readonly {
		readonly message: string;
		readonly location: Location;
	}[];
	readonly instances?: readonly string[];
	/** The names of the deployments in which it occurs. */
	readonly variableSets?: readonly string[];
	/** A digest of each way in which it comes about: the deployment, the instance, and the values that decide. */
	readonly occurrences?: readonly string[];
	readonly cycle?: readonly string[];
}
export interface HiddenFinding extends Pick<Finding, "severity" | "code" | "location"> {
	/** The line of the `# tfwalk:ignore` that names it. */
	readonly commentLine?: number;
	readonly summary?: string;
	readonly instances?: readonly string[] | undefined;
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
	/** Of the file that the edits were made for. They fit no other content. */
	readonly fileDigest?: string;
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
/** Runs the test files of the roots that `options` names. The report has each run's result in `tests`. */
export declare function test(options: Options): Promise<RunReport>;
/** Runs the GitHub Action in this process. */
export declare function action(): Promise<void>;
/** Runs a thread that the engine has started, to download or to check roots. It is of no use to other programs. */
export declare function worker(): Promise<void>;
/** Runs this process's command line. */
export declare function cli(): Promise<void>;

export {};
