import { networkInterfaces } from 'node:os';
import { beforeAll, expect, it } from 'vitest';
import { Bench, hashicorp } from '../providers/harness.js';
import { actionOf, attributesOf, Plans } from '../providers/planning.js';

// Each test asks one plugin many things, since starting it takes longer than they do together.

beforeAll(() => {
  expect(Object.keys(networkInterfaces()), 'Run this with "npm run test:plugins", which cuts off the network').toEqual([
    'lo',
  ]);
});

async function plansOf(type: string, constraint?: string): Promise<Plans> {
  return new Plans((await new Bench(process.env.TF_CLI_CONFIG_FILE).run(hashicorp(type), { constraint })).provider);
}

const UNANSWERED = { unanswered: expect.any(String), failed: false };
const IRELAND = '{ region = "eu-west-1" }';
const tagged = (tags: string): string => `{ region = "eu-west-1", default_tags = [{ tags = ${tags} }] }`;
const volume = (more: string): string => `{ type = "gp2", size = 8, iops = 3000, ${more} }`;

it.each(['6.46.0', '5.100.0'])('plans creations with aws %s', async (version) => {
  const plans = await plansOf('aws', version);
  const topicTags = (settings: string, own = '{ Own = "a" }'): Promise<unknown> =>
    plans
      .create('aws_sns_topic', `{ name = "a", tags = ${own} }`, settings)
      .then((plan) => (attributesOf(plan) as { tags_all: unknown }).tags_all);
  expect
    .soft(
      await Promise.all([
        topicTags(tagged('{ Team = "b" }')),
        topicTags(IRELAND),
        topicTags(tagged('{ Team = "?team", Key = "#hunter2" }')),
        topicTags(tagged('"?all"')),
        topicTags(IRELAND, '{ Own = "?own" }'),
        topicTags(IRELAND, '{ Own = "!own" }'),
        topicTags(IRELAND, '{ Own = "#hunter2" }'),
      ]),
    )
    .toEqual([
      { Own: 'a', Team: 'b' },
      { Own: 'a' },
      { Own: 'a', Team: '?team', Key: '#hunter2' },
      '?',
      '?',
      '!',
      { Own: '#hunter2' },
    ]);

  const cases: [string, string, unknown, string?][] = [
    [
      'aws_vpc',
      '{ cidr_block = "10.0.0.0/16" }',
      { id: '!', enable_dns_support: true, enable_dns_hostnames: '!', ipv4_ipam_pool_id: null },
    ],
    [
      'aws_vpc',
      '{ cidr_block = "?range" }',
      { id: '!', cidr_block: '?range', enable_dns_support: true, enable_dns_hostnames: '?' },
    ],
    [
      'aws_acm_certificate',
      '{ domain_name = "a.org", validation_method = "DNS" }',
      { domain_validation_options: [{ domain_name: 'a.org', resource_record_name: '!' }] },
    ],
    ['aws_acm_certificate', '{ domain_name = "?name", validation_method = "DNS" }', { domain_validation_options: '?' }],
    ['aws_ebs_volume', volume('availability_zone = "eu-west-1a"'), ["'iops' must not be set when 'type' is 'gp2'"]],
    [
      'aws_ebs_volume',
      volume('availability_zone = "?zone", kms_key_id = "!key"'),
      ["'iops' must not be set when 'type' is 'gp2'"],
    ],
    ['aws_kinesis_stream', '{ name = "a", shard_count = "?shards" }', UNANSWERED],
    [
      'aws_dynamodb_table',
      '{ name = "a", billing_mode = "PAY_PER_REQUEST", hash_key = "!key", attribute = [{ name = "a", type = "S" }] }',
      UNANSWERED,
    ],
    [
      'data.aws_iam_policy_document',
      '{ statement = [{ actions = ["s3:*"], resources = ["*"] }] }',
      { minified_json: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"s3:*","Resource":"*"}]}' },
    ],
    [
      'data.aws_iam_policy_document',
      '{ statement = [{ actions = ["s3:*"], resources = ["#a"] }] }',
      { minified_json: expect.stringMatching(/^#/) },
    ],
    ['data.aws_iam_policy_document', '{ statement = [{ actions = ["s3:*"], resources = ["?a"] }] }', UNANSWERED],
    ['data.aws_partition', '{}', { partition: 'aws-cn' }, '{ region = "cn-north-1" }'],
    ['data.aws_partition', '{}', { partition: 'aws' }],
    ['data.aws_region', '{}', { name: 'us-east-2' }, '{ region = "us-east-2" }'],
    ['data.aws_region', '{}', { name: 'eu-west-1' }],
    ['data.aws_partition', '{}', UNANSWERED, '{}'],
    ['data.aws_caller_identity', '{}', UNANSWERED],
  ];
  for (const [type, source, want, settings = IRELAND] of cases) {
    expect
      .soft(attributesOf(await plans.create(type, source, settings)), `${type} ${source}`)
      .toMatchObject(want as object);
  }
});

it('plans updates with aws', async () => {
  const plans = await plansOf('aws');
  const subnet = (more: string): string => `{ vpc_id = "?vpc", cidr_block = "10.0.0.0/24", ${more} }`;
  const rule = (more: string): string =>
    `{ security_group_id = "?group", ip_protocol = "-1", cidr_ipv4 = "10.0.0.0/8", ${more} }`;
  const table = (key: string, more: string): string =>
    `{ name = "abc", billing_mode = "PAY_PER_REQUEST", hash_key = "${key}", attribute = [{ name = "${key}", type = "S" }], ${more} }`;
  const policy = (action: string): string =>
    JSON.stringify(`{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":${action},"Resource":"*"}]}`);
  const cases: [string, string, string, string, string?, string?][] = [
    ['aws_subnet', subnet(''), subnet(''), 'none'],
    ['aws_dynamodb_table', table('a', ''), table('a', ''), 'none'],
    [
      'aws_dynamodb_table',
      table('a', ''),
      table('a', 'table_class = "STANDARD_INFREQUENT_ACCESS"'),
      'update table_class',
    ],
    ['aws_dynamodb_table', table('a', ''), table('b', ''), 'replace hash_key'],
    ['aws_subnet', subnet(''), subnet('map_public_ip_on_launch = false'), 'none'],
    ['aws_subnet', subnet(''), subnet('map_public_ip_on_launch = true'), 'update map_public_ip_on_launch'],
    [
      'aws_subnet',
      subnet('map_public_ip_on_launch = "?is"'),
      subnet('map_public_ip_on_launch = true'),
      'update map_public_ip_on_launch',
    ],
    ['aws_subnet', subnet('availability_zone = "a"'), subnet('availability_zone = "b"'), 'replace availability_zone'],
    ['aws_subnet', subnet(''), subnet('').replace('?vpc', '!other'), 'replace vpc_id'],
    ['aws_subnet', subnet(''), subnet('tags = { a = "b" }'), 'update tags tags_all', '{}'],
    ['aws_subnet', subnet(''), subnet(''), 'none', tagged('{ a = "?a" }')],
    ['aws_subnet', subnet(''), subnet(''), 'update tags_all', tagged('{ a = "?a" }'), tagged('{ a = "?a", b = "b" }')],
    ['aws_subnet', subnet(''), subnet(''), 'update tags_all', IRELAND, tagged('{ a = "a" }')],
    ['aws_subnet', subnet(''), subnet(''), 'none', tagged('"?all"')],
    ['aws_subnet', subnet(''), subnet('region = "us-east-1"'), 'replace region'],
    ['aws_iam_policy', `{ policy = ${policy('"s3:*"')} }`, `{ policy = ${policy('["s3:*"]')} }`, 'none'],
    [
      'aws_sqs_queue',
      '{ name = "a", visibility_timeout_seconds = 60 }',
      '{ name = "a" }',
      'update visibility_timeout_seconds',
    ],
    [
      'aws_ssm_parameter',
      '{ name = "a", type = "String", value = "a", tier = "Advanced" }',
      '{ name = "a", type = "String", value = "a", tier = "Standard" }',
      'replace tier',
    ],
    ['aws_vpc_security_group_ingress_rule', rule(''), rule(''), 'none', '{}'],
    ['aws_vpc_security_group_ingress_rule', rule(''), rule('description = "a"'), 'update description'],
    [
      'aws_vpc_security_group_ingress_rule',
      rule(''),
      rule('').replace('?group', '!other'),
      'replace security_group_id',
    ],
  ];
  for (const [type, before, after, want, settings = IRELAND, newSettings] of cases) {
    expect
      .soft(actionOf(await plans.update(type, before, after, settings, newSettings)), `${type} ${after}`)
      .toEqual(want);
  }
  expect(
    attributesOf(await plans.update('aws_vpc_security_group_ingress_rule', rule(''), rule('description = "a"'), '{}')),
  ).toMatchObject({
    id: '!old.id',
    arn: '!old.arn',
    security_group_id: '?group',
    region: "?the environment's region",
    description: 'a',
  });
});

it('plans with google', async () => {
  const plans = await plansOf('google');
  const account = async (settings: string, id = '"crane-control"'): Promise<unknown> =>
    attributesOf(await plans.create('google_service_account', `{ account_id = ${id} }`, settings));
  expect
    .soft(await account('{ project = "harbour" }'))
    .toMatchObject({ email: 'crane-control@harbour.iam.gserviceaccount.com', unique_id: '!' });
  expect.soft(await account('{ project = "?project" }')).toMatchObject({ email: '?', project: '?project' });
  expect.soft(await account('{}')).toMatchObject({ email: '?', member: '?' });
  expect.soft(await account('{ project = "harbour" }', '"?id"')).toMatchObject({ email: '?', project: 'harbour' });
  expect
    .soft(
      attributesOf(await plans.create('google_pubsub_topic', '{ name = "abc" }', '{ default_labels = { a = "b" } }')),
    )
    .toMatchObject({ effective_labels: { a: 'b', 'goog-terraform-provisioned': 'true' } });
  const bucket = (location: string): string => `{ name = "a", location = "${location}" }`;
  expect.soft(actionOf(await plans.update('google_storage_bucket', bucket('EU'), bucket('eu')))).toBe('none');
  expect
    .soft(actionOf(await plans.update('google_storage_bucket', bucket('EU'), bucket('US'))))
    .toBe('replace location');
  expect
    .soft(
      attributesOf(
        await plans.create('data.google_iam_policy', '{ binding = [{ role = "a", members = ["allUsers"] }] }'),
      ),
    )
    .toMatchObject({ policy_data: '{"bindings":[{"members":["allUsers"],"role":"a"}]}' });
});

it.each(['4.74.0', '3.62.1'])('plans with azurerm %s', async (version) => {
  const plans = await plansOf('azurerm', version);
  const plan = (more: string): string =>
    `{ name = "a", resource_group_name = "a", location = "westeurope", sku_name = "B1", ${more} }`;
  expect
    .soft(actionOf(await plans.update('azurerm_service_plan', plan('os_type = "Linux"'), plan('os_type = "Windows"'))))
    .toBe('replace os_type');
  // With a known plan, the provider asks Azure about it, and would retry for a minute.
  const app = (name: string): string =>
    `{ name = "${name}", resource_group_name = "a", location = "westeurope", storage_account_name = "abc", site_config = [{}],
       service_plan_id = "/subscriptions/a/resourceGroups/a/providers/Microsoft.Web/serverFarms/a" }`;
  expect.soft(await plans.create('azurerm_linux_function_app', app('abc'))).not.toMatchObject({ isTransient: true });
  expect.soft(actionOf(await plans.update('azurerm_linux_web_app', app('abc'), app('abd')))).toBe('replace name');
  // A real plan rejects only a new one.
  const endpoint = '{ name = "a", profile_name = "a", resource_group_name = "a", location = "westeurope" }';
  expect.soft((await plans.create('azurerm_cdn_endpoint', endpoint)).kind).not.toBe('rejected');
  const registry =
    '{ name = "abcde", resource_group_name = "a", location = "westeurope", sku = "Basic", georeplications = [{ location = "eastus" }] }';
  expect
    .soft(attributesOf(await plans.create('azurerm_container_registry', registry)))
    .toEqual([expect.stringMatching(/geo-replication/i)]);
});

it("validates another cloud's storage URL with azurerm, also after it has planned", async () => {
  const run = await new Bench(process.env.TF_CLI_CONFIG_FILE).run(hashicorp('azurerm'));
  const group = await new Plans(run.provider).create('azurerm_resource_group', '{ name = "a", location = "a" }');
  expect(group.kind).toBe('planned');
  const table = `"https://abc.table.core.usgovcloudapi.net/Tables('abc')"`;
  const entity = { storage_table_id: table, partition_key: '"a"', row_key: '"a"', entity: '{ a = "a" }' };
  expect(await run.validate('azurerm_storage_table_entity', entity)).toEqual([]);
});

it('plans with a provider that needs no configuration', async () => {
  const plans = await plansOf('random');
  expect(attributesOf(await plans.create('random_string', '{ length = 8 }'))).toMatchObject({
    result: '!',
    special: true,
  });
  expect(actionOf(await plans.update('random_string', '{ length = 8 }', '{ length = 8, special = true }'))).toBe(
    'none',
  );
  expect(actionOf(await plans.update('random_string', '{ length = "?n" }', '{ length = "?n" }'))).toBe('none');
  expect(actionOf(await plans.update('random_string', '{ length = 8 }', '{ length = 9 }'))).toBe('replace length');
});

it.each([
  {
    provider: 'aws',
    type: 'aws_sns_topic',
    settings: [
      '{ region = "" }',
      '{ region = "No such place" }',
      '{ default_tags = [{}], ignore_tags = [{}] }',
      '{ default_tags = [{ tags = { a = null } }] }',
    ],
  },
  {
    provider: 'google',
    type: 'google_pubsub_topic',
    settings: ['{ project = "", zone = "" }', '{ default_labels = { a = null } }'],
  },
])('configures $provider whatever its block leaves empty', async ({ provider, type, settings }) => {
  const plans = await plansOf(provider);
  for (const each of settings) {
    expect.soft(await plans.create(type, '{ name = "abc" }', each), each).not.toMatchObject({ failed: true });
  }
});

it('plans with azuread, also the types that panic when it is not configured', async () => {
  const plans = await plansOf('azuread');
  const group = (more: string): string => `{ display_name = "a", security_enabled = true, ${more} }`;
  expect([
    actionOf(await plans.update('azuread_group', group('description = "a"'), group('description = "b"'))),
    actionOf(await plans.update('azuread_group', group(''), group('assignable_to_role = true'))),
    actionOf(await plans.update('azuread_application', '{ display_name = "a" }', '{ display_name = "b" }')),
    actionOf(await plans.update('azuread_group', group(''), group('prevent_duplicate_names = true'))),
  ]).toEqual([
    'update description',
    'replace assignable_to_role',
    'update display_name',
    'update prevent_duplicate_names',
  ]);
});
