import { childAt, isAbsent } from '../../values/index.js';
import { STAND_IN_UUID } from '../plugin/calls.js';
import { AZURE_CLI, CAN_RUN_AZURE_CLI } from './azure-cli.js';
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
import { BLIND, isOlder, type PlanningProfile } from './profile.js';

export const AZURERM: KnownProvider = {
  sources: ['hashicorp/azurerm'],
  planning,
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

/**
 * The variables switch off the "enhanced" validation, which fetches lists from Azure. Nothing of the user's block is
 * taken: no setting of `features` changes a plan, and some switch that validation on again.
 */
function planning(version: string | undefined): PlanningProfile {
  // Older releases look for a login in the files of the Azure CLI.
  if (!CAN_RUN_AZURE_CLI || isOlder(version, '2.31.0')) return BLIND;
  // Version 5 refuses to be configured while the older variable has any value.
  const environment: Record<string, string> = isOlder(version, '5.0.0-0')
    ? { ARM_PROVIDER_ENHANCED_VALIDATION: 'false' }
    : {
        ARM_PROVIDER_ENHANCED_VALIDATION_LOCATIONS: 'false',
        ARM_PROVIDER_ENHANCED_VALIDATION_RESOURCE_PROVIDERS: 'false',
      };
  return {
    standIn: {
      fixed: {
        subscription_id: STAND_IN_UUID,
        skip_credentials_validation: true,
        skip_provider_registration: true,
        use_cli: true,
        use_msi: false,
        use_oidc: false,
      },
      // Once configured, its validators refuse the storage URLs of any cloud but the stand-in's. So it shares no process.
      surroundings: { environment, programs: { az: AZURE_CLI } },
      locations: [],
      options: [],
      filled: [],
      // What lies in a storage account has a URL for its id if it names the account, and can then switch to the id.
      idPrefix: (object) => (isAbsent(childAt(object, 'storage_account_name')) ? '/subscriptions/' : 'https://'),
    },
  };
}
