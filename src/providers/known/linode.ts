import { DATABASE, EVERYTHING, FILES, RECORDS, type KnownProvider } from './facts.js';

export const LINODE: KnownProvider = {
  sources: ['linode/linode'],
  types: [
    ['linode_database_mysql_v2 linode_database_postgresql_v2', DATABASE],
    ['linode_object_storage_bucket linode_volume', FILES],
    ['linode_domain', RECORDS],
    ['linode_lke_cluster', EVERYTHING],
  ],
};
