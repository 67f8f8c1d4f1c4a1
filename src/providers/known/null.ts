import { BY_DESIGN, type KnownProvider } from './facts.js';

export const NULL: KnownProvider = {
  sources: ['hashicorp/null'],
  planning: () => ({ valuesOnly: /^null_resource$/ }),
  types: [['null_resource', BY_DESIGN]],
};
