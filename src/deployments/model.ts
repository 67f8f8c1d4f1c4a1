// Plain data, so that it can be sent to a worker and be part of a cache key.
import type { Range } from '../diagnostics/index.js';

/** A folder that is checked, with the ways in which it is deployed. */
export interface Root {
  /** The path as it was given or found. */
  readonly name: string;
  readonly directory: string;
  /** The folder that its configuration may not read outside of. */
  readonly repositoryDirectory: string;
  /** A `module` is written to be called, so what only a root may not do is no mistake in it. */
  readonly role: 'root' | 'module' | 'unit';
  /** For a module, the names of the folders whose check covers it. With none, it is checked alone. */
  readonly checkedThrough?: readonly string[];
  /** Those folders do not call it, but have links to all its files. */
  readonly isLinkTarget?: boolean;
  /** For a folder among the sources of Terragrunt units, what it may use without declaring it, since a unit generates that. */
  readonly generatedNames?: readonly string[] | undefined;
  /** With none, its variables are unknown, even those with defaults. */
  readonly deployments: readonly Deployment[];
  /** The names of its other deployments, which the change cannot affect. */
  readonly skippedDeployments?: readonly string[];
  /** Atlantis plans it only for changes to other branches, so merging this one does nothing to it. */
  readonly isForOtherBranches?: boolean;
  /** What its deployments are declared to run with. */
  readonly tool?: DeclaredTool;
  /** For a unit, where its state lies, as `stateAddress` gives it. */
  readonly state?: string | undefined;
  /** The roots of this repository whose state it may read. */
  readonly upstream?: readonly PublishedState[];
}

export interface DeclaredTool {
  readonly dialect: 'terraform' | 'opentofu' | undefined;
  readonly version: { readonly text: string; readonly place: SavedRange } | undefined;
}

/** What one root offers to `terraform_remote_state` and `tfe_outputs`. */
export interface PublishedState {
  /** As `stateAddress` gives it. */
  readonly address: string;
  readonly directory: string;
  readonly outputs: readonly string[];
}

export type DeploymentSource = 'flags' | 'config' | 'atlantis' | 'terragrunt' | 'automatic' | 'discovery';

/** One set of inputs with which a root is planned and applied. */
export interface Deployment {
  /** Distinct within its root. */
  readonly name: string;
  readonly source: DeploymentSource;
  /** Nothing declares it, so what rests on its layering is a warning at most. */
  readonly guessed: boolean;
  /** Why it is checked, as a phrase: "declared at .tfwalk.hcl:4". */
  readonly reason: string;
  /** Absolute. Each is laid over those before it, and all over the files that are loaded by name. */
  readonly varFiles: readonly string[];
  /** Undefined when it is not known. */
  readonly workspace: string | undefined;
  /** Laid over the files, and under the `--var` flags. */
  readonly values?: readonly GivenValue[];
  /** One of its files was left unread, so a variable's default may have been replaced. */
  readonly isPartial?: boolean;
  /** Under a guess: the variables that another layering of the files could give another value. */
  readonly replaceable?: readonly string[];
  /** The variables that its files set for other roots. */
  readonly declaredElsewhere?: readonly string[];
}

/** A variable's value that a deployment's own declaration gives. */
export interface GivenValue {
  readonly name: string;
  /** A constant HCL expression. Undefined when the value is given but not known. */
  readonly text: string | undefined;
  /** True when it is read as the text of `-var` is: unparsed, if the variable takes plain text. */
  readonly isFlagText?: boolean;
  readonly namePlace: SavedRange;
  readonly valuePlace: SavedRange;
}

/** A `Range` without its file's text: an absolute path, and UTF-16 offsets into the text as it is saved. */
export interface SavedRange {
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

export function placeOf({ file, start, end }: Range): SavedRange {
  return { path: file.path, start, end };
}
