import type { Root } from '../deployments/index.js';
import { groupBy } from '../diagnostics/index.js';
import type { Host } from '../host/index.js';

/** It only decides an order, so a glance at the text will do. */
const LOCKED_VERSION = /^provider "[^"/]+\/([^"]+)" \{\s+version\s*= "([^"]+)"/gm;

/** Puts the roots that lock the same builds side by side, so that few plugins must be alive at once. */
export function inProviderOrder<Each extends Root>(roots: readonly Each[], host: Host): Each[] {
  const locks = new Map(roots.map((root) => [root, lockedVersions(root, host)]));
  const builds = groupBy(
    [...locks.values()].flatMap((versions) => [...versions]),
    ([name]) => name,
  );
  const variety = (name: string): number => new Set(builds.get(name)?.map(([, version]) => version)).size;
  const mostVariedFirst = [...builds.keys()].sort((a, b) => variety(b) - variety(a));
  const keys = new Map(roots.map((root) => [root, mostVariedFirst.map((name) => locks.get(root)?.get(name)).join()]));
  return [...groupBy(roots, (root) => keys.get(root) ?? '')]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([, group]) => group);
}

function lockedVersions({ directory, repositoryDirectory }: Root, host: Host): Map<string, string> {
  const content = host.filesIn(repositoryDirectory).read(`${directory}/.terraform.lock.hcl`);
  const text = typeof content === 'string' ? '' : new TextDecoder().decode(content);
  return new Map(Array.from(text.matchAll(LOCKED_VERSION), ([, name = '', version = '']) => [name, version]));
}
