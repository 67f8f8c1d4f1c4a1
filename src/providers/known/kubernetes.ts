import { BY_DESIGN, EVERYTHING, FILES, placeAt, type KnownProvider } from './facts.js';

export const KUBERNETES: KnownProvider = {
  prefixes: ['kubernetes'],
  types: [
    [
      `kubernetes_persistent_volume kubernetes_persistent_volume_v1 kubernetes_persistent_volume_claim
      kubernetes_persistent_volume_claim_v1`,
      FILES,
    ],
    ['kubernetes_namespace kubernetes_namespace_v1', EVERYTHING],
    ['kubernetes_job kubernetes_job_v1', BY_DESIGN],
  ],
  placesOf: (config) => ({ cluster: { ...placeAt(config, 'config_context'), isIndirect: true } }),
};
