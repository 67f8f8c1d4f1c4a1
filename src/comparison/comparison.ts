import type { ModuleNode } from '../config/index.js';
import type { Range } from '../diagnostics/index.js';
import type { WalkResult } from '../evaluate/index.js';
import { describeAddress, type InstanceChange, type Plan, type PlannedOutput } from '../plan/index.js';
import { compareStrings } from '../values/index.js';

/** Objects that are destroyed and created again only because their addresses changed. */
export interface Rename {
  /** The header of the new block, in the module where the `moved` blocks belong. */
  readonly header: Range;
  /** The arguments of those blocks, as HCL. With `joinsChain`, `to` is the source of a block that is already there. */
  readonly moves: readonly { readonly from: string; readonly to: string; readonly joinsChain: boolean }[];
  readonly destroyed: readonly InstanceChange[];
}

/** What merging would do to one deployment. */
export interface Comparison extends WalkResult {
  /** Of the head, against what the base leaves. */
  readonly plan: Plan;
  /** Undefined for a deployment that the base lacks. */
  readonly baseRoot: ModuleNode | undefined;
  /** The plan that made the state. Undefined likewise. */
  readonly basePlan?: Plan | undefined;
  /** It was made without any provider, so the values in its plans lack what providers add. */
  readonly isProof: boolean;
  /** Those that do something to an object, by address. */
  readonly changes: readonly InstanceChange[];
  readonly outputs: readonly PlannedOutput[];
  readonly renames: readonly Rename[];
  /** The addresses of the replacements that only follow from those, and that their `moved` blocks mend too. */
  readonly sparedByRenames: ReadonlySet<string>;
}

export function changesIn({ changes }: Plan): InstanceChange[] {
  return byAddress(changes.filter(({ action }) => action !== 'none' && action !== 'read'));
}

export function byAddress(changes: readonly InstanceChange[]): InstanceChange[] {
  const keyed = changes.map((change) => ({ key: describeAddress(change.address), change }));
  return keyed.sort((a, b) => compareStrings(a.key, b.key)).map(({ change }) => change);
}
