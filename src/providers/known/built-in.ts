import { BY_DESIGN, type KnownProvider } from './facts.js';

/** It has no plugin: ../built-in answers for it. */
export const BUILT_IN: KnownProvider = {
  sources: [],
  types: [
    ['terraform_data', { ...BY_DESIGN, copies: { output: 'input' } }],
    ['terraform_data', { takesOver: { type: 'null_resource', arguments: { triggers: 'triggers_replace' } } }],
    ['terraform_remote_state', { outputsIn: ['outputs'] }],
  ],
};
