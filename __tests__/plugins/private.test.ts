import { describe, expect, it } from 'vitest';
import { expectSameForBoth } from '../support/privacy.js';
import { findingsOf, Project } from '../support/project.js';

const COMMON = `variable "pw" {}
locals {
  text  = strrev(var.pw)
  octet = strcontains(var.pw, "q") ? 17 : 42
}
provider "aws" {
  region = "eu-west-1"
  default_tags { tags = { Owner = local.text } }
}
`;

/** Shows whatever an expression comes to, unless it is private. */
function spy(name: string, value: string): string {
  return `check "${name}" {\n  assert {\n    condition = var.pw == ""\n    error_message = jsonencode(${value})\n  }\n}\n`;
}

const HEAD = {
  'validators.tf': `resource "aws_ecr_repository" "private" {
  name                 = "a"
  image_tag_mutability = local.text
}
resource "aws_ecr_repository" "public" {
  name                 = local.text
  image_tag_mutability = var.mutability
}
variable "mutability" { default = "SOMETIMES" }
`,
  'planning.tf': `resource "aws_dynamodb_table" "a" {
  name         = "table"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
  attribute {
    name = local.text
    type = "S"
  }
}
resource "aws_sns_topic" "tagged" { name = "tagged" }
data "aws_iam_policy_document" "a" {
  statement {
    actions   = ["s3:GetObject"]
    resources = ["arn:aws:s3:::\${local.text}"]
  }
}
${spy('tags', 'aws_sns_topic.tagged.tags_all')}${spy('policy', 'data.aws_iam_policy_document.a.json')}`,
  'apply.tf': `resource "aws_sqs_queue" "twins" {
  count = 2
  name  = local.text
}
resource "aws_vpc" "a" { cidr_block = "10.\${local.octet}.0.0/16" }
resource "aws_subnet" "outside" {
  vpc_id     = aws_vpc.a.id
  cidr_block = "10.0.0.0/24"
}
resource "aws_subnet" "overlapping" {
  count      = 2
  vpc_id     = aws_vpc.a.id
  cidr_block = "10.\${local.octet}.1.0/24"
}
resource "aws_iam_policy" "a" {
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = local.text, Action = "s3:*", Resource = "*", (local.text) = 1 }]
  })
}
resource "aws_ecs_task_definition" "a" {
  family                   = "a"
  requires_compatibilities = ["FARGATE"]
  cpu                      = local.octet
  memory                   = local.octet
  container_definitions    = "[]"
}
`,
  'changes.tf': `resource "aws_s3_bucket" "renamed" {
  for_each = toset(["$\${\${local.text}"])
  bucket   = "one"
}
resource "aws_s3_bucket" "replaced" { bucket = local.text }
resource "terraform_data" "rekeyed" { for_each = toset([upper(var.pw)]) }
`,
};

const BASE = `resource "aws_s3_bucket" "old" {
  for_each = toset(["$\${\${local.text}"])
  bucket   = "one"
}
resource "aws_s3_bucket" "replaced" { bucket = var.pw }
resource "terraform_data" "rekeyed" { for_each = toset([md5(var.pw)]) }
`;

describe('a private value that providers, rules and the comparison see', () => {
  it('makes no difference to any report, and hides no message about another argument', async () => {
    const project = Project.committed({
      ...Object.fromEntries(Object.keys(HEAD).map((name) => [name.replace('.tf', '/common.tf'), COMMON])),
      'changes/main.tf': BASE,
    });
    project.write(
      Object.fromEntries(Object.entries(HEAD).map(([name, text]) => [name.replace('.tf', '/main.tf'), text])),
    );
    project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
    const options = (pw: string): object => ({
      variables: [`pw=${pw}`],
      offline: false,
      recursive: true,
      compare: 'HEAD',
    });
    const findings = findingsOf(await expectSameForBoth(project, { options }));
    expect(project.brief(findings)).toEqual([
      'apply/main.tf:3 Duplicate name or key',
      'apply/main.tf:8 Subnet outside its network',
      'apply/main.tf:13 Overlapping subnets',
      'apply/main.tf:16 Invalid policy document',
      'apply/main.tf:21 Unsupported value',
      'apply/main.tf:24 Unsupported value',
      'changes/main.tf:1 Renamed without a moved block',
      'changes/main.tf:5 Data will be lost',
      'planning/main.tf:1 Value rejected by the provider',
      'planning/main.tf:23 Check block assertion failed',
      'planning/main.tf:29 Check block assertion failed',
      'validators/main.tf:2 Name refused on creation',
      'validators/main.tf:3 Value rejected by the provider',
      expect.stringMatching(/^validators\/main.tf:7 expected image_tag_mutability .* got SOMETIMES$/),
    ]);
  });
});
