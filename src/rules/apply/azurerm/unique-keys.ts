import { OBJECT, PARENT } from '../scopes.js';
import type { NameScope, UniqueKey } from '../tables.js';
import { CLOUD, GROUP, SUBSCRIPTION } from './scopes.js';

function named(scope: NameScope, types: string, more: Partial<UniqueKey> = {}): UniqueKey {
  return { types, scope, key: 'name', ignoresCase: true, ...more };
}

/** Types whose names are unique in a parent, by the arguments that name the parent. */
function children(scope: NameScope, typesByParent: Readonly<Record<string, string>>): UniqueKey[] {
  return Object.entries(typesByParent).map(([within, types]) => named(scope, types, { within }));
}

/** The provider looks for an object before it creates one, and refuses to take over one that exists. */
export const UNIQUE_KEYS: readonly UniqueKey[] = [
  named(
    CLOUD,
    `azurerm_storage_account azurerm_key_vault azurerm_container_registry azurerm_cosmosdb_account azurerm_redis_cache
    azurerm_mssql_server azurerm_postgresql_flexible_server azurerm_mysql_flexible_server azurerm_api_management
    azurerm_data_factory azurerm_search_service azurerm_servicebus_namespace azurerm_eventhub_namespace azurerm_iothub
    azurerm_signalr_service azurerm_app_configuration azurerm_synapse_workspace azurerm_cdn_endpoint`,
  ),
  named(
    CLOUD,
    'azurerm_linux_web_app azurerm_windows_web_app azurerm_linux_function_app azurerm_windows_function_app',
    { namespace: 'site' },
  ),
  named(SUBSCRIPTION, 'azurerm_resource_group'),
  named(
    GROUP,
    `azurerm_virtual_network azurerm_network_security_group azurerm_application_security_group azurerm_network_interface
    azurerm_public_ip azurerm_public_ip_prefix azurerm_route_table azurerm_nat_gateway azurerm_lb azurerm_application_gateway
    azurerm_firewall azurerm_firewall_policy azurerm_bastion_host azurerm_virtual_network_gateway
    azurerm_local_network_gateway azurerm_private_endpoint azurerm_dns_zone azurerm_private_dns_zone azurerm_managed_disk
    azurerm_availability_set azurerm_kubernetes_cluster azurerm_container_group azurerm_container_app
    azurerm_container_app_environment azurerm_service_plan azurerm_user_assigned_identity azurerm_log_analytics_workspace
    azurerm_application_insights azurerm_monitor_action_group azurerm_monitor_metric_alert azurerm_recovery_services_vault
    azurerm_automation_account azurerm_cognitive_account azurerm_databricks_workspace azurerm_eventgrid_topic
    azurerm_logic_app_workflow azurerm_cdn_frontdoor_profile`,
  ),
  named(GROUP, 'azurerm_linux_virtual_machine azurerm_windows_virtual_machine azurerm_virtual_machine', {
    namespace: 'machine',
  }),
  named(GROUP, 'azurerm_linux_virtual_machine_scale_set azurerm_windows_virtual_machine_scale_set', {
    namespace: 'scale set',
  }),
  ...children(GROUP, {
    virtual_network_name: 'azurerm_subnet azurerm_virtual_network_peering',
    network_security_group_name: 'azurerm_network_security_rule',
    route_table_name: 'azurerm_route',
    private_dns_zone_name: 'azurerm_private_dns_zone_virtual_network_link',
    account_name: 'azurerm_cosmosdb_sql_database',
    zone_name: `azurerm_dns_a_record azurerm_dns_aaaa_record azurerm_dns_cname_record azurerm_dns_mx_record
      azurerm_dns_ns_record azurerm_dns_txt_record azurerm_private_dns_a_record azurerm_private_dns_cname_record`,
  }),
  ...children(PARENT, {
    key_vault_id: 'azurerm_key_vault_secret azurerm_key_vault_key azurerm_key_vault_certificate',
    'storage_account_id storage_account_name': 'azurerm_storage_container azurerm_storage_share',
    server_id: `azurerm_mssql_database azurerm_mssql_firewall_rule azurerm_postgresql_flexible_server_database
      azurerm_postgresql_flexible_server_firewall_rule`,
    kubernetes_cluster_id: 'azurerm_kubernetes_cluster_node_pool',
    namespace_id: 'azurerm_servicebus_queue azurerm_servicebus_topic',
    topic_id: 'azurerm_servicebus_subscription',
    loadbalancer_id: 'azurerm_lb_rule azurerm_lb_probe azurerm_lb_backend_address_pool',
    target_resource_id: 'azurerm_monitor_diagnostic_setting',
    virtual_machine_id: 'azurerm_virtual_machine_extension',
    firewall_policy_id: 'azurerm_firewall_policy_rule_collection_group',
  }),
  named(GROUP, 'azurerm_network_security_rule', {
    namespace: 'rule priority',
    key: 'priority',
    within: 'network_security_group_name direction',
  }),
  named(GROUP, 'azurerm_route', { namespace: 'route prefix', key: 'address_prefix', within: 'route_table_name' }),
  named(OBJECT, 'azurerm_network_security_group', { blocks: 'security_rule.*', key: 'priority', within: 'direction' }),
  named(PARENT, 'azurerm_role_assignment', {
    key: 'principal_id',
    within: 'scope role_definition_name role_definition_id',
  }),
  named(PARENT, 'azurerm_key_vault_access_policy', { key: 'object_id', within: 'key_vault_id application_id' }),
  named(PARENT, 'azurerm_virtual_machine_data_disk_attachment', { key: 'lun', within: 'virtual_machine_id' }),
  named(SUBSCRIPTION, `azurerm_subnet_network_security_group_association azurerm_subnet_route_table_association`, {
    key: 'subnet_id',
  }),
];
