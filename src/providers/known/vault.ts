import { EVERYTHING, SECRETS, type KnownProvider } from './facts.js';

export const VAULT: KnownProvider = {
  sources: ['hashicorp/vault'],
  types: [
    [
      'vault_database_secrets_mount vault_mount vault_pki_secret_backend_root_cert vault_transit_secret_backend_key',
      SECRETS,
    ],
    ['vault_namespace', EVERYTHING],
    ['vault_auth_backend vault_mount', { copies: { id: 'path' } }],
    ['vault_policy', { copies: { id: 'name' } }],
  ],
};
