import { distance } from 'fastest-levenshtein';
import type { Deployment, Root } from '../../deployments/index.js';
import { groupBy } from '../../diagnostics/index.js';
import type { DeploymentPair } from '../../session/index.js';

/** A root with no deployment is compared with its defaults. */
const DEFAULTS = { name: 'default', varFiles: [], workspace: undefined };

export type Deployed = Pick<Deployment, 'name' | 'varFiles' | 'workspace'>;

export function deploymentsOf({ deployments }: Root): readonly Deployed[] {
  return deployments.length > 0 ? deployments : [DEFAULTS];
}

/**
 * Finds what each deployment of a root was in the base. The root has one backend, so the workspace tells its states apart.
 * Where that is not known, the name and the variable files are clues. `gone` are those that nothing takes over.
 */
export function pairDeployments(
  root: Root,
  former: Root,
  renames: ReadonlyMap<string, string>,
): { pairs: DeploymentPair[]; gone: Deployed[] } {
  const [now, before] = [new Set(deploymentsOf(root)), new Set(deploymentsOf(former))];
  const isEachAlone = now.size === 1 && before.size === 1;
  const pairs: DeploymentPair[] = [];
  const pairBy = (keyOf: (deployment: Deployed, formerPath: (path: string) => string) => string | undefined): void => {
    const formerByKey = groupBy([...before], (each) => keyOf(each, (path) => path));
    for (const [key, [is, rival]] of groupBy([...now], (each) => keyOf(each, (path) => renames.get(path) ?? path))) {
      const [was, formerRival] = formerByKey.get(key) ?? [];
      if (key === undefined || !is || !was || rival || formerRival) continue;
      pairs.push({ deployment: is.name, formerNames: [was.name], sure: true });
      now.delete(is);
      before.delete(was);
    }
  };
  pairBy(({ name, workspace }) => JSON.stringify([name, workspace]));
  pairBy(({ workspace }) => workspace);
  pairBy(({ name }) => name);
  pairBy(({ varFiles }, formerPath) => JSON.stringify(varFiles.map(formerPath)));
  // One workspace that takes the place of another is a new state for the same deployment.
  pairBy(({ workspace }) => (isEachAlone || workspace !== undefined ? '' : undefined));
  if (before.size === 0 || now.size === 0) return { pairs, gone: former.deployments.length > 0 ? [...before] : [] };

  const nearestFirst = (name: string): string[] =>
    [...before].map((each) => each.name).sort((a, b) => distance(a, name) - distance(b, name));
  const doubtful = [...now].map(({ name }) => ({ deployment: name, formerNames: nearestFirst(name), sure: false }));
  return { pairs: [...pairs, ...doubtful], gone: [] };
}
