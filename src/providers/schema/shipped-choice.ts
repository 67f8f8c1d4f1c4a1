import {
  areSatisfiable,
  newestAllowed,
  oldestFirst,
  parseConstraints,
  parseVersion,
  type ProviderNeed,
  type VersionConstraint,
} from '../../config/index.js';

interface ShippedChoice {
  readonly version: string;
  /** What the root asks for, when that rules the version out. */
  readonly substituteFor: string | undefined;
}

/** The best of the shipped versions for a root whose own version cannot be had. */
export function chooseShipped(
  shipped: readonly string[],
  need: ProviderNeed,
  locked: string | undefined,
): ShippedChoice | undefined {
  const wanted = locked === undefined ? [...new Set(need.constraints.map(({ text }) => text))] : [locked];
  const constraints = wanted.flatMap(constraintsIn);
  const allowed = newestAllowed(shipped, constraints);
  if (allowed !== undefined) return { version: allowed, substituteFor: undefined };
  const version = nearestMajor(shipped, constraints);
  return version === undefined ? undefined : { version, substituteFor: wanted.join(', ') };
}

/** The newest whose major is not beyond all that the constraints allow; failing that, the oldest. */
function nearestMajor(shipped: readonly string[], constraints: readonly VersionConstraint[]): string | undefined {
  const versions = oldestFirst(shipped);
  const isReached = (text: string): boolean =>
    areSatisfiable([...constraints, ...constraintsIn(`>= ${parseVersion(text)?.numbers[0] ?? 0}.0.0`)]);
  return versions.findLast(isReached) ?? versions[0];
}

function constraintsIn(text: string): VersionConstraint[] {
  return parseConstraints(text, 'provider') ?? [];
}
