import type { KnownProvider } from './facts.js';

export const RANDOM: KnownProvider = {
  sources: ['hashicorp/random'],
  planning: () => ({ valuesOnly: /^random_/ }),
};
