import type { Configuration } from '../config/index.js';

/** The providers of which a test can apply everything, or nearly. */
const NEED_NO_SERVICE = /\/(?:terraform|null|random|time|tls|cloudinit)$/;

/** How many runs are likely to be decided, going by the files alone: those that only plan, or that apply no cloud. */
export function countRunnable({ tests, providerNeeds }: Configuration): number {
  const needsService = providerNeeds.some(({ address }) => !NEED_NO_SERVICE.test(address));
  return tests.files.flatMap(({ runs, mocks }) =>
    runs.filter(({ command }) => command === 'plan' || mocks.length > 0 || !needsService),
  ).length;
}
