import { namesIn, type Names } from '../apply/tables.js';

/**
 * The resource types whose content is lost with the object and is not in the configuration, by what they hold.
 * The list is model-written from the providers' schemas. Add a type when making it again does not bring its content back.
 */
const HOLDERS: Readonly<Record<string, Names>> = {
  'its database': `
    aws_db_instance aws_docdb_cluster aws_docdbelastic_cluster aws_dsql_cluster aws_dynamodb_global_table
    aws_dynamodb_table aws_elasticache_cluster aws_elasticache_replication_group aws_elasticache_serverless_cache
    aws_elasticsearch_domain aws_keyspaces_keyspace aws_keyspaces_table aws_lightsail_database aws_memorydb_cluster
    aws_neptune_cluster aws_opensearch_domain aws_opensearchserverless_collection aws_qldb_ledger aws_rds_cluster
    aws_redshift_cluster aws_redshiftserverless_namespace aws_timestreamwrite_database aws_timestreamwrite_table
    azurerm_cosmosdb_account azurerm_cosmosdb_mongo_collection azurerm_cosmosdb_mongo_database
    azurerm_cosmosdb_sql_container azurerm_cosmosdb_sql_database azurerm_kusto_cluster azurerm_kusto_database
    azurerm_mssql_database azurerm_mssql_managed_database azurerm_mssql_managed_instance azurerm_mssql_server
    azurerm_mysql_flexible_database azurerm_mysql_flexible_server azurerm_postgresql_database
    azurerm_postgresql_flexible_server azurerm_postgresql_flexible_server_database azurerm_postgresql_server
    azurerm_redis_cache azurerm_storage_table azurerm_synapse_sql_pool
    google_alloydb_cluster google_bigquery_dataset google_bigquery_table google_bigtable_instance google_bigtable_table
    google_firestore_database google_redis_cluster google_redis_instance google_spanner_database google_spanner_instance
    google_sql_database google_sql_database_instance
    digitalocean_database_cluster mongodbatlas_advanced_cluster mongodbatlas_cluster mysql_database postgresql_database
    snowflake_database`,
  'its files': `
    aws_ebs_volume aws_efs_file_system aws_fsx_lustre_file_system aws_fsx_ontap_file_system aws_fsx_ontap_volume
    aws_fsx_openzfs_file_system aws_fsx_windows_file_system aws_glacier_vault aws_s3_bucket aws_s3_directory_bucket
    azurerm_managed_disk azurerm_netapp_volume azurerm_storage_account azurerm_storage_container
    azurerm_storage_data_lake_gen2_filesystem azurerm_storage_share
    google_compute_disk google_compute_region_disk google_filestore_instance google_storage_bucket
    cloudflare_r2_bucket digitalocean_spaces_bucket digitalocean_volume hcloud_volume kubernetes_persistent_volume_claim
    kubernetes_persistent_volume_claim_v1`,
  'its backups': 'aws_backup_vault azurerm_data_protection_backup_vault azurerm_recovery_services_vault',
  'its images, packages or code': `
    aws_codeartifact_repository aws_codecommit_repository aws_ecr_repository azurerm_container_registry
    google_artifact_registry_repository github_repository gitlab_project`,
  'its keys or secrets': `
    aws_cloudhsm_v2_cluster aws_kms_external_key aws_kms_key aws_secretsmanager_secret azurerm_key_vault
    azurerm_key_vault_key google_kms_crypto_key google_secret_manager_secret vault_mount`,
  'its messages': `
    aws_kinesis_stream aws_mq_broker aws_msk_cluster aws_sqs_queue azurerm_eventhub azurerm_servicebus_queue
    google_pubsub_subscription`,
  'its logs': 'aws_cloudwatch_log_group azurerm_log_analytics_workspace google_logging_project_bucket_config',
  'its users': 'aws_cognito_user_pool aws_directory_service_directory',
  'its records and name servers': `
    aws_route53_zone azurerm_dns_zone azurerm_private_dns_zone google_dns_managed_zone cloudflare_zone`,
  'everything in it': 'azurerm_resource_group google_project kubernetes_namespace kubernetes_namespace_v1',
};

const DATA_BY_TYPE = new Map(
  Object.entries(HOLDERS).flatMap(([data, types]) => namesIn(types).map((type) => [type, data] as const)),
);

/** What is lost with an object of this type, such as `its files`. */
export function dataIn(type: string): string | undefined {
  return DATA_BY_TYPE.get(type);
}
