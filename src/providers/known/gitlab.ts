import { EVERYTHING, PACKAGES, type KnownProvider } from './facts.js';

export const GITLAB: KnownProvider = {
  sources: ['gitlabhq/gitlab'],
  types: [
    ['gitlab_project', PACKAGES],
    ['gitlab_group', EVERYTHING],
  ],
};
