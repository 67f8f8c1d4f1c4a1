import { DATABASE, EVERYTHING, FILES, SECRETS, type KnownProvider } from './facts.js';

export const OCI: KnownProvider = {
  sources: ['oracle/oci'],
  types: [
    ['oci_database_autonomous_database oci_database_db_system oci_mysql_mysql_db_system', DATABASE],
    ['oci_core_volume oci_file_storage_file_system oci_objectstorage_bucket', FILES],
    ['oci_kms_key oci_kms_vault', SECRETS],
    ['oci_containerengine_cluster', EVERYTHING],
  ],
};
