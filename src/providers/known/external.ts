import type { KnownProvider } from './facts.js';

export const EXTERNAL: KnownProvider = {
  sources: ['hashicorp/external'],
  types: [['external', { writesFiles: true }]],
};
