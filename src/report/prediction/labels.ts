import { groupBy } from '../../diagnostics/index.js';
import type { RootReport, RunReport } from '../../findings/index.js';
import { DEFAULT_DEPLOYMENT } from '../coverage.js';
import { shortList, type Voice } from '../voice.js';

/** A deployment, with only as much of its name as tells it from the others. */
export interface DeploymentLabel {
  readonly root: string | undefined;
  readonly name: string | undefined;
}

export function labeller(report: RunReport): (root: string, name: string) => DeploymentLabel {
  const folders = new Set(
    [...report.roots.filter(isDeployed), ...(report.noLongerManaged ?? [])].map(({ root }) => root),
  );
  const isOneRoot = folders.size + report.skippedRoots.length <= 1;
  return (root, name) => {
    if (name === DEFAULT_DEPLOYMENT && root !== '.') return { root, name: undefined };
    return { root: isOneRoot || root === '.' ? undefined : root, name };
  };
}

export function isDeployed({ role }: RootReport): boolean {
  return role === 'root' || role === 'unit';
}

/** `dev and prod`, or with several roots `app (dev and prod) and network`. */
export function describeDeployments(labels: readonly DeploymentLabel[], voice: Voice, most?: number): string {
  const parts = [...groupBy(labels, ({ root = '' }) => root)].flatMap(([root, ofRoot]) => {
    const names = ofRoot.map(({ name = DEFAULT_DEPLOYMENT }) => name);
    if (root === '') return names;
    return ofRoot.every(({ name }) => name === undefined) ? root : `${root} (${shortList(names, String, most)})`;
  });
  return shortList(parts, voice.text, most);
}

/** Without the folders above that all of `among` lie in, which the headlines have named. */
export function withoutSharedFolders(
  labels: readonly DeploymentLabel[],
  among: readonly DeploymentLabel[],
): DeploymentLabel[] {
  const isOneRoot = among.every(({ root, name }) => root === among[0]?.root && name !== undefined);
  if (isOneRoot) return labels.map(({ name }) => ({ root: undefined, name }));
  let shared = among[0]?.root?.replace(/[^/]*$/, '') ?? '';
  while (shared !== '' && !among.every(({ root }) => root?.startsWith(shared))) shared = shared.replace(/[^/]*\/$/, '');
  return labels.map(({ root, name }) => ({ root: root?.slice(shared.length), name }));
}
