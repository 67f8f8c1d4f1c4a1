import { EVERYTHING, type KnownProvider } from './facts.js';

export const TFE: KnownProvider = {
  sources: ['hashicorp/tfe'],
  types: [
    ['tfe_outputs', { outputsIn: ['values', 'nonsensitive_values'], namesWorkspace: true }],
    ['tfe_workspace', { holds: 'its state and its runs' }],
    ['tfe_organization', EVERYTHING],
  ],
};
