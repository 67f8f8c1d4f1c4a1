import { placeOfChange, type Comparison } from '../../comparison/index.js';
import type { Resource } from '../../config/index.js';
import { listOf } from '../../diagnostics/index.js';
import { causeNames, describeAddress, isDestructive, resourceAt, type InstanceChange } from '../../plan/index.js';
import { dataHeldBy, factsOfType } from '../../providers/index.js';
import type { Violation } from '../rule.js';

/** Which rule reports a destruction or replacement, so that each gets only one finding. */
type Concern = 'guarded' | 'renamed' | 'data' | 'by-design' | 'plain';

/** With those that only may happen. */
export function destructionsOf(comparison: Comparison, concern: Concern): InstanceChange[] {
  const { changes, renames, sparedByRenames } = comparison;
  const renamed = new Set(renames.flatMap(({ destroyed }) => destroyed.map(({ address }) => describeAddress(address))));
  const concernOf = (change: InstanceChange): Concern => {
    const { isReplacedByDesign } = factsOfType(change.type);
    const address = describeAddress(change.address);
    if (change.guard && (change.sure || change.dependsOn)) return 'guarded';
    if (renamed.has(address)) return 'renamed';
    if (dataHeldBy(change) !== undefined) return 'data';
    if (sparedByRenames.has(address)) return 'renamed';
    return isReplacedByDesign ? 'by-design' : 'plain';
  };
  return changes.filter((change) => isDestructive(change) && concernOf(change) === concern);
}

export function blockInHead({ address }: InstanceChange, { plan }: Comparison): Resource | undefined {
  return resourceAt(plan.root.node, address);
}

/** `A plan destroys this aws_vpc and creates it again, since…`. It names no instance, so that those of a block merge. */
export function describeDestruction({ action, sure, type, causes, trigger, dependsOn }: InstanceChange): string {
  const names = listOf(causeNames(causes));
  if (sure) {
    if (action === 'destroy') return `A plan destroys this ${type}, since the configuration no longer has it`;
    const cause = trigger ? 'replace_triggered_by names something that changes' : `${names} cannot be changed in place`;
    return `A plan destroys this ${type} and creates it again, since ${cause}`;
  }
  const what = `A plan may destroy this ${type}${action === 'replace' ? ' and create it again' : ''}`;
  if (dependsOn) return `${what}, depending on ${listOf(dependsOn)}`;
  return action === 'replace' && names !== ''
    ? `${what}, since ${names} may not be changed in place`
    : `${what}: the files do not tell`;
}

export function violationAt(
  change: InstanceChange,
  comparison: Comparison,
): Pick<Violation, 'subject' | 'related' | 'instances'> {
  const { range, origins } = placeOfChange(change, comparison);
  return { subject: range, related: origins, instances: [describeAddress(change.address)] };
}
