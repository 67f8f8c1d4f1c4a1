import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { changed, CONFIG, outcomeOf, policy, PULL_REQUEST } from '../policies/support.js';
import { findingsOf, Project } from '../support/project.js';

function withPlugins(project: Project): Project {
  project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
  return project;
}

const provider = (more = '', region = 'eu-west-1') => `provider "aws" {\n  region = "${region}"\n  ${more}\n}\n`;
const OWNED = 'default_tags {\n    tags = { Owner = "payments" }\n  }';
const queue = (more = '') => `resource "aws_sqs_queue" "jobs" {\n  name = "jobs"\n  ${more}\n}\n`;

describe('the policies in the manual', () => {
  const manual = readFileSync(new URL('../../docs/guides/policies.md', import.meta.url), 'utf8');
  const [policies] = Array.from(manual.matchAll(/```hcl\n([^]*?)```/g), ([, code]) => code);
  const host = (size: string) =>
    `resource "aws_instance" "web" {\n  ami = "ami-0123456789abcdef0"\n  instance_type = "${size}"\n}\n`;
  const UNTAGGABLE = 'resource "aws_iam_account_alias" "this" {\n  account_alias = "acme"\n}\n';
  const base = {
    '.tfwalk.hcl': 'policies = ["policies"]\nroots "app" {\n  deployment { name = "prod" }\n}\n',
    'policies/team.policy.hcl': policies,
    'app/provider.tf': provider(OWNED),
    'app/main.tf': host('t3.micro') + UNTAGGABLE,
    'app/queue.tf': queue(),
  };

  it('pass a root that keeps to them', async () => {
    expect(await outcomeOf(withPlugins(new Project(base)))).toEqual([]);
  });

  it.each([
    ['owner_tag', { 'app/queue.tf': queue('tags = { Owner = "" }') }, 'app/queue.tf:3'],
    ['allowed_size', { 'app/main.tf': host('m5.large') + UNTAGGABLE }, 'app/main.tf:3'],
    [
      'in_europe',
      { 'app/far.tf': `${provider('alias = "far"', 'us-east-1')}data "aws_region" "far" { provider = aws.far }\n` },
      'app/far.tf:2',
    ],
    ['approved_source', { 'app/call.tf': 'module "m" {\n  source = "stranger/vpc/aws"\n}\n' }, 'app/call.tf:2'],
    ['keep_production', { 'app/queue.tf': null }, 'app/queue.tf:1'],
  ])('refuse a change that breaks %s', async (name, head, place) => {
    const outcome = await outcomeOf(withPlugins(changed(base, head)), PULL_REQUEST);
    expect(outcome.filter((line) => /policy/i.test(line))).toEqual([`error ${place} Policy "${name}" failed`]);
  });
});

describe('on aws objects', () => {
  const check = (policies: string, main: string): Promise<string[]> =>
    outcomeOf(
      withPlugins(
        new Project({ ...CONFIG, 'policies/a.policy.hcl': policies, 'app/main.tf': `${main}variable "x" {}\n` }),
      ),
    );
  const OWNER = policy('resource_policy "aws_*" "p"', 'core::try(attrs.tags_all.Owner, "") != ""');
  const UNDECIDED = ['unchecked The policy "p"'];

  it.each([
    ['no tag at all', queue() + provider(), ['error app/main.tf:1 Policy "p" failed']],
    ['an unknown tag beside the default', queue('tags = { Env = var.x }') + provider(OWNED), []],
    [
      'only an unknown other tag',
      queue('tags = { Env = var.x }') + provider(),
      ['error app/main.tf:3 Policy "p" failed'],
    ],
    ['unknown tags', queue('tags = var.x') + provider(OWNED), UNDECIDED],
    ['unknown default tags', queue() + provider('default_tags { tags = var.x }'), UNDECIDED],
    ['a module, whose callers give the default tags', queue(), UNDECIDED],
  ])('knows tags_all with %s', async (_, main, want) => {
    expect(await check(OWNER, main)).toEqual(want);
  });

  it.each([
    ['aws_s3_bucket.b.id', ['error app/main.tf:1 Policy "p" failed']],
    ['aws_s3_bucket.b.bucket', ['error app/main.tf:1 Policy "p" failed']],
    ['"acme-b"', ['error app/main.tf:1 Policy "p" failed']],
    ['var.x', UNDECIDED],
  ])('finds which bucket %s names', async (reference, want) => {
    const found = 'core::getresources("aws_s3_bucket_ownership_controls", { bucket = attrs.id })';
    const main = `resource "aws_s3_bucket" "a" { bucket = "acme-a" }
resource "aws_s3_bucket" "b" { bucket = "acme-b" }
resource "aws_s3_bucket_ownership_controls" "b" {
  bucket = ${reference}
  rule { object_ownership = "BucketOwnerEnforced" }
}
`;
    expect(
      await check(policy('resource_policy "aws_s3_bucket" "p"', `core::length(${found}) > 0`), main + provider()),
    ).toEqual(want);
  });

  it("sees the provider's defaults, and hides what its schema calls sensitive", async () => {
    const policies =
      policy('resource_policy "aws_ssm_parameter" "p"', 'false', '', '${core::upper(attrs.value)}') +
      policy('resource_policy "aws_sqs_queue" "p"', 'false', '', '${attrs.visibility_timeout_seconds}');
    const main = `${provider()}resource "aws_ssm_parameter" "a" {\n name = "a"\n type = "String"\n value = "hunter2x"\n}\n${queue()}`;
    const project = withPlugins(new Project({ ...CONFIG, 'policies/a.policy.hcl': policies, 'main.tf': main }));
    expect(findingsOf(await project.validate()).map(({ detail }) => detail)).toEqual(['(sensitive)', '30']);
  });
});
