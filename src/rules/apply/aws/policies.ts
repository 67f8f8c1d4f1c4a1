import type { Names } from '../tables.js';

/** What AWS asks of one kind of policy document, beyond the grammar that all share. */
export interface PolicyKind {
  /** `A trust policy`. */
  readonly noun: string;
  /** The elements that each statement needs. `NotAction` will do for `Action`, and so on. */
  readonly needs: Names;
  readonly forbids?: Names;
  /** IAM reads it, and is stricter than other services: on case, on statement ids, and on having a statement. */
  readonly isReadByIam?: true;
  readonly needsCurrentVersion?: true;
  /** Each resource must be an ARN or `*`. */
  readonly needsArns?: true;
  /** The only service whose actions it may name. */
  readonly service?: string;
}

export interface PolicyArguments {
  /** Each as its type and a pattern. */
  readonly arguments: Names;
  readonly kind: PolicyKind;
  /** The row holds only when this argument is not set or has this value. */
  readonly only?: readonly [argument: string, value: string];
  /** In characters other than white space. Where a quota can be raised, its highest value. */
  readonly mostCharacters?: number;
  /** The limit is on all the inline policies of what this argument names. */
  readonly sharedBy?: string;
}

const IDENTITY: PolicyKind = {
  noun: 'An identity policy',
  needs: 'Action Resource',
  forbids: 'Principal NotPrincipal',
  isReadByIam: true,
  needsArns: true,
};
const TRUST: PolicyKind = {
  noun: 'A trust policy',
  needs: 'Action Principal',
  forbids: 'Resource NotResource NotPrincipal',
  isReadByIam: true,
  service: 'sts',
};
const BUCKET: PolicyKind = {
  noun: 'A bucket policy',
  needs: 'Action Resource Principal',
  needsArns: true,
  service: 's3',
};
const WITH_PRINCIPAL: PolicyKind = { noun: 'This policy', needs: 'Principal' };
const CONTROL: PolicyKind = { noun: 'A service control policy', needs: 'Action', forbids: 'Principal NotPrincipal' };

export const POLICIES: readonly PolicyArguments[] = [
  { arguments: 'aws_iam_policy.policy', kind: { ...IDENTITY, needsCurrentVersion: true }, mostCharacters: 6144 },
  { arguments: 'aws_iam_role_policy.policy', kind: IDENTITY, mostCharacters: 10_240, sharedBy: 'role' },
  { arguments: 'aws_iam_user_policy.policy', kind: IDENTITY, mostCharacters: 2048, sharedBy: 'user' },
  { arguments: 'aws_iam_group_policy.policy', kind: IDENTITY, mostCharacters: 5120, sharedBy: 'group' },
  {
    arguments: 'aws_iam_role.inline_policy.*.policy aws_ssoadmin_permission_set_inline_policy.inline_policy',
    kind: IDENTITY,
    mostCharacters: 10_240,
  },
  { arguments: 'aws_iam_role.assume_role_policy', kind: TRUST, mostCharacters: 8192 },
  { arguments: 'aws_s3_bucket_policy.policy aws_s3_bucket.policy', kind: BUCKET, mostCharacters: 20_480 },
  { arguments: 'aws_kms_key.policy aws_kms_key_policy.policy', kind: WITH_PRINCIPAL, mostCharacters: 32_768 },
  { arguments: 'aws_secretsmanager_secret_policy.policy', kind: WITH_PRINCIPAL, mostCharacters: 20_480 },
  { arguments: 'aws_ecr_repository_policy.policy', kind: WITH_PRINCIPAL, mostCharacters: 10_240 },
  { arguments: 'aws_cloudwatch_log_resource_policy.policy_document', kind: WITH_PRINCIPAL },
  { arguments: 'aws_organizations_policy.content', kind: CONTROL, only: ['type', 'SERVICE_CONTROL_POLICY'] },
  {
    arguments: `aws_sqs_queue.policy aws_sqs_queue_policy.policy aws_sns_topic.policy aws_sns_topic_policy.policy
      aws_vpc_endpoint.policy aws_vpc_endpoint_policy.policy aws_efs_file_system_policy.policy
      aws_backup_vault_policy.policy aws_cloudwatch_event_bus_policy.policy aws_api_gateway_rest_api_policy.policy
      aws_opensearch_domain.access_policies aws_opensearch_domain_policy.access_policies aws_dynamodb_resource_policy.policy`,
    kind: { noun: 'This policy', needs: '' },
  },
];

interface ArnForm {
  /** The argument that ends the ARN. */
  readonly name: string;
  /** What comes before it, with the shortest region. */
  readonly start: string;
  /** The `id` is that name, and not the ARN. */
  readonly idIsName?: true;
}

const regional = (service: string, rest = ''): string => `arn:aws:${service}:us-east-1:000000000000:${rest}`;

/** How long the ARN of an object that is not made yet will be at least. */
export const ARN_FORMS: ReadonlyMap<string, ArnForm> = new Map<string, ArnForm>([
  ['aws_s3_bucket', { name: 'bucket', start: 'arn:aws:s3:::', idIsName: true }],
  ['aws_iam_role', { name: 'name', start: 'arn:aws:iam::000000000000:role/', idIsName: true }],
  ['aws_iam_user', { name: 'name', start: 'arn:aws:iam::000000000000:user/' }],
  ['aws_dynamodb_table', { name: 'name', start: regional('dynamodb', 'table/'), idIsName: true }],
  ['aws_lambda_function', { name: 'function_name', start: regional('lambda', 'function:'), idIsName: true }],
  ['aws_cloudwatch_log_group', { name: 'name', start: regional('logs', 'log-group:'), idIsName: true }],
  ['aws_ecr_repository', { name: 'name', start: regional('ecr', 'repository/'), idIsName: true }],
  ['aws_secretsmanager_secret', { name: 'name', start: regional('secretsmanager', 'secret:') }],
  ['aws_ssm_parameter', { name: 'name', start: regional('ssm', 'parameter') }],
  ['aws_sns_topic', { name: 'name', start: regional('sns') }],
  ['aws_sqs_queue', { name: 'name', start: regional('sqs') }],
]);
