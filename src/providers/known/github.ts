import { PACKAGES, placeAt, type KnownProvider } from './facts.js';

export const GITHUB: KnownProvider = {
  sources: ['integrations/github', 'hashicorp/github'],
  types: [['github_repository', { ...PACKAGES, copies: { id: 'name' } }]],
  placesOf: (config) => ({ owner: placeAt(config, 'owner') }),
};
