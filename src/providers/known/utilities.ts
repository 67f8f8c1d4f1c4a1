import { BY_DESIGN, type KnownProvider } from './facts.js';

/** The built-in provider, and HashiCorp's providers that stand for no service. */
export const UTILITIES: readonly KnownProvider[] = [
  {
    prefixes: ['archive'],
    types: [['archive_file', { ...BY_DESIGN, readsFiles: ['source_dir', 'source_file'], writesFiles: true }]],
  },
  { prefixes: ['external'], types: [['external', { writesFiles: true }]] },
  { prefixes: ['local'], types: [['local_file local_sensitive_file', { ...BY_DESIGN, readsFiles: ['filename'] }]] },
  { prefixes: ['null'], types: [['null_resource', BY_DESIGN]] },
  {
    prefixes: ['terraform'],
    types: [
      ['terraform_data', { ...BY_DESIGN, copies: { output: 'input' } }],
      ['terraform_remote_state', { outputsIn: ['outputs'] }],
    ],
  },
  { prefixes: ['tfe'], types: [['tfe_outputs', { outputsIn: ['values', 'nonsensitive_values'] }]] },
  { prefixes: ['time'], types: [['time_rotating time_sleep time_static', BY_DESIGN]] },
];
