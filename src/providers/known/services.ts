import { DATABASE, EVERYTHING, FILES, PACKAGES, placeAt, RECORDS, SECRETS, type KnownProvider } from './facts.js';

/** The providers of which we know only what holds data, and where they look for it. */
export const SERVICES: readonly KnownProvider[] = [
  {
    prefixes: ['cloudflare'],
    types: [
      ['cloudflare_d1_database cloudflare_workers_kv_namespace', DATABASE],
      ['cloudflare_r2_bucket', FILES],
      ['cloudflare_zone', RECORDS],
    ],
  },
  {
    prefixes: ['digitalocean'],
    types: [
      ['digitalocean_database_cluster digitalocean_database_db', DATABASE],
      ['digitalocean_spaces_bucket digitalocean_volume', FILES],
      ['digitalocean_kubernetes_cluster', EVERYTHING],
    ],
  },
  {
    prefixes: ['github'],
    types: [['github_repository', PACKAGES]],
    placesOf: (config) => ({ owner: placeAt(config, 'owner') }),
  },
  { prefixes: ['gitlab'], types: [['gitlab_project', PACKAGES]] },
  { prefixes: ['hcloud'], types: [['hcloud_volume', FILES]] },
  { prefixes: ['mongodbatlas'], types: [['mongodbatlas_advanced_cluster mongodbatlas_cluster', DATABASE]] },
  { prefixes: ['mysql'], types: [['mysql_database', DATABASE]] },
  { prefixes: ['postgresql'], types: [['postgresql_database postgresql_schema', DATABASE]] },
  { prefixes: ['snowflake'], types: [['snowflake_database snowflake_schema snowflake_table', DATABASE]] },
  {
    prefixes: ['vault'],
    types: [['vault_mount vault_database_secrets_mount vault_transit_secret_backend_key', SECRETS]],
  },
];
