// A one-line pull request on a runner that is new, as every one on GitHub is. Each tool has to download the aws provider.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'yaml';
import { write, type Files } from '../write-files.js';
import { commit, median, newFolder, peer, printComparison, printHead, run, timed } from './measure.js';
import { AWS_VERSION, startGitHub, startMirror } from './runner-services.js';

const RUNS = 3;
const ROOTS = 20;
const EDITED = 'envs/e7';
const REGISTRIES = { terraform: 'registry.terraform.io', tofu: 'registry.opentofu.org' };

type Environment = Record<string, string | undefined>;

const REQUIREMENT = `terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 6.0" }
  }
}
`;
const NETWORK = `${REQUIREMENT}
variable "cidr" { type = string }
resource "aws_vpc" "main" { cidr_block = var.cidr }
resource "aws_internet_gateway" "main" { vpc_id = aws_vpc.main.id }
resource "aws_route_table" "main" { vpc_id = aws_vpc.main.id }
resource "aws_subnet" "main" {
  count      = 6
  vpc_id     = aws_vpc.main.id
  cidr_block = cidrsubnet(var.cidr, 4, count.index)
}
resource "aws_route_table_association" "main" {
  count          = 6
  subnet_id      = aws_subnet.main[count.index].id
  route_table_id = aws_route_table.main.id
}
output "vpc_id" { value = aws_vpc.main.id }
`;

function rootOf(index: number, retentionDays = 1): string {
  return `${REQUIREMENT}
provider "aws" {
  region = "eu-west-1"
  default_tags { tags = { env = "e${index}" } }
}
module "network" {
  source = "../../modules/network"
  cidr   = "10.${index}.0.0/16"
}
resource "aws_security_group" "app" { vpc_id = module.network.vpc_id }
resource "aws_s3_bucket" "data" {
  for_each = toset(["raw", "clean", "logs"])
  bucket   = "data-${index}-\${each.key}"
}
resource "aws_cloudwatch_log_group" "app" { name = "app-${index}" }
resource "aws_ecr_repository" "app" { name = "app-${index}" }
resource "aws_sns_topic" "events" { name = "events-${index}" }
resource "aws_sqs_queue" "jobs" {
  name                      = "jobs-${index}"
  message_retention_seconds = ${retentionDays * 86_400}
}
resource "aws_sns_topic_subscription" "jobs" {
  topic_arn = aws_sns_topic.events.arn
  protocol  = "sqs"
  endpoint  = aws_sqs_queue.jobs.arn
}
resource "aws_iam_role" "app" {
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}
`;
}

function lockFile(registry: string, hashes: readonly string[]): string {
  return `provider "${registry}/hashicorp/aws" {\n  version = "${AWS_VERSION}"\n  hashes  = ${JSON.stringify(hashes)}\n}\n`;
}

function git(cwd: string, ...args: string[]): string {
  const identity = ['-c', 'user.name=Benchmark', '-c', 'user.email=benchmark@example.com'];
  return execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8' }).trim();
}

/** It has the branches `base`, `head`, and `merge` of the two. */
function createOrigin(hashes: readonly string[]): string {
  const roots = Array.from({ length: ROOTS }, (_, index): Files => {
    const lock = lockFile(REGISTRIES.terraform, hashes);
    return { [`envs/e${index}/main.tf`]: rootOf(index), [`envs/e${index}/.terraform.lock.hcl`]: lock };
  });
  const origin = commit(roots.reduce(write, write(newFolder(), { 'modules/network/main.tf': NETWORK })));
  git(origin, 'config', 'uploadpack.allowAnySHA1InWant', 'true');
  git(origin, 'branch', 'base');
  git(origin, 'checkout', '-qb', 'head');
  git(write(origin, { [`${EDITED}/main.tf`]: rootOf(7, 2) }), 'commit', '-qam', 'Keep messages longer');
  git(origin, 'checkout', '-qb', 'merge', 'base');
  git(origin, 'merge', '-q', '--no-ff', '-m', 'Merge', 'head');
  return origin;
}

/** Empties the machine, whose paths are the same for every job, and checks a branch out. */
function reset(machine: string, origin: string, branch: string): Environment {
  rmSync(machine, { recursive: true });
  for (const folder of ['home', 'temp']) mkdirSync(join(machine, folder), { recursive: true });
  git(machine, 'clone', '-q', '--depth=1', '-b', branch, `file://${origin}`, 'work');
  return { PATH: process.env.PATH, HOME: join(machine, 'home'), RUNNER_TEMP: join(machine, 'temp') };
}

/** What the runner gives an action that has no inputs of the user's. */
function stepEnvironment(machine: string, github: string, event: string, payload: object): Environment {
  const { inputs } = parse(readFileSync('action.yml', 'utf8')) as { inputs: Record<string, { default?: string }> };
  const temp = write(join(machine, 'temp'), { event: JSON.stringify(payload), output: '', summary: '' });
  return {
    ...Object.fromEntries(
      Object.entries(inputs).map(([name, input]) => [`INPUT_${name.toUpperCase()}`, input.default]),
    ),
    'INPUT_GITHUB-TOKEN': 'benchmark-token',
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: join(machine, 'work'),
    GITHUB_REPOSITORY: 'acme/infra',
    GITHUB_RUN_ID: '1',
    GITHUB_SERVER_URL: github,
    GITHUB_API_URL: github,
    GITHUB_SHA: git(join(machine, 'work'), 'rev-parse', 'HEAD'),
    GITHUB_EVENT_NAME: event,
    GITHUB_EVENT_PATH: join(temp, 'event'),
    GITHUB_OUTPUT: join(temp, 'output'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    ACTIONS_CACHE_SERVICE_V2: 'true',
    ACTIONS_RESULTS_URL: `${github}/`,
    ACTIONS_RUNTIME_TOKEN: 'runtime-token',
  };
}

export async function benchmarkNewRunner(): Promise<void> {
  const [mirror, github] = [await startMirror(), await startGitHub()];
  const [origin, machine] = [createOrigin(mirror.hashes), newFolder()];
  const side = (ref: string): object => ({
    ref,
    sha: git(origin, 'rev-parse', ref),
    repo: { full_name: 'acme/infra' },
  });

  const timeAction = (branch: string, event: string, payload: object, expected: RegExp): Promise<number> => {
    const environment = {
      ...reset(machine, origin, branch),
      ...mirror.environment,
      ...stepEnvironment(machine, github.url, event, payload),
    };
    return timed(async () => {
      // The Node that GitHub runs actions with.
      const node = join(process.env.PEERS ?? '', 'bin/node');
      const { code, stdout, stderr } = await run(node, [resolve('dist/index.js')], join(machine, 'work'), environment);
      if (code !== 0 || !expected.test(stdout))
        throw new Error(`The action did less than it should:\n${stdout}${stderr}`);
    });
  };
  const timePeer = (name: keyof typeof REGISTRIES): Promise<number> => {
    const environment = { ...reset(machine, origin, 'merge'), ...mirror.environment };
    const lock = lockFile(REGISTRIES[name], mirror.hashes);
    const root = write(join(machine, 'work', EDITED), { '.terraform.lock.hcl': lock });
    return timed(async () => {
      await peer(name, ['init', '-backend=false'], root, environment);
      await peer(name, ['validate'], root, environment);
    });
  };

  // A pull request starts from the cache that a run on the default branch has saved.
  await timeAction('base', 'push', { repository: { default_branch: 'base' } }, /No problems/);
  const pullRequest = { number: 1, changed_files: 1, base: side('base'), head: side('head') };
  const [ours, terraform, tofu]: [number[], number[], number[]] = [[], [], []];
  for (let turn = 0; turn < RUNS; turn++) {
    github.cache.entries.splice(1);
    ours.push(await timeAction('merge', 'pull_request', { pull_request: pullRequest }, /aws_sqs_queue\.jobs/));
    terraform.push(await timePeer('terraform'));
    tofu.push(await timePeer('tofu'));
  }
  printHead('On a new runner', 'tfwalk', 'Terraform', 'OpenTofu', 'Times as fast');
  printComparison('A one-line pull request, against `init` and `validate`', [ours, terraform, tofu].map(median));
}
