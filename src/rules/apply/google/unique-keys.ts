import { OBJECT, PARENT, WORLD } from '../scopes.js';
import type { UniqueKey } from '../tables.js';
import { LOCATION, PROJECT, REGION, ZONE } from './scopes.js';

export const UNIQUE_KEYS: readonly UniqueKey[] = [
  { types: 'google_storage_bucket', scope: WORLD, key: 'name' },
  { types: 'google_project', scope: WORLD, key: 'project_id' },
  {
    types: `google_compute_network google_compute_firewall google_compute_route google_compute_global_address
      google_compute_global_forwarding_rule google_compute_backend_service google_compute_backend_bucket
      google_compute_health_check google_compute_http_health_check google_compute_url_map google_compute_target_http_proxy
      google_compute_target_https_proxy google_compute_ssl_policy google_compute_security_policy google_compute_image
      google_compute_snapshot google_compute_instance_template google_compute_network_firewall_policy
      google_dns_managed_zone google_dns_policy google_pubsub_topic google_pubsub_subscription google_pubsub_schema
      google_sql_database_instance google_spanner_instance google_bigtable_instance google_logging_metric
      google_firestore_database`,
    scope: PROJECT,
    key: 'name',
  },
  {
    types: 'google_compute_ssl_certificate google_compute_managed_ssl_certificate',
    namespace: 'certificate',
    scope: PROJECT,
    key: 'name',
  },
  {
    types: `google_compute_subnetwork google_compute_address google_compute_router google_compute_forwarding_rule
      google_compute_region_backend_service google_compute_region_health_check google_compute_region_url_map
      google_compute_region_instance_group_manager google_compute_region_autoscaler google_compute_region_disk
      google_compute_region_network_endpoint_group google_compute_resource_policy google_compute_target_pool
      google_compute_vpn_tunnel google_compute_vpn_gateway google_compute_ha_vpn_gateway google_vpc_access_connector
      google_cloudfunctions_function google_cloud_scheduler_job google_redis_instance google_composer_environment
      google_dataproc_cluster google_workflows_workflow`,
    scope: REGION,
    key: 'name',
  },
  {
    types: 'google_compute_instance google_compute_instance_from_template',
    namespace: 'instance',
    scope: ZONE,
    key: 'name',
  },
  {
    types: `google_compute_disk google_compute_instance_group google_compute_instance_group_manager
      google_compute_autoscaler google_compute_network_endpoint_group`,
    scope: ZONE,
    key: 'name',
  },
  {
    types: `google_container_cluster google_cloudfunctions2_function google_cloud_run_v2_job google_cloud_tasks_queue
      google_eventarc_trigger google_kms_key_ring`,
    scope: LOCATION,
    key: 'name',
  },
  { types: 'google_cloud_run_service google_cloud_run_v2_service', namespace: 'service', scope: LOCATION, key: 'name' },
  { types: 'google_artifact_registry_repository', scope: LOCATION, key: 'repository_id' },
  { types: 'google_container_node_pool', scope: LOCATION, key: 'name', within: 'cluster' },
  { types: 'google_compute_router_nat', scope: REGION, key: 'name', within: 'router' },
  { types: 'google_service_account', scope: PROJECT, key: 'account_id', unless: 'create_ignore_already_exists' },
  { types: 'google_project_iam_custom_role', scope: PROJECT, key: 'role_id' },
  { types: 'google_secret_manager_secret', scope: PROJECT, key: 'secret_id' },
  { types: 'google_bigquery_dataset', scope: PROJECT, key: 'dataset_id' },
  { types: 'google_bigquery_table', scope: PROJECT, key: 'table_id', within: 'dataset_id' },
  { types: 'google_sql_database google_spanner_database', scope: PROJECT, key: 'name', within: 'instance' },
  { types: 'google_logging_project_sink', scope: PROJECT, key: 'name' },
  { types: 'google_iam_workload_identity_pool', scope: PROJECT, key: 'workload_identity_pool_id' },
  {
    types: 'google_iam_workload_identity_pool_provider',
    scope: PROJECT,
    key: 'workload_identity_pool_provider_id',
    within: 'workload_identity_pool_id',
  },
  { types: 'google_compute_security_policy_rule', scope: PROJECT, key: 'priority', within: 'security_policy' },
  { types: 'google_compute_network_firewall_policy_rule', scope: PROJECT, key: 'priority', within: 'firewall_policy' },
  { types: 'google_compute_firewall_policy_rule', scope: PARENT, key: 'priority', within: 'firewall_policy' },
  { types: 'google_compute_network_peering', scope: PARENT, key: 'name', within: 'network' },
  { types: 'google_kms_crypto_key', scope: PARENT, key: 'name', within: 'key_ring' },
  { types: 'google_folder', scope: PARENT, key: 'display_name', within: 'parent' },
  { types: 'google_organization_iam_custom_role', scope: PARENT, key: 'role_id', within: 'org_id' },
  { types: 'google_tags_tag_key google_tags_tag_value', scope: PARENT, key: 'short_name', within: 'parent' },
  { types: 'google_compute_security_policy', scope: OBJECT, blocks: 'rule.*', key: 'priority' },
  { types: 'google_compute_subnetwork', scope: OBJECT, blocks: 'secondary_ip_range.*', key: 'range_name' },
];
