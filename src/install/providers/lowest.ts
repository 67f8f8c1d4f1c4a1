import { allowsVersionText, oldestFirst, type VersionConstraint } from '../../config/index.js';

const FLOORS = new Set(['>=', '>', '~>']);

/** Constraints that name no lowest version make no claim about old ones. */
export function hasFloor(constraints: readonly VersionConstraint[]): boolean {
  return constraints.some(({ operator }) => FLOORS.has(operator));
}

/** The oldest releases may lack this platform or speak a retired protocol, so this bisects for the first that can run. */
export async function lowestRunnable(
  versions: readonly string[],
  constraints: readonly VersionConstraint[],
  canRun: (version: string) => Promise<boolean>,
): Promise<string | undefined> {
  const allowed = oldestFirst(versions).filter((text) => allowsVersionText(constraints, text));
  // It starts with the oldest, which usually runs.
  let [tooOld, runs] = [-1, allowed.length];
  for (let at = 0; runs - tooOld > 1; at = (tooOld + runs) >> 1) {
    if (await canRun(allowed[at] ?? '')) runs = at;
    else tooOld = at;
  }
  return allowed[runs];
}
