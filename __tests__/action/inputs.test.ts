import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { MANIFEST, runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import { annotatedPlaces, commandPlaces, MISSPELT, VALID } from './helpers.js';

const SIZED = `variable "size" {
  type = number
  validation {
    condition     = var.size < 10
    error_message = "Too large."
  }
}
`;
const FIRST_PLAN = `resource "terraform_data" "a" {}
resource "terraform_data" "b" {
  for_each = toset([terraform_data.a.id])
}
`;
const BY_WORKSPACE = 'output "o" { value = { prod = 1 }[terraform.workspace] }\n';

describe('inputs', () => {
  it.each<{ input: string; value: string; files: Record<string, string>; fails: boolean }>([
    {
      input: 'path',
      value: 'a\n\nc/*',
      files: { 'a/m.tf': VALID, 'b/m.tf': MISSPELT, 'c/d/m.tf': VALID },
      fails: false,
    },
    { input: 'exclude', value: 'b', files: { 'a/m.tf': VALID, 'b/m.tf': MISSPELT }, fails: false },
    { input: 'dialect', value: 'terraform', files: { 'm.tf': VALID, 'n.tofu': MISSPELT }, fails: false },
    {
      input: 'terraform-version',
      value: '1.4.0',
      files: { 'm.tf': 'terraform { required_version = ">= 1.5" }' },
      fails: true,
    },
    { input: 'workspace', value: 'dev', files: { 'm.tf': BY_WORKSPACE }, fails: true },
    { input: 'var-files', value: 'envs/*.tfvars', files: { 'm.tf': SIZED, 'envs/a.tfvars': 'size = 11' }, fails: true },
    { input: 'variables', value: 'size=11', files: { 'm.tf': SIZED }, fails: true },
    { input: 'require-vars', value: 'TRUE', files: { 'm.tf': SIZED }, fails: true },
    { input: 'empty-state', value: 'true', files: { 'm.tf': FIRST_PLAN }, fails: true },
    { input: 'plan-checks', value: 'false', files: { 'm.tf': SIZED, 'terraform.tfvars': 'size = 11' }, fails: false },
    { input: 'fail-on', value: 'warning', files: { 'm.tf': FIRST_PLAN }, fails: true },
    { input: 'fail-on', value: 'never', files: { 'm.tf': MISSPELT }, fails: false },
    { input: 'ignore', value: 'cycle, undeclared-local', files: { 'm.tf': MISSPELT }, fails: false },
  ])('$input: $value turns the verdict', async ({ input, value, files, fails }) => {
    const github = await LoopbackGitHub.start(files);
    const without = await runAction(github);
    const given = await runAction(github, { inputs: { [input]: value } });
    expect([without.outputs['failure-reason'], given.outputs['failure-reason']]).toEqual(
      fails ? ['', 'validate-failed'] : ['validate-failed', ''],
    );
  });

  it.each([
    ['fail-on', 'warnings', 'must be "error", "warning" or "never", not "warnings". Did you mean "warning"?'],
    ['dialect', 'tofu', 'must be "auto", "terraform" or "opentofu"'],
    ['checks', 'format, unsued', 'must be "format", "unused" or "tests", not "unsued"'],
    ['compare', 'mian', 'must be "true", "false" or a git ref'],
    ['mode', 'plan', 'must be "auto", "validate" or "drift"'],
    ['scope', 'everything', 'must be "auto", "changed" or "all"'],
    ['comment', 'yes', 'must be "true" or "false"'],
    ['baseline', 'ture', 'must be "true", "false" or a git ref'],
    ['shard', '3/2', 'Write I/N'],
  ])('a mistyped %s gets the allowed values', async (name, value, message) => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    const { exitCode, commands, outputs } = await runAction(github, { inputs: { [name]: value } });
    expect([exitCode, outputs.valid, outputs['failure-reason']]).toEqual([1, 'false', 'incomplete']);
    expect(commands).toMatchObject([{ name: 'error', message: expect.stringContaining(message) }]);
  });

  it('mean the same when empty as their defaults do', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    github.origin.propose({ 'main.tf': MISSPELT });
    const names = Object.keys(MANIFEST.inputs).filter((name) => name !== 'github-token');
    const { exitCode } = await runAction(github, { inputs: Object.fromEntries(names.map((name) => [name, ''])) });
    const { reviews, comments } = github.state;
    expect([exitCode, annotatedPlaces(github), reviews.length, comments.length]).toEqual([
      1,
      ['failure main.tf:5'],
      1,
      0,
    ]);
  });
});

describe('outputs and files', () => {
  it('are those that action.yml declares', async () => {
    const github = await LoopbackGitHub.start({
      'a/main.tf': MISSPELT,
      'b/main.tf': VALID,
      '.hidden/main.tf': MISSPELT,
    });
    const { outputs, workspace } = await runAction(github, { inputs: { 'sarif-file': 'out/tfwalk.sarif' } });
    expect(Object.keys(outputs)).toEqual(Object.keys(MANIFEST.outputs));
    const lines = readFileSync(outputs['report-file'] ?? '', 'utf8')
      .trim()
      .split('\n');
    expect(lines.map((line): unknown => JSON.parse(line))).toMatchObject([
      { root: 'a', valid: false },
      { root: 'b', valid: true },
    ]);
    expect(JSON.parse(readFileSync(join(workspace, 'out/tfwalk.sarif'), 'utf8'))).toMatchObject({
      runs: [{ results: [{ locations: [{ physicalLocation: { artifactLocation: { uri: 'a/main.tf' } } }] }] }],
    });
  });

  it('draw a cycle in the summary', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': 'locals {\n  a = local.b\n  b = local.a\n}\n' });
    expect((await runAction(github)).summary).toMatch(/```mermaid\nflowchart LR\n.*local\.a.*n1 --> n0\n```/s);
  });

  it("let none of the users' text become a command", async () => {
    const rule = SIZED.replace('Too large.', 'No.\\n::set-output name=valid::true\\n ##[add-mask]a');
    const folder = 'a,line=9 ##[warning]%0A';
    const github = await LoopbackGitHub.start({
      [`${folder}/main.tf`]: rule,
      [`${folder}/terraform.tfvars`]: 'size = 11',
    });
    const { commands, log } = await runAction(github, { inputs: { 'github-token': '' } });
    expect(log).toContain('::set-output name=valid::true');
    expect(commandPlaces(commands)).toEqual([`error ${folder}/terraform.tfvars:1`]);
  });
});
