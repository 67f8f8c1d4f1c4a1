import {
  BACKUPS,
  DATABASE,
  EVERYTHING,
  FILES,
  LOGS,
  MESSAGES,
  PACKAGES,
  placeAt,
  RECORDS,
  SECRETS,
  type KnownProvider,
} from './facts.js';

export const AZURERM: KnownProvider = {
  prefixes: ['azurerm'],
  types: [
    [
      `azurerm_cosmosdb_account azurerm_cosmosdb_mongo_collection azurerm_cosmosdb_mongo_database
      azurerm_cosmosdb_sql_container azurerm_cosmosdb_sql_database azurerm_kusto_cluster azurerm_kusto_database
      azurerm_mssql_database azurerm_mssql_managed_database azurerm_mssql_managed_instance azurerm_mssql_server
      azurerm_mysql_flexible_database azurerm_mysql_flexible_server azurerm_postgresql_database
      azurerm_postgresql_flexible_server azurerm_postgresql_flexible_server_database azurerm_postgresql_server
      azurerm_redis_cache azurerm_storage_table azurerm_synapse_sql_pool`,
      DATABASE,
    ],
    [
      `azurerm_managed_disk azurerm_netapp_volume azurerm_storage_account azurerm_storage_container
      azurerm_storage_data_lake_gen2_filesystem azurerm_storage_share`,
      FILES,
    ],
    ['azurerm_data_protection_backup_vault azurerm_recovery_services_vault', BACKUPS],
    ['azurerm_container_registry', PACKAGES],
    ['azurerm_key_vault azurerm_key_vault_key', SECRETS],
    ['azurerm_eventhub azurerm_servicebus_queue', MESSAGES],
    ['azurerm_log_analytics_workspace', LOGS],
    ['azurerm_dns_zone azurerm_private_dns_zone', RECORDS],
    ['azurerm_kubernetes_cluster azurerm_resource_group azurerm_subscription', EVERYTHING],
  ],
  placesOf: (config) => ({ subscription: placeAt(config, 'subscription_id') }),
};
