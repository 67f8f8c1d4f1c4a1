import type { Resource } from '../config/index.js';
import type { Diagnostic, Range, RelatedPlace, Unchecked } from '../diagnostics/index.js';

export type Action = 'create' | 'update' | 'replace' | 'destroy' | 'move' | 'forget' | 'import' | 'unknown';

/** What a plan of the head does to one instance, once the base has been applied. It holds no value. */
export interface Change {
  /** With `[*]` for all of an unknown number of instances. */
  readonly address: string;
  readonly action: Action;
  /** For `unknown`, the most that can happen. */
  readonly atWorst?: Action | undefined;
  readonly previousAddress?: string | undefined;
  /** The names of the arguments that cause the action. */
  readonly because: readonly string[];
  /** The line to look at. It lies in the base when a block was deleted. */
  readonly range: Range;
  /** Where the value at `range` was first written. */
  readonly origins: readonly RelatedPlace[];
  readonly type: string;
  /** Its block in the head, if there is one. */
  readonly resource: Resource | undefined;
}

/** Objects that are destroyed and created again only because their addresses changed. */
export interface Rename {
  /** The header of the new block, in the module where the `moved` blocks belong. */
  readonly header: Range;
  /** The arguments of those blocks, as HCL. With `joinsChain`, `to` is the source of a block that is already there. */
  readonly moves: readonly { readonly from: string; readonly to: string; readonly joinsChain: boolean }[];
  readonly pairs: readonly { readonly destroyed: Change; readonly created: Change }[];
}

/** What merging would do to one deployment. */
export interface Comparison {
  /** By address. */
  readonly changes: readonly Change[];
  readonly renames: readonly Rename[];
  /** The replacements that only follow from those, and that their `moved` blocks mend too. */
  readonly sparedByRenames: readonly Change[];
  /** What fails a plan now that it is known which objects exist. */
  readonly diagnostics: readonly Diagnostic[];
  readonly unchecked: readonly Unchecked[];
  /** The instance keys, of either side, that a report must blank in each address. */
  readonly privateKeys: readonly string[];
}
