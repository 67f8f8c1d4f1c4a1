import { allowsVersion, oldestFirst, parseVersion, type VersionConstraint } from '../../config/index.js';

const FLOORS = new Set(['>=', '>', '~>']);

/** Constraints that name no lowest version make no claim about old ones. */
export function hasFloor(constraints: readonly VersionConstraint[]): boolean {
  return constraints.some(({ operator }) => FLOORS.has(operator));
}

/** The oldest releases may lack this platform or speak a retired protocol, so the first that can run is searched for. */
export async function lowestRunnable(
  versions: readonly string[],
  constraints: readonly VersionConstraint[],
  canRun: (version: string) => Promise<boolean>,
): Promise<string | undefined> {
  const allowed = oldestFirst(versions).filter((text) => {
    const version = parseVersion(text);
    return version !== undefined && allowsVersion(constraints, version);
  });
  let [tooOld, runs] = [-1, allowed.length];
  for (let at = 0; runs - tooOld > 1; at = (tooOld + runs) >> 1) {
    if (await canRun(allowed[at] ?? '')) runs = at;
    else tooOld = at;
  }
  return allowed[runs];
}
