import type { DeploymentSource } from '../deployments/index.js';
import type { Fix, Position, Severity, Stage, ValueNote } from '../diagnostics/index.js';
import type { AttributeChange, ValueEdit } from '../display/index.js';
import type { RunOutcome } from '../testing/index.js';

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
  readonly noLongerManaged?: readonly { readonly root: string; readonly deployment: string }[];
  /**
   * What a comparison was asked for and could not predict, so that its changes are not all that merging would do.
   * Empty when the prediction is whole. Undefined when none was asked for.
   */
  readonly notPredicted?: readonly NotPredicted[];
  /**
   * What stood between the job and the providers' plugins: a sandbox, or else that a pull request could start none that is
   * new and unknown. Absent when no plugin was started, and none was refused for that reason.
   */
  readonly pluginProtection?: 'sandbox' | 'known-providers' | 'none';
  /** What needs approval, or has it. */
  readonly approval?: { readonly items: readonly ApprovalItem[]; readonly givenBy?: string };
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

export type FailureReason = 'validate-failed' | 'drift' | 'incomplete' | 'needs-approval';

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
  readonly dialect: 'terraform' | 'opentofu';
  /** A `module` is checked through its callers or else alone, and a `unit` is Terragrunt's. A folder with none has no code. */
  readonly role: 'root' | 'module' | 'unit' | undefined;
  /** For a module, the folders that call it, named as `root` is. */
  readonly checkedThrough?: readonly string[];
  /** The folders of the local modules that were loaded for it, and of those that a plan had an instance of. */
  readonly modules?: { readonly loaded: readonly string[]; readonly planned: readonly string[] };
  /** Those that were checked. With none, every variable was unknown. */
  readonly deployments: readonly CheckedDeployment[];
  /** The names of its other deployments, which the change cannot affect. */
  readonly skippedDeployments?: readonly string[];
  /** Only from a comparison with a base. */
  readonly changes?: readonly Change[];
  readonly outputChanges?: readonly OutputChange[];
  /** What the changes of a deployment must be read with, each as a phrase: `in a new state`. */
  readonly caveats?: readonly { readonly deployment: string; readonly text: string }[];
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

export type ChangeAction = 'create' | 'update' | 'replace' | 'destroy' | 'move' | 'forget' | 'import' | 'unknown';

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
  readonly action: 'create' | 'update' | 'destroy' | 'unknown';
  /** HCL text. */
  readonly before: string;
  readonly after: string;
  /** The parts in which the two differ. */
  readonly edits: readonly ValueEdit[];
}

/** How one run of a test file came out. */
export interface TestResult extends Pick<RunOutcome, 'status' | 'reason' | 'timing'> {
  readonly run: string;
  /** The header of its block, which also names its file. */
  readonly location: Location;
  /** The places of the findings that it failed with. */
  readonly causes: readonly Location[];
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
  readonly related?: readonly { readonly message: string; readonly location: Location }[];
  readonly instances?: readonly string[];
  /** The names of the deployments in which it occurs. */
  readonly variableSets?: readonly string[];
  /** A digest of each way in which it comes about: the deployment, the instance, and the values that decide. */
  readonly occurrences?: readonly string[];
  readonly cycle?: readonly string[];
}

export interface HiddenFinding extends Pick<Finding, 'severity' | 'code' | 'location'> {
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
  readonly shape?: Fix['shape'];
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
