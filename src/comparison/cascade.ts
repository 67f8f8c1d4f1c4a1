import { causeNames, describeAddress, isDestructive, type InstanceChange } from '../plan/index.js';
import { childAt, identityOf, nullValue, termsIn, UNKNOWN } from '../values/index.js';
import type { Comparison } from './comparison.js';
import { placeOfChange } from './places.js';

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

/** Equal for replacements that one edit forces: the same value becomes the same other one, and is written in one place. */
export function editBehind(change: InstanceChange, comparison: Comparison): string | undefined {
  const [name, ...others] = causeNames(change.causes);
  if (name === undefined || others.length > 0 || change.action !== 'replace' || !change.sure) return undefined;
  const values = [change.before, change.after].map((side) => identityOf(childAt(side?.arguments, name) ?? UNKNOWN));
  const { range, origins } = placeOfChange(change, comparison);
  const places = origins.length > 0 ? origins.map((origin) => origin.range) : [range];
  return values.includes(undefined)
    ? undefined
    : JSON.stringify([values, places.map(({ file, start }) => [file.path, start])]);
}
