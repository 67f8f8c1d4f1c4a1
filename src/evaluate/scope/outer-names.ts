import type { Diagnostics } from '../../diagnostics/index.js';
import type { Traversal } from '../../hcl/index.js';
import type { Value } from '../../values/index.js';

/** The names that an expression from outside a module has, such as a test's `run` and `output`. They hide the module's. */
export interface OuterNames {
  covers(traversal: Traversal): boolean;
  /** The value of the whole traversal. A problem is reported, and gives an unknown. */
  resolve(traversal: Traversal, diagnostics: Diagnostics): Value;
}
