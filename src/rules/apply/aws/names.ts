import { ALPHANUMERICS, atLeast, atMost, LETTERS, only, startingWith, without } from '../name-demands.js';
import type { NameRule } from '../tables.js';

const WORD = `${ALPHANUMERICS} _ -`;

export const NAMES: readonly NameRule[] = [
  {
    arguments: 'aws_s3_bucket.bucket',
    // Another service may speak S3's protocol.
    appliesTo: ({ provider }) => provider.all('endpoints.*.s3').every((endpoint) => !endpoint.known),
    demands: [
      only('a-z 0-9 . -'),
      atLeast(3),
      atMost(63),
      without(/^[.-]|[.-]$/, 'may not start or end with "." or "-"'),
    ],
  },
  {
    arguments: 'aws_ecr_repository.name',
    demands: [
      only('a-z 0-9 . _ - /'),
      atLeast(2),
      atMost(256),
      without(/(?:^|\/)[._/-]|[._/-](?:$|\/)/, 'may have "." "_" "-" and "/" only between letters or digits'),
    ],
  },
  { arguments: 'aws_iam_user.name', demands: [atMost(64)] },
  { arguments: 'aws_iam_group.name', demands: [atMost(128)] },
  {
    arguments: 'aws_iam_saml_provider.name aws_iam_server_certificate.name',
    demands: [only(`${WORD} + = , . @`)],
  },
  {
    arguments: 'aws_cloudformation_stack.name',
    demands: [only(`${ALPHANUMERICS} -`), startingWith(LETTERS), atMost(128)],
  },
  { arguments: 'aws_cloudfront_function.name aws_ses_configuration_set.name', demands: [only(WORD), atMost(64)] },
  { arguments: 'aws_lambda_alias.name aws_api_gateway_stage.stage_name', demands: [only(WORD), atMost(128)] },
  { arguments: 'aws_ecs_service.name', demands: [only(WORD), atMost(255)] },
  { arguments: 'aws_dynamodb_table.name', demands: [only(`${WORD} .`), atLeast(3), atMost(255)] },
  { arguments: 'aws_kinesis_stream.name aws_cloudtrail.name', demands: [only(`${WORD} .`), atMost(128)] },
  {
    arguments: 'aws_kinesis_firehose_delivery_stream.name aws_codecommit_repository.repository_name',
    demands: [only(`${WORD} .`)],
  },
  { arguments: 'aws_cloudwatch_event_bus.name', demands: [only(`${WORD} . /`)] },
  { arguments: 'aws_cognito_user_group.name', demands: [without(/\s/, 'may have no white space')] },
  {
    arguments: 'aws_elasticache_subnet_group.name aws_elasticache_user.user_id',
    demands: [only(`${ALPHANUMERICS} -`)],
  },
  {
    arguments: `aws_db_instance.identifier aws_db_proxy.name aws_rds_cluster.cluster_identifier
      aws_rds_cluster_instance.identifier aws_redshift_cluster.cluster_identifier`,
    demands: [atMost(63)],
  },
  {
    arguments: 'aws_security_group.name',
    demands: [only(`${WORD} space . : / ( ) # , @ [ ] + = & ; { } ! $ *`)],
  },
  {
    arguments: 'aws_ssm_parameter.name',
    exempts: /^arn:/,
    demands: [
      // The service drops spaces at either end.
      { ...only(`${WORD} . /`), isMetBy: (name) => only(`${WORD} . /`).isMetBy(name.trim()) },
      without(/^[\w.-]+\//, 'must start with "/" if it has one'),
      without(/^\/?(?:aws|ssm)/i, 'may not start with "aws" or "ssm"'),
    ],
  },
  {
    arguments: 'aws_sqs_queue.name',
    // The provider checks a known name while it plans.
    appliesTo: (queue) => queue.get('name').known === undefined,
    demands: [only(`${WORD} .`), atMost(80)],
  },
];
