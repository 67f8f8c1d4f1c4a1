import type { CloudObject } from '../cloud-object.js';
import { OBJECT, PARENT } from '../scopes.js';
import type { UniqueKey } from '../tables.js';
import { ACCOUNT, PARTITION, REGION } from './scopes.js';

const SOURCES = 'cidr_ipv4 cidr_ipv6 prefix_list_id referenced_security_group_id';

/** A record's name may end in a dot, and may leave out its zone's. */
function fullRecordName(key: string, record: CloudObject): string {
  const plain = (name: string): string => name.toLowerCase().replace(/\.$/, '');
  const [name, zone] = [plain(key), plain(record.at(record.get('zone_id').referent)?.get('name').key ?? '')];
  return zone === '' || name.endsWith(zone) ? name : `${name}.${zone}`;
}

/** Rows of `[types, key, within]` that are unique in a region. */
function regional(...rows: readonly (readonly [types: string, key: string, within?: string])[]): UniqueKey[] {
  return rows.map(([types, key, within]) => ({ types, scope: REGION, key, within }));
}

export const UNIQUE_KEYS: readonly UniqueKey[] = [
  { types: 'aws_s3_bucket', scope: PARTITION, key: 'bucket' },
  { types: 'aws_cloudfront_distribution', scope: PARTITION, key: 'aliases.*', ignoresCase: true },
  { types: 'aws_organizations_account', scope: PARTITION, key: 'email', ignoresCase: true },
  {
    types: 'aws_iam_role aws_iam_user aws_iam_group aws_iam_policy aws_iam_instance_profile',
    scope: ACCOUNT,
    key: 'name',
    ignoresCase: true,
  },
  {
    types: `aws_iam_saml_provider aws_iam_server_certificate aws_cloudfront_cache_policy aws_cloudfront_function
      aws_cloudfront_origin_access_control aws_cloudfront_origin_request_policy aws_cloudfront_response_headers_policy
      aws_cloudfront_key_group aws_cloudfront_public_key`,
    scope: ACCOUNT,
    key: 'name',
  },
  { types: 'aws_iam_openid_connect_provider', scope: ACCOUNT, key: 'url' },
  { types: 'aws_iam_user_login_profile', scope: ACCOUNT, key: 'user', ignoresCase: true },
  { types: 'aws_organizations_organizational_unit', scope: ACCOUNT, key: 'name', within: 'parent_id' },
  { types: 'aws_organizations_policy', scope: ACCOUNT, key: 'name', within: 'type' },
  { types: 'aws_budgets_budget', scope: ACCOUNT, key: 'name', within: 'account_id' },
  ...regional(
    [
      `aws_athena_workgroup aws_autoscaling_group aws_backup_vault aws_cloudformation_stack aws_cloudtrail
      aws_cloudwatch_event_bus aws_cloudwatch_event_archive aws_cloudwatch_event_connection aws_cloudwatch_log_group
      aws_codebuild_project aws_codedeploy_app aws_codepipeline aws_db_proxy aws_dynamodb_table aws_ecr_repository
      aws_eks_cluster aws_elb aws_glue_connection aws_glue_crawler aws_glue_workflow aws_kinesis_stream
      aws_kinesis_firehose_delivery_stream aws_kms_alias aws_launch_configuration aws_launch_template aws_placement_group
      aws_scheduler_schedule_group aws_secretsmanager_secret aws_ses_configuration_set aws_ses_template aws_ssm_document
      aws_db_subnet_group aws_db_parameter_group aws_db_option_group aws_rds_cluster_parameter_group
      aws_elasticache_subnet_group aws_elasticache_parameter_group aws_redshift_subnet_group`,
      'name',
    ],
    ['aws_lambda_function', 'function_name'],
    ['aws_lambda_alias', 'name', 'function_name'],
    ['aws_lambda_permission', 'statement_id', 'function_name qualifier'],
    ['aws_lambda_function_url', 'function_name', 'qualifier'],
    ['aws_cloudwatch_log_stream', 'name', 'log_group_name'],
    ['aws_codecommit_repository', 'repository_name'],
    ['aws_codedeploy_deployment_group', 'deployment_group_name', 'app_name'],
    ['aws_cognito_user_group', 'name', 'user_pool_id'],
    ['aws_ecs_service', 'name', 'cluster'],
    ['aws_eks_node_group', 'node_group_name', 'cluster_name'],
    ['aws_eks_addon', 'addon_name', 'cluster_name'],
    ['aws_eks_access_entry', 'principal_arn', 'cluster_name'],
    ['aws_eks_fargate_profile', 'fargate_profile_name', 'cluster_name'],
    ['aws_eks_pod_identity_association', 'service_account', 'cluster_name namespace'],
    ['aws_elasticache_cluster', 'cluster_id'],
    ['aws_elasticache_replication_group', 'replication_group_id'],
    ['aws_elasticache_user', 'user_id'],
    ['aws_efs_file_system', 'creation_token'],
    ['aws_glue_catalog_database', 'name', 'catalog_id'],
    ['aws_glue_catalog_table', 'name', 'catalog_id database_name'],
    ['aws_key_pair', 'key_name'],
    ['aws_msk_cluster', 'cluster_name'],
    ['aws_opensearch_domain aws_elasticsearch_domain', 'domain_name'],
    ['aws_redshift_cluster', 'cluster_identifier'],
    ['aws_scheduler_schedule', 'name', 'group_name'],
    ['aws_service_discovery_service', 'name', 'namespace_id dns_config'],
    ['aws_transfer_user', 'user_name', 'server_id'],
    ['aws_wafv2_web_acl aws_wafv2_ip_set aws_wafv2_rule_group aws_wafv2_regex_pattern_set', 'name', 'scope'],
    ['aws_api_gateway_resource', 'path_part', 'rest_api_id parent_id'],
    ['aws_api_gateway_method', 'http_method', 'rest_api_id resource_id'],
    ['aws_api_gateway_stage', 'stage_name', 'rest_api_id'],
    ['aws_apigatewayv2_route', 'route_key', 'api_id'],
    ['aws_apigatewayv2_stage', 'name', 'api_id'],
    ['aws_apigatewayv2_domain_name', 'domain_name'],
    ['aws_internet_gateway', 'vpc_id'],
    ['aws_vpc_ipv4_cidr_block_association', 'cidr_block', 'vpc_id'],
    ['aws_ec2_transit_gateway_vpc_attachment', 'vpc_id', 'transit_gateway_id'],
    ['aws_ec2_transit_gateway_route', 'destination_cidr_block', 'transit_gateway_route_table_id'],
    ['aws_volume_attachment', 'device_name', 'instance_id'],
    ['aws_instance', 'private_ip', 'subnet_id'],
    ['aws_network_acl_rule', 'rule_number', 'network_acl_id egress'],
  ),
  { types: 'aws_security_group', scope: REGION, key: 'name', within: 'vpc_id', ignoresCase: true },
  { types: 'aws_ssm_parameter', scope: REGION, key: 'name', unless: 'overwrite' },
  { types: 'aws_lb aws_alb', namespace: 'load balancer', scope: REGION, key: 'name' },
  { types: 'aws_lb_target_group aws_alb_target_group', namespace: 'target group', scope: REGION, key: 'name' },
  {
    types: 'aws_db_instance aws_rds_cluster_instance aws_docdb_cluster_instance aws_neptune_cluster_instance',
    namespace: 'database instance',
    scope: REGION,
    key: 'identifier',
  },
  {
    types: 'aws_rds_cluster aws_docdb_cluster aws_neptune_cluster',
    namespace: 'database cluster',
    scope: REGION,
    key: 'cluster_identifier',
  },
  {
    types: 'aws_sqs_queue',
    scope: REGION,
    key: 'name',
    ifDiffering: 'delay_seconds max_message_size message_retention_seconds visibility_timeout_seconds',
    isSharedIfAlike: true,
  },
  { types: 'aws_sfn_state_machine', scope: REGION, key: 'name', ifDiffering: 'definition type', isSharedIfAlike: true },
  { types: 'aws_sns_topic', scope: REGION, key: 'name', ifDiffering: '', isSharedIfAlike: true },
  { types: 'aws_route_table_association', scope: REGION, key: 'subnet_id gateway_id', ifDiffering: 'route_table_id' },
  {
    types: 'aws_route',
    namespace: 'route',
    scope: PARENT,
    key: 'destination_cidr_block destination_ipv6_cidr_block destination_prefix_list_id',
    within: 'route_table_id',
  },
  {
    types: 'aws_route_table',
    namespace: 'route',
    scope: PARENT,
    blocks: 'route.*',
    key: 'cidr_block ipv6_cidr_block destination_prefix_list_id',
    within: '@',
  },
  { types: 'aws_network_acl', scope: OBJECT, blocks: 'ingress.*', key: 'rule_no' },
  { types: 'aws_network_acl', scope: OBJECT, blocks: 'egress.*', key: 'rule_no' },
  { types: 'aws_wafv2_web_acl aws_wafv2_rule_group', scope: OBJECT, blocks: 'rule.*', key: 'priority' },
  {
    types: 'aws_lb_listener aws_alb_listener',
    namespace: 'listener',
    scope: PARENT,
    key: 'port',
    within: 'load_balancer_arn',
  },
  {
    types: 'aws_lb_listener_rule aws_alb_listener_rule',
    namespace: 'listener rule',
    scope: PARENT,
    key: 'priority',
    within: 'listener_arn',
  },
  ...['ingress', 'egress'].map((direction) => ({
    types: `aws_vpc_security_group_${direction}_rule`,
    namespace: 'security group rule',
    scope: PARENT,
    key: SOURCES,
    within: `security_group_id =${direction} ip_protocol from_port to_port`,
  })),
  ...['ingress', 'egress'].map((direction) => ({
    types: 'aws_security_group',
    namespace: 'security group rule',
    scope: PARENT,
    blocks: `${direction}.*`,
    key: 'cidr_blocks.* ipv6_cidr_blocks.* prefix_list_ids.* security_groups.*',
    within: `@ =${direction} protocol from_port to_port`,
  })),
  {
    types: 'aws_security_group_rule',
    namespace: 'security group rule',
    scope: PARENT,
    key: 'cidr_blocks.* ipv6_cidr_blocks.* prefix_list_ids.* source_security_group_id self',
    within: 'security_group_id type protocol from_port to_port',
  },
  {
    types: 'aws_route53_record',
    scope: PARENT,
    key: 'name',
    within: 'zone_id type set_identifier',
    normalize: fullRecordName,
    unless: 'allow_overwrite',
  },
  {
    types: 'aws_route53_record',
    namespace: 'name of a CNAME record',
    scope: { wording: 'in a zone when one record is a CNAME', keyOf: (record) => record.get('zone_id').key },
    key: 'name',
    normalize: fullRecordName,
    ifDiffering: 'type',
    ifEither: (record) => record.get('type').known === 'CNAME',
  },
];
