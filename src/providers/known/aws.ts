import {
  childAt,
  childValues,
  isAbsent,
  isMapping,
  mapValue,
  nullValue,
  stringValue,
  termOf,
  tupleValue,
  types,
  unknownValue,
  withMarks,
  type Value,
} from '../../values/index.js';
import { STAND_IN } from '../plugin/calls.js';
import {
  BACKUPS,
  BY_DESIGN,
  DATABASE,
  EVERYTHING,
  FILES,
  LOGS,
  MESSAGES,
  PACKAGES,
  placeAt,
  RECORDS,
  SECRETS,
  USERS,
  type KnownProvider,
  type Whereabouts,
} from './facts.js';
import type { PlanningProfile } from './profile.js';

/** The services whose objects are found from any region. */
const GLOBAL =
  /^aws_(?:iam|organizations|route53_(?!resolver)|route53domains|cloudfront|globalaccelerator|shield|waf|budgets|ce|account|s3_account)(?:_|(?<=_))/;
/** With no role to assume, these decide whose credentials are used. */
const CREDENTIALS = ['profile', 'access_key', 'shared_config_files', 'shared_credentials_files'];

const PLANNING: PlanningProfile = {
  slowTypes: /^aws_(?:wafv2_(?:web_acl|web_acl_rule|rule_group)|quicksight_(?:analysis|dashboard|template))$/,
  dataSources: { aws_iam_policy_document: null, aws_arn: null, aws_partition: 'region', aws_region: 'region' },
  standIn: {
    fixed: {
      access_key: STAND_IN,
      secret_key: STAND_IN,
      max_retries: 1,
      skip_credentials_validation: true,
      skip_get_ec2_platforms: true,
      skip_metadata_api_check: true,
      skip_region_validation: true,
      skip_requesting_account_id: true,
    },
    surroundings: { endpoints: ['AWS_ENDPOINT_URL_DYNAMODB'], sharesProcess: true },
    locations: ['region'],
    labels: ['default_tags', 'tags'],
    options: ['ignore_tags'],
    filled: ['region', 'tags_all'],
    // The stand-in has no account, and its partition is a guess when the region is unknown.
    madeUp: /\barn:[^:\s]+:(?!s3:|route53:|apigateway:)[^:\s]+:[^:\s]*::|configured partition/,
  },
};

export const AWS: KnownProvider = {
  sources: ['hashicorp/aws'],
  planning: () => PLANNING,
  textForms: [{ attributes: /(?:^|_)arns?$/, prefix: 'arn:aws:s3:::' }],
  types: [
    [
      `aws_db_instance aws_docdb_cluster aws_docdbelastic_cluster aws_dsql_cluster aws_dynamodb_global_table
      aws_dynamodb_table aws_elasticache_cluster aws_elasticache_replication_group aws_elasticache_serverless_cache
      aws_elasticsearch_domain aws_keyspaces_keyspace aws_keyspaces_table aws_lightsail_database aws_memorydb_cluster
      aws_neptune_cluster aws_opensearch_domain aws_opensearchserverless_collection aws_qldb_ledger aws_rds_cluster
      aws_redshift_cluster aws_redshiftserverless_namespace aws_timestreamwrite_database aws_timestreamwrite_table`,
      DATABASE,
    ],
    [
      `aws_ebs_volume aws_efs_file_system aws_fsx_lustre_file_system aws_fsx_ontap_file_system aws_fsx_ontap_volume
      aws_fsx_openzfs_file_system aws_fsx_windows_file_system aws_glacier_vault aws_s3_bucket aws_s3_directory_bucket`,
      FILES,
    ],
    ['aws_backup_vault', BACKUPS],
    ['aws_codeartifact_repository aws_codecommit_repository aws_ecr_repository', PACKAGES],
    ['aws_cloudhsm_v2_cluster aws_kms_external_key aws_kms_key aws_secretsmanager_secret', SECRETS],
    ['aws_kinesis_stream aws_mq_broker aws_msk_cluster aws_sqs_queue', MESSAGES],
    ['aws_cloudwatch_log_group', LOGS],
    ['aws_cognito_user_pool aws_directory_service_directory', USERS],
    ['aws_route53_zone', RECORDS],
    ['aws_eks_cluster aws_organizations_account', EVERYTHING],
    [
      `aws_api_gateway_deployment aws_apigatewayv2_deployment aws_appconfig_deployment
      aws_appconfig_hosted_configuration_version aws_batch_job_definition aws_ecs_task_definition aws_lambda_invocation
      aws_lambda_layer_version aws_launch_configuration aws_secretsmanager_secret_version`,
      BY_DESIGN,
    ],
    [
      'aws_acm_certificate aws_iam_policy aws_lb aws_lb_listener aws_lb_target_group aws_secretsmanager_secret aws_sns_topic',
      { copies: { id: 'arn' } },
    ],
    [
      `aws_cloudwatch_log_group aws_db_subnet_group aws_dynamodb_table aws_ecr_repository aws_iam_group
      aws_iam_instance_profile aws_iam_role aws_iam_user aws_ssm_parameter`,
      { copies: { id: 'name' } },
    ],
    ['aws_s3_bucket', { copies: { id: 'bucket' } }],
    ['aws_lambda_function', { copies: { id: 'function_name' } }],
    ['aws_kms_key', { copies: { id: 'key_id' } }],
    ['aws_key_pair', { copies: { id: 'key_name' } }],
    ['aws_sqs_queue', { copies: { id: 'url' } }],
    ['aws_route53_zone', { copies: { id: 'zone_id' } }],
  ],
  protections: [
    [['deletion_protection'], true],
    [['deletion_protection'], 'ACTIVE'],
    [['deletion_protection_enabled'], true],
    [['enable_deletion_protection'], true],
    [['delete_protection'], true],
  ],
  placesOf: (config, { type, schema }) => ({
    account: accountOf(config),
    // From version 6 an object keeps its own region.
    ...(!GLOBAL.test(type) && !schema?.attributes.get('region')?.optional && { region: placeAt(config, 'region') }),
  }),
  merged: new Map([['tags_all', { argument: 'tags', combine: allTags }]]),
};

/** The provider's own plan leaves all of them open when one is unknown, and also when there is none. */
function allTags(own: Value, config: Value): Value {
  const [defaults, ignored] = [childAt(config, 'default_tags'), childAt(config, 'ignore_tags')];
  const layers = defaults ? [...childValues(defaults).map((block) => childAt(block, 'tags') ?? block), own] : [];
  if (!defaults || !isAbsent(ignored) || [defaults, ...layers].some(({ kind }) => kind === 'unknown')) {
    return unknownValue(types.map(types.string));
  }
  const tags = new Map(layers.flatMap((layer) => (isMapping(layer) ? [...layer.entries] : [])));
  const marks = layers.reduce((all, layer) => all | layer.marks, defaults.marks);
  return withMarks(mapValue(new Map([...tags].filter(([, tag]) => tag.kind !== 'null')), types.string), marks);
}

/** That of the last role that is assumed, or the only one that is allowed. */
function accountOf(config: Value): Whereabouts {
  if (config.kind === 'unknown') return { value: config, isIndirect: true };
  const blocks = ['assume_role_with_web_identity', 'assume_role'].map((name) => childAt(config, name) ?? nullValue());
  const roles = blocks.flatMap((each) => (each.kind === 'unknown' ? each : childValues(each)));
  const role = roles.map((each) => childAt(each, 'role_arn') ?? each).findLast((each) => each.kind !== 'null');
  const [allowed, another] = childValues(childAt(config, 'allowed_account_ids') ?? nullValue());
  const account = (role && accountInArn(role)) ?? (another ? undefined : allowed);
  if (account) return { value: account };
  return { value: role ?? tupleValue(CREDENTIALS.map((name) => placeAt(config, name).value)), isIndirect: true };
}

/** The account may be written out, or be the one unknown between the written parts. */
function accountInArn(arn: Value): Value | undefined {
  const term = termOf(arn);
  const [start, middle, end] = term?.kind === 'template' ? term.parts : [arn];
  const text = start?.kind === 'string' ? start.value : '';
  const written = /^arn:[\w-]+:iam::(\d+):/.exec(text)?.[1];
  if (written !== undefined) return withMarks(stringValue(written), arn.marks);
  return /^arn:[\w-]+:iam::$/.test(text) && end?.kind === 'string' && end.value.startsWith(':') ? middle : undefined;
}
