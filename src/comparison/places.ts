import { startOf, type Range, type RelatedPlace } from '../diagnostics/index.js';
import { blockAt, hasAddress, type Address, type InstanceChange } from '../plan/index.js';
import type { Comparison } from './comparison.js';

export interface ChangePlace {
  /** The line to look at. It lies in the base when a block was deleted. */
  readonly range: Range;
  /** Where the value at `range` was first written. */
  readonly origins: readonly RelatedPlace[];
}

export function placeOfChange(change: InstanceChange, comparison: Comparison): ChangePlace {
  const { instance, action, trigger, causes } = change;
  if (!instance) return { range: placeOfLoss(change.address, change.stored?.address, comparison), origins: [] };
  const [path = []] = causes;
  const repetition = action === 'destroy' ? instance.resource.repetition : undefined;
  return {
    range: repetition?.expression.range ?? trigger ?? instance.placeOf(path),
    origins: path.length > 0 ? instance.originsOf(path) : [],
  };
}

/** The outermost block that the head lacks, or the `count` or `for_each` that no longer gives the instance. */
function placeOfLoss(address: Address, former: Address | undefined, { plan: { root }, baseRoot }: Comparison): Range {
  const starts = address.map((_, at) => address.slice(0, at + 1));
  const lost = starts.find((start) => hasAddress(root, start) !== true) ?? address;
  const kept = blockAt(root.node, lost);
  if (kept) return (former && kept.repetition?.expression.range) ?? kept.header;
  const deleted = baseRoot && (blockAt(baseRoot, lost) ?? blockAt(baseRoot, former ?? address));
  return deleted?.header ?? startOf(root.node.module.directory);
}
