import { causeNames, describeAddress, isDestructive, type InstanceChange } from '../plan/index.js';
import { childAt, nullValue, termsIn } from '../values/index.js';

/**
 * Gives a function that finds, for a replacement that comes about only because the object refers to one of `others`,
 * the one of those at the start of the chain. It gives undefined for a change that has a cause of its own.
 */
export function originFinder(
  others: readonly InstanceChange[],
): (change: InstanceChange) => InstanceChange | undefined {
  const byAddress = new Map(others.filter(isDestructive).map((each) => [describeAddress(each.address), each]));
  const referredBy = (change: InstanceChange, name: string): InstanceChange | undefined =>
    [...termsIn(childAt(change.after?.arguments, name) ?? nullValue())]
      .map((term) => (term.kind === 'attribute' ? byAddress.get(term.object.address) : undefined))
      .find((other) => other !== undefined && other !== change && other.sure === change.sure);
  const origins = new Map<InstanceChange, InstanceChange | undefined>();
  const originOf = (change: InstanceChange): InstanceChange | undefined => {
    if (origins.has(change) || change.action !== 'replace') return origins.get(change);
    origins.set(change, undefined);
    const upstream = causeNames(change.causes).map((name) => referredBy(change, name));
    const [first] = upstream;
    if (first && upstream.every(Boolean)) origins.set(change, originOf(first) ?? first);
    return origins.get(change);
  };
  return originOf;
}
