import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { HOLE } from '../../src/rules/apply/argument.js';
import { POLICIES } from '../../src/rules/apply/aws/policies.js';
import { documentFlaws } from '../../src/rules/apply/policy/grammar.js';
import type { PolicyJson } from '../../src/rules/apply/policy/json.js';
import { findingsOf, Project } from '../support/project.js';

const OFFLINE = { offline: true, ignore: ['provider-offline'] };

describe.each([
  { kind: 'private', declaration: 'type = map(string)' },
  { kind: 'sensitive', declaration: 'type = map(string)\nsensitive = true' },
])('a $kind value', ({ kind, declaration }) => {
  const values = { name: 'hushed', range: '10.77.0.0/24', size: 'm7i.2xlarg', cpu: '8192', action: 'Whispered' };
  const main = `
variable "v" {
  ${declaration}
}
resource "aws_ecr_repository" "twice" {
  count = 2
  name  = upper(var.v.name)
}
resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
resource "aws_subnet" "twice" {
  count      = 2
  vpc_id     = aws_vpc.main.id
  cidr_block = cidrsubnet(var.v.range, 1, 1)
}
resource "aws_instance" "web" { instance_type = var.v.size }
resource "aws_ecs_task_definition" "job" {
  family                   = "job"
  container_definitions    = "[]"
  requires_compatibilities = ["FARGATE"]
  network_mode             = "awsvpc"
  cpu                      = var.v.cpu
  memory                   = 512
}
resource "aws_iam_user_policy" "long" {
  user   = "ci"
  policy = jsonencode({ Statement = [for each in range(99) : { Effect = "Allow", Action = upper(var.v.action), Resource = aws_vpc.main.arn }] })
}`;

  it('decides the verdict, and shows in no message', async () => {
    const project = new Project({ 'main.tf': main });
    if (kind === 'private') project.environment.TF_VAR_v = JSON.stringify(values);
    else project.write({ 'terraform.tfvars': `v = ${JSON.stringify(values)}\n` });
    const findings = findingsOf(await project.validate(OFFLINE));
    expect(findings.map(({ code }) => code).sort()).toEqual([
      'duplicate-name',
      'invalid-policy',
      'misspelt-value',
      'overlapping-subnets',
      'policy-too-large',
      'refused-name',
      'subnet-outside-network',
      'unsupported-value',
    ]);
    const shown = findings.map(({ detail, snippet, related = [] }) => [
      detail,
      snippet,
      related.map(({ message }) => message),
    ]);
    expect(JSON.stringify(shown)).not.toMatch(/hushed|10\.77|2xlarg|8192|61440|whispered|at least/i);
  });
});

it('names exactly the subnets that an earlier or larger one overlaps', async () => {
  const block = fc.record({ length: fc.integer({ min: 18, max: 24 }), start: fc.nat(255) });
  const networks = fc.sample(fc.array(block, { minLength: 2, maxLength: 8 }), { seed: 1, numRuns: 40 });
  const spans = networks.map((blocks) =>
    blocks.map(({ length, start }) => ({
      length,
      size: 2 ** (24 - length),
      start: start - (start % 2 ** (24 - length)),
    })),
  );
  const blocks = spans.flatMap((subnets, network) =>
    subnets.map(
      ({ start, length }, at) =>
        `resource "aws_subnet" "s${network}_${at}" {\nvpc_id = "vpc-${network}"\ncidr_block = "10.0.${start}.0/${length}"\n}\n`,
    ),
  );
  const wanted = spans.flatMap((subnets, network) =>
    subnets.flatMap((own, at) => {
      const meets = (other: typeof own): boolean =>
        other.start < own.start + own.size && own.start < other.start + other.size;
      const isRefused = subnets.some(
        (other, place) => meets(other) && (other.size > own.size || (other.size === own.size && place < at)),
      );
      return isRefused ? `resource "aws_subnet" "s${network}_${at}"` : [];
    }),
  );
  const findings = findingsOf(await new Project({ 'main.tf': blocks.join('') }).validate(OFFLINE));
  expect(wanted.length).toBeGreaterThan(10);
  expect(findings.map(({ snippet }) => snippet.context)).toEqual(wanted);
});

it('finds nothing in a valid policy, whichever of its parts are unknown', () => {
  const condition = { 'ForAnyValue:StringLike': { 'aws:TagKeys': ['team'] } };
  const common = { Sid: 'First', Effect: 'Allow', Condition: condition };
  const principal = { AWS: ['arn:aws:iam::123456789012:root', '*'], Service: 'ec2.amazonaws.com' };
  const statements = {
    'aws_iam_policy.policy': { ...common, Action: ['s3:Get*', '*'], Resource: ['arn:aws:s3:::logs/*', '*'] },
    'aws_iam_role.assume_role_policy': { ...common, Action: 'sts:AssumeRole', Principal: principal },
    'aws_s3_bucket_policy.policy': { ...common, NotAction: 's3:*', Resource: 'arn:aws:s3:::logs', Principal: '*' },
  };
  const property = fc.property(
    fc.constantFrom(...Object.entries(statements)),
    fc.infiniteStream(fc.nat(40)),
    ([name, statement], dice) => {
      const roll = (): number => dice.next().value;
      const hideText = (text: string): string => {
        const from = roll();
        return from > text.length ? text : text.slice(0, from) + HOLE + text.slice(from + roll());
      };
      const hide = (json: PolicyJson): PolicyJson => {
        if (roll() < 2) return HOLE;
        if (typeof json === 'string') return hideText(json);
        if (Array.isArray(json)) return json.map(hide);
        return Object.fromEntries(
          Object.entries(json!).map(([key, part]) => [roll() < 2 ? hideText(key) : key, hide(part)]),
        );
      };
      const { kind } = POLICIES.find((row) => row.arguments.startsWith(name))!;
      expect(documentFlaws(hide({ Version: '2012-10-17', Statement: [statement] }), kind)).toEqual([]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
