import type { KnownProvider } from './facts.js';

export const CLOUDINIT: KnownProvider = {
  sources: ['hashicorp/cloudinit'],
  planning: () => ({ dataSources: { cloudinit_config: null } }),
};
