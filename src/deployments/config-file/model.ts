import type { Block, Budget, Content } from '../../hcl/index.js';
import type { CheckName } from '../../rules/index.js';

/** A `deployment` block, still to be evaluated for each root. */
export interface Declaration {
  readonly block: Block;
  readonly attributes: Content['attributes'];
}

export interface ConfigFile {
  readonly path: string;
  /** Globs from the top of the repository. */
  readonly exclude: readonly string[];
  readonly ignore: readonly string[];
  readonly checks: readonly CheckName[];
  /** By folder. A `roots` block with no deployment in it only says that its folders are roots. */
  readonly roots: ReadonlyMap<string, readonly Declaration[]>;
  /** Bounds the work of the whole file. */
  readonly budget: Budget;
}
