import { describe, expect, it } from 'vitest';
import type { Options } from '../../src/options/index.js';
import { findingsOf, Project, type Files } from '../support/project.js';

const { TF_CLI_CONFIG_FILE } = process.env;
if (TF_CLI_CONFIG_FILE === undefined) throw new Error('Set TF_CLI_CONFIG_FILE');

async function findingsIn(project: Project, options: Options = {}) {
  project.environment.TF_CLI_CONFIG_FILE = TF_CLI_CONFIG_FILE;
  return findingsOf(await project.validate(options));
}

describe('a value with a random part', () => {
  const RANDOM = `
resource "random_id" "four" { byte_length = 4 }
resource "random_id" "prefixed" {
  byte_length = 3
  prefix      = "web-"
}
resource "random_string" "plain" {
  length  = 6
  special = false
}
resource "random_string" "any" { length = 6 }
resource "random_string" "signs" {
  length           = 6
  lower            = false
  upper            = false
  numeric          = false
  override_special = "!?"
}
resource "random_pet" "two" {}
resource "random_integer" "five" {
  min = 10000
  max = 99999
}
resource "random_uuid" "one" {}
resource "aws_s3_bucket" "logs" { bucket_prefix = "l-" }
resource "aws_eip" "other" {}
`;
  /** A target group's name may have 32 letters, digits and hyphens. */
  const group = (label: string, name: string): string =>
    `resource "aws_lb_target_group" "${label}" {\n  name        = ${name}\n  target_type = "lambda"\n}\n`;
  const padded = (label: string, part: string, padding: number): string =>
    group(label, `"${'x'.repeat(padding)}\${${part}}"`);

  /** With the length of each, or its least. */
  const PARTS = Object.entries({
    'random_id.four.hex': 8,
    'random_id.four.id': 6,
    'random_id.four.dec': 1,
    'random_id.prefixed.hex': 10,
    'random_string.plain.result': 6,
    'lower(random_string.any.id)': 6,
    'random_pet.two.id': 5,
    'random_integer.five.result': 5,
    'replace(random_uuid.one.result, "-", "")': 32,
    'split("-", uuid())[4]': 12,
    'md5(aws_eip.other.id)': 32,
    'substr(sha256(aws_eip.other.id), 0, 7)': 7,
    'format("%s-%02d", try(random_id.four.hex, ""), 1)': 11,
    'join("-", compact(["a", random_id.four.hex, ""]))': 10,
    'aws_s3_bucket.logs.id': 28,
  });

  it('is refused at one character past the limit, and not at the limit', async () => {
    const groups = PARTS.map(
      ([part, length], at) => padded(`fits${at}`, part, 32 - length) + padded(`long${at}`, part, 33 - length),
    );
    const findings = await findingsIn(new Project({ 'main.tf': RANDOM + groups.join('') }), {
      ignore: ['duplicate-name'],
    });
    expect(findings.map(({ code, snippet }) => `${code} ${snippet.context}`)).toEqual(
      PARTS.map((_, at) => `refused-once-known resource "aws_lb_target_group" "long${at}"`),
    );
    for (const { detail } of findings) {
      expect(detail).toMatch(/will have (at least )?33 characters\.\n"name" cannot be longer than 32 characters$/);
    }
  });

  it('is judged by its characters only where they are sure, and shows none that are made up', async () => {
    const main = [
      RANDOM,
      group('may_have_signs', '"web-${random_string.any.result}-a"'),
      group('may_end_in_hyphen', '"web-${random_id.four.b64_url}"'),
      group('partly_unknown', `"${'x'.repeat(40)}\${random_id.four.hex}\${aws_eip.other.id}"`),
      group('written_underscore', '"web_${random_id.four.hex}"'),
      group('only_signs', '"web${random_string.signs.result}a"'),
      group('padding', '"web${random_id.four.b64_std}a"'),
    ];
    const findings = await findingsIn(new Project({ 'main.tf': main.join('') }));
    expect(
      findings.map(({ snippet, detail }) => [/"(\w+)"$/.exec(snippet.context!)![1], detail.split('\n')[1]]),
    ).toEqual(
      ['written_underscore', 'only_signs', 'padding'].map((label) => [
        label,
        'only alphanumeric characters and hyphens allowed in "name"',
      ]),
    );
  });

  const role = (prefix: string): string => `
resource "random_pet" "two" {}
resource "aws_iam_role" "a" {
  name_prefix        = "\${${prefix}}-\${random_pet.two.id}"
  assume_role_policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })
}`;
  const LONG = 'hushed'.repeat(6);

  it('stands in a message that quotes it as "this value"', async () => {
    const findings = await findingsIn(new Project({ 'main.tf': role(`"${LONG}"`) }));
    expect(findings.map(({ detail }) => detail.split('\n')[1])).toEqual([
      'expected length of name_prefix to be in the range (1 - 38), got <this value>',
    ]);
  });

  it('tells nothing of a private value in it', async () => {
    const project = new Project({ 'main.tf': `variable "v" {}\n${role('var.v')}` });
    project.environment.TF_VAR_v = LONG;
    const findings = await findingsIn(project);
    expect(findings.map(({ code }) => code)).toEqual(['refused-once-known']);
    expect(JSON.stringify(findings)).not.toMatch(/hushed|characters|range \(/);
  });

  it('is not refused as a password that some drawings meet the demands of', async () => {
    const main = `
provider "azurerm" {
  features {}
}
resource "random_string" "password" { length = 16 }
resource "azurerm_windows_virtual_machine" "a" {
  name                  = "a"
  resource_group_name   = "a"
  location              = "westeurope"
  size                  = "Standard_D2s_v5"
  admin_username        = "builder"
  admin_password        = random_string.password.result
  network_interface_ids = []
  source_image_id       = "/communityGalleries/a/images/a"
  os_disk {
    caching              = "None"
    storage_account_type = "Standard_LRS"
  }
}`;
    const findings = await findingsIn(
      new Project({ 'main.tf': main.replace('[]', '[var.nic]') + '\nvariable "nic" {}' }),
    );
    expect(findings).toEqual([]);
  });

  it('gets one finding where the provider and the cloud would both refuse a name', async () => {
    const bucket = (label: string, end: string): string =>
      `resource "aws_s3_bucket" "${label}" { bucket = "${'x'.repeat(63)}${end}" }\n`;
    const project = new Project({ 'main.tf': bucket('known', '${local.end}') + bucket('random', '${uuid()}') });
    project.write({ 'locals.tf': 'locals { end = "x" }' });
    expect((await findingsIn(project)).map(({ code }) => code)).toEqual(['provider-validation', 'refused-once-known']);
  });
});

describe('a manifest whose provider is configured from a cluster of the same root', () => {
  const CLUSTER = {
    'cluster.tf': `resource "aws_eks_cluster" "main" {
  name     = "main"
  role_arn = "arn:aws:iam::123456789012:role/eks"
  vpc_config { subnet_ids = ["subnet-1", "subnet-2"] }
}`,
  };
  const manifests = (settings = 'host = aws_eks_cluster.main.endpoint'): Files => ({
    'main.tf': `provider "kubernetes" {
  ${settings}
}
resource "kubernetes_manifest" "a" {
  count    = 2
  manifest = { apiVersion = "v1", kind = "Namespace", metadata = { name = "n\${count.index}" } }
}
data "aws_eks_cluster" "own" { name = aws_eks_cluster.main.name }
data "aws_eks_cluster" "other" { name = "other" }`,
  });
  /** The kubernetes plugin is not among the peers, so its shipped schema stands in. */
  const verdicts = async (project: Project, options: Options = {}): Promise<string[]> =>
    (await findingsIn(project, options))
      .filter(({ code }) => code === 'cluster-not-yet-created')
      .map(({ severity, location }) => `${severity} ${location.start.line}`);

  it.each([
    { settings: 'host = aws_eks_cluster.main.endpoint', want: ['warning 2'] },
    { settings: 'host = data.aws_eks_cluster.own.endpoint', want: ['warning 2'] },
    { settings: 'host = data.aws_eks_cluster.other.endpoint', want: [] },
    { settings: 'host = aws_eks_cluster.main.endpoint\nconfig_path = "~/.kube/config"', want: [] },
    { settings: 'token = aws_eks_cluster.main.id', want: [] },
  ])('with no base and $settings gives $want', async ({ settings, want }) => {
    expect(await verdicts(new Project({ ...CLUSTER, ...manifests(settings) }))).toEqual(want);
  });

  it('is an error against an empty state', async () => {
    expect(await verdicts(new Project({ ...CLUSTER, ...manifests() }), { emptyState: true })).toEqual(['error 2']);
  });

  it.each([
    { name: 'lacks', base: { 'other.tf': 'resource "terraform_data" "a" {}' }, want: ['error 2'] },
    { name: 'has', base: CLUSTER, want: [] },
    {
      name: 'has another name for',
      base: { 'cluster.tf': CLUSTER['cluster.tf'].replace('= "main"', '= "old"') },
      want: ['error 2'],
    },
    {
      name: 'has other subnets for',
      base: { 'cluster.tf': CLUSTER['cluster.tf'].replace('subnet-2', 'subnet-3') },
      want: [],
    },
  ])('gives $want where the base $name the cluster', async ({ base, want }) => {
    const project = Project.committed(base);
    project.write({ ...CLUSTER, ...manifests() });
    expect(await verdicts(project, { compare: 'HEAD' })).toEqual(want);
  });

  it('is no finding in an edit beside a cluster and manifests that the base has', async () => {
    const project = Project.committed({ ...CLUSTER, ...manifests('host = data.aws_eks_cluster.own.endpoint') });
    project.write({ 'other.tf': 'resource "terraform_data" "a" {}' });
    expect(await verdicts(project, { compare: 'HEAD' })).toEqual([]);
  });
});
