import { DATABASE, EVERYTHING, FILES, MESSAGES, PACKAGES, RECORDS, type KnownProvider } from './facts.js';

export const DIGITALOCEAN: KnownProvider = {
  sources: ['digitalocean/digitalocean'],
  types: [
    ['digitalocean_database_cluster digitalocean_database_db', DATABASE],
    ['digitalocean_spaces_bucket digitalocean_volume', FILES],
    ['digitalocean_container_registry', PACKAGES],
    ['digitalocean_database_kafka_topic', MESSAGES],
    ['digitalocean_domain', RECORDS],
    ['digitalocean_kubernetes_cluster', EVERYTHING],
  ],
};
