import { childAt, mapChildren, type Value } from '../values/index.js';

/** The types whose `id` is another of their attributes. People write either, and swap one for the other. */
const ID_COPIES: Readonly<Record<string, readonly string[]>> = {
  arn: [
    'aws_acm_certificate',
    'aws_iam_policy',
    'aws_lb',
    'aws_lb_listener',
    'aws_lb_target_group',
    'aws_secretsmanager_secret',
    'aws_sns_topic',
  ],
  bucket: ['aws_s3_bucket'],
  function_name: ['aws_lambda_function'],
  key_id: ['aws_kms_key'],
  key_name: ['aws_key_pair'],
  name: [
    'aws_cloudwatch_log_group',
    'aws_db_subnet_group',
    'aws_dynamodb_table',
    'aws_ecr_repository',
    'aws_iam_group',
    'aws_iam_instance_profile',
    'aws_iam_role',
    'aws_iam_user',
    'aws_ssm_parameter',
    'google_storage_bucket',
  ],
  url: ['aws_sqs_queue'],
  zone_id: ['aws_route53_zone'],
};

/** By `type.attribute`: the attribute whose value it has once the object exists. */
const COPIES = new Map([
  ...Object.entries(ID_COPIES).flatMap(([source, types]) => types.map((type) => [`${type}.id`, source] as const)),
  ['terraform_data.output', 'input'],
]);

/** An object's value, with what is known of it only once it exists. */
export function withCopiedAttributes(value: Value, type: string): Value {
  return mapChildren(value, (attribute, name) => {
    const source = COPIES.get(`${type}.${name}`);
    return (source !== undefined && attribute.kind === 'unknown' ? childAt(value, source) : undefined) ?? attribute;
  });
}
