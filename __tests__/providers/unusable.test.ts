import { expect, it } from 'vitest';
import { PLATFORM } from '../../src/host/index.js';
import { Project } from '../support/project.js';
import { Bench, hashicorp } from './harness.js';

const guarded = (says: string, region = 'eu-west-1'): string => `provider "aws" { region = "${region}" }
resource "fake_a" "a" {
  provider = aws
  says     = "${says}"
  lifecycle { prevent_destroy = true }
}
`;

it.each([
  { name: 'a check', head: guarded('a'), compare: undefined },
  { name: 'the edit of a guarded object', head: guarded('b'), compare: 'HEAD' },
  { name: "the edit of its provider's block", head: guarded('a', 'us-east-1'), compare: 'HEAD' },
])('does not pass $name when the provider refuses its configuration', async ({ head, compare }) => {
  const bench = new Bench();
  bench.write(
    `mirror/${hashicorp('aws')}/1.0.0/${PLATFORM}/terraform-provider-aws`,
    bench.fakeLauncher('cloud refuses'),
  );
  const project = Project.committed({ 'main.tf': guarded('a') });
  project.write({ 'main.tf': head });
  // The fake plugin keeps a log, which it could not in a sandbox.
  Object.assign(project.environment, { TF_CLI_CONFIG_FILE: bench.cliConfig, TFWALK_SANDBOX: 'off' });
  const report = await project.validate({ compare });
  expect(report.failureReason).toBe('incomplete');
  expect(report.roots.flatMap(({ findings }) => findings)).toMatchObject([
    { code: 'plugin-failed', detail: expect.stringContaining('refused its stand-in configuration') },
  ]);
});
