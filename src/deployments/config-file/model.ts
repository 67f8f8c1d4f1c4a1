import type { Block, Budget, Content } from '../../hcl/index.js';
import type { GivenInput } from '../../policies/index.js';
import type { CheckName } from '../../rules/index.js';
import type { WrittenText } from '../declared-files.js';

/** A `deployment` block, still to be evaluated for each root. */
export interface Declaration {
  readonly block: Block;
  readonly attributes: Content['attributes'];
}

export interface ConfigFile {
  readonly path: string;
  readonly isMissing?: boolean;
  /** The file, and those that its top-level arguments read. */
  readonly sources: readonly string[];
  /** Where each item of the lists is written. */
  readonly written: Readonly<Record<'exclude' | 'ignore' | 'checks' | 'policies', readonly WrittenText[]>>;
  /** Globs from the top of the repository. */
  readonly exclude: readonly string[];
  readonly ignore: readonly string[];
  readonly checks: readonly CheckName[];
  readonly policyInputs: ReadonlyMap<string, GivenInput>;
  /** By folder. A `roots` block with no deployment in it only says that its folders are roots. */
  readonly roots: ReadonlyMap<string, readonly Declaration[]>;
  /** Bounds the work of the whole file. */
  readonly budget: Budget;
}
