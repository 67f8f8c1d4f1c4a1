import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Project } from '../support/project.js';
import { runLines, testProject, testRunRecordings } from '../testing/recordings.js';

const { TF_CLI_CONFIG_FILE } = process.env;
if (TF_CLI_CONFIG_FILE === undefined) throw new Error('Set TF_CLI_CONFIG_FILE');

testRunRecordings(new URL('../testing/cases-with-providers/', import.meta.url), { TF_CLI_CONFIG_FILE });

async function linesOf(files: Record<string, string>): Promise<string[]> {
  const project = new Project(files);
  project.environment.TF_CLI_CONFIG_FILE = TF_CLI_CONFIG_FILE;
  const lines = runLines(project, await testProject(project));
  expect(readdirSync(project.directory).sort()).toEqual(
    [...new Set(Object.keys(files).map((path) => path.split('/')[0]))].sort(),
  );
  return lines;
}

function plan(name: string, condition: string): string {
  return `run "${name}" {\n  command = plan\n  assert {\n    condition     = ${condition}\n    error_message = "No."\n  }\n}\n`;
}

describe('a provider that the test does not mock', () => {
  const queue = 'resource "aws_sqs_queue" "q" {\n  name = "jobs"\n}\n';

  it('plans with its stand-in, decides nothing that rests on the account, and never applies', async () => {
    const main = `${queue}data "aws_caller_identity" "me" {}\n`;
    const runs = [
      plan('default', 'aws_sqs_queue.q.visibility_timeout_seconds == 30'),
      plan('account', 'data.aws_caller_identity.me.account_id != ""'),
      'run "apply" {}\n',
    ];
    expect(await linesOf({ 'main.tf': main, 'a.tftest.hcl': runs.join('') })).toEqual([
      'a.tftest.hcl default: pass',
      'a.tftest.hcl account: not-run. The assertion at a.tftest.hcl:11 depends on data.aws_caller_identity.me.account_id, which tfwalk does not have. Give the test that value with a mock or an override.',
      'a.tftest.hcl apply: not-run. It would really apply aws_sqs_queue.q, which tfwalk never does. Add mock_provider "aws" {} or an override_resource block to the test file.',
    ]);
  });

  it('decides no run with a lookup that may fail', async () => {
    const main = `${queue}data "aws_vpc" "main" {\n  default = true\n}\n`;
    expect(await linesOf({ 'main.tf': main, 'a.tftest.hcl': plan('name', 'aws_sqs_queue.q.name == "jobs"') })).toEqual([
      'a.tftest.hcl name: not-run. Only its real provider can read data.aws_vpc.main. Add mock_provider "aws" {} or an override_data block to the test file.',
    ]);
  });

  it('decides nothing if it has no stand-in, and all with a mock', async () => {
    const run = plan('name', 'kubernetes_namespace_v1.n.metadata[0].generate_name == null');
    const files = {
      'main.tf': 'resource "kubernetes_namespace_v1" "n" {\n  metadata {\n    name = "jobs"\n  }\n}\n',
      'a.tftest.hcl': 'run "plan" {\n  command = plan\n}\n',
      'b.tftest.hcl': `mock_provider "kubernetes" {}\n${run}`,
    };
    expect(await linesOf(files)).toEqual([
      'a.tftest.hcl plan: not-run. The provider did not plan kubernetes_namespace_v1.n. It cannot be planned without the service behind its provider. Add mock_provider "kubernetes" {} or an override_resource block to the test file.',
      'b.tftest.hcl name: pass',
    ]);
  });

  it('is not applied where Terraform would pass over the mock', async () => {
    const files = {
      'main.tf': 'module "m" {\n  source = "./m"\n}\n',
      'm/main.tf': queue,
      'a.tftest.hcl': 'mock_provider "aws" {}\nrun "apply" {}\n',
    };
    expect(await linesOf(files)).toEqual([
      'a.tftest.hcl apply: not-run. It would really apply module.m.aws_sqs_queue.q, which tfwalk never does. The file\'s mock_provider "aws" does not reach it, so the real provider would be used. Add "aws" to the required_providers of the module under test.',
    ]);
  });

  it('writes neither a file nor an archive', async () => {
    const archive =
      'data "archive_file" "zip" {\n  type        = "zip"\n  source_file = "main.tf"\n  output_path = "out.zip"\n}\n';
    const main = `${archive}resource "local_file" "f" {\n  filename = "out.txt"\n  content  = filesha1(data.archive_file.zip.output_path)\n}\n`;
    expect(
      await linesOf({
        'main.tf': main,
        'a.tftest.hcl': `${plan('plan', 'local_file.f.filename == "out.txt"')}run "apply" {}\n`,
      }),
    ).toEqual([
      'a.tftest.hcl plan: pass',
      'a.tftest.hcl apply: not-run. It would really apply local_file.f, which tfwalk never does. Add mock_provider "local" {} or an override_resource block to the test file.',
    ]);
  });
});
