import type { Change, Comparison } from '../../changes/index.js';
import { listOf } from '../../diagnostics/index.js';
import type { Violation } from '../rule.js';
import { dataIn } from './data-holders.js';

/** Which rule reports a destruction or replacement, so that each gets only one finding. */
type Concern = 'guarded' | 'renamed' | 'data' | 'plain';

export function destructionsOf({ changes, renames, sparedByRenames }: Comparison, concern: Concern): Change[] {
  const renamed = new Set(renames.flatMap(({ pairs }) => pairs.map(({ destroyed }) => destroyed)));
  const spared = new Set(sparedByRenames);
  const concernOf = (change: Change): Concern => {
    if (change.resource?.preventDestroy) return 'guarded';
    if (renamed.has(change)) return 'renamed';
    if (dataIn(change.type) !== undefined) return 'data';
    return spared.has(change) ? 'renamed' : 'plain';
  };
  return changes.filter((change) => ['destroy', 'replace'].includes(change.action) && concernOf(change) === concern);
}

/** `A plan replaces this aws_vpc, because cidr_block changes`. It names no instance, so that those of a block merge. */
export function describeDestruction({ action, type, because }: Change): string {
  if (action === 'destroy') return `A plan destroys this ${type}, since the configuration no longer has it`;
  const cause =
    because.length > 0
      ? `${listOf(because)} cannot be changed in place`
      : 'replace_triggered_by names something that changes';
  return `A plan destroys this ${type} and creates it again, since ${cause}`;
}

export function placeOfChange({
  address,
  range,
  origins,
}: Change): Pick<Violation, 'subject' | 'related' | 'instances'> {
  return { subject: range, related: origins, instances: [address] };
}
