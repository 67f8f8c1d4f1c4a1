import type { Root } from '../../deployments/index.js';
import type { BaseInquiry } from '../../providers/index.js';
import { withSession } from '../../session/index.js';
import type { Base } from './base.js';

/**
 * Tells whether any root of a base needs a provider. Roots are loaded one at a time, and only until it is found, which is
 * mostly in the very root that asks. A base or a root that cannot be read uses none.
 */
export function providersUsedBy(findBase: () => Promise<Base | undefined>): BaseInquiry {
  const used = new Set<string>();
  const loaded = new Set<Root>();
  let found: Promise<Base | undefined> | undefined;
  let previous = Promise.resolve(false);

  const search: BaseInquiry = async (address, rootDirectory) => {
    const base = await (found ??= findBase());
    if (base === undefined || used.has(address)) return used.has(address);
    const roots = (await base.discovery()).roots.filter((root) => !loaded.has(root));
    const isAsker = ({ directory }: Root): number => Number(directory === rootDirectory);
    await withSession(base, async (session) => {
      for (const root of roots.sort((a, b) => isAsker(b) - isAsker(a))) {
        if (used.has(address)) break;
        loaded.add(root);
        for (const each of await session.providersOf(root).catch(() => [])) used.add(each);
      }
    });
    return used.has(address);
  };
  return (address, rootDirectory) =>
    (previous = previous.then(() => search(address, rootDirectory)).catch(() => false));
}
