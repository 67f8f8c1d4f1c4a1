// What people wrote by following the manual of 1.0.0 must go on working.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { MANIFEST, runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import { Project } from '../support/project.js';

const INPUTS = `path exclude config dialect terraform-version workspace var-files variables require-vars empty-state
  plan-checks checks minimum-versions tests test-directory offline allowed-providers scope baseline compare shard fail-on
  ignore cache sarif-file suggestions comment check-name github-token mode plan-file drift-issue`.split(/\s+/);

const QUEUE = 'variable "stage" {}\nresource "terraform_data" "queue" {\n  triggers_replace = var.stage\n}\n';

describe('a workflow from the manual of 1.0.0', () => {
  it('finds all its inputs', () => {
    expect(Object.keys(MANIFEST.inputs)).toEqual(expect.arrayContaining(INPUTS));
  });

  it.each([
    { name: 'a replacement', change: { 'infra/envs/prod.tfvars': 'stage = "live"\n' }, count: '1' },
    { name: 'a comment', change: { 'infra/envs/prod.tfvars': '# Note.\nstage = "prod"\n' }, count: '0' },
  ])('passes $name, and gets the outputs for its approval step and its matrix', async ({ change, count }) => {
    const github = await LoopbackGitHub.start({ 'infra/main.tf': QUEUE, 'infra/envs/prod.tfvars': 'stage = "prod"\n' });
    github.origin.propose(change);
    const inputs = { path: 'infra', 'var-files': 'envs/*.tfvars', checks: 'format', comment: 'true', baseline: 'true' };
    const { exitCode, outputs } = await runAction(github, { inputs });
    expect([exitCode, outputs]).toMatchObject([
      0,
      { valid: 'true', 'error-count': '0', roots: '["infra"]', 'destroy-count': count, 'failure-reason': '' },
    ]);
    expect(JSON.parse(outputs.deployments)).toEqual([
      { root: 'infra', name: 'envs/prod.tfvars', var_files: ['envs/prod.tfvars'], workspace: '', guessed: false },
    ]);
    const replaced = {
      deployment: 'envs/prod.tfvars',
      address: 'terraform_data.queue',
      action: 'replace',
      because: ['triggers_replace'],
    };
    expect(JSON.parse(readFileSync(outputs['report-file'], 'utf8'))).toMatchObject({
      valid: true,
      role: 'root',
      changes: count === '0' ? [] : [replaced],
    });
  });
});

it('runs the program from the manual of 1.0.0', () => {
  const project = new Project({
    'envs/prod/main.tf': `${QUEUE}output "name" { value = var.nmae }\n`,
    'envs/prod/prod.tfvars': 'stage = "prod"\n',
    'check.mjs': `import { validate, UsageError } from 'tfwalk';
const report = await validate({ paths: ['envs/*'], varFiles: ['*.tfvars'] });
for (const { root, findings } of report.roots) {
  for (const { location, summary } of findings) console.log(root, location.start.line, summary);
}
process.exitCode = report.failureReason === undefined ? 0 : 1;
`,
  });
  project.link('node_modules/tfwalk', fileURLToPath(new URL('../..', import.meta.url)));
  const options = { cwd: project.directory, env: project.environment, encoding: 'utf8' } as const;
  expect(spawnSync(process.execPath, ['check.mjs'], options)).toMatchObject({
    status: 1,
    stdout: 'envs/prod 5 Reference to undeclared input variable\n',
    stderr: '',
  });
});
