import { describe, expect, it } from 'vitest';
import { runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import { annotatedPlaces, applySuggestions, filler, withoutCredentials } from './helpers.js';

function resource(name: string, body = '  input = "a"\n'): string {
  return `resource "terraform_data" "${name}" {\n${body}}\n`;
}

describe('what a pull request does', () => {
  it('leads the summary, the check run and the comment, and a suggested moved block mends a rename', async () => {
    const github = await LoopbackGitHub.start({ 'app/main.tf': resource('old') });
    github.origin.propose({ 'app/main.tf': resource('new') });
    const { exitCode, outputs, summary, log } = await runAction(github, { inputs: { comment: 'true' } });
    expect([exitCode, outputs['destroy-count'], annotatedPlaces(github)]).toEqual([0, '1', ['warning app/main.tf:1']]);
    expect(log).toContain('app: 1 to destroy, 1 to add');
    for (const markdown of [summary, github.state.checkRuns[0].output.summary, github.state.comments[0].body]) {
      expect(markdown).toMatch(/^## .*1 to destroy, 1 to add; 1 warning in 1 root\n\n- app: 1 to destroy, 1 to add\n/m);
    }

    applySuggestions(github);
    const mended = await runAction(github);
    expect([mended.outputs['destroy-count'], mended.outputs['warning-count']]).toEqual(['0', '0']);
    expect(mended.summary).toContain('- app: 1 to move\n');
  });

  it("is predicted for the Atlantis projects of the pull request's base branch", async () => {
    const github = await LoopbackGitHub.start({
      'atlantis.yaml':
        'projects:\n- { dir: app, workspace: dev, branch: /dev/ }\n- { dir: app, workspace: prod, branch: /main/ }',
      'app/main.tf': resource('old'),
    });
    github.origin.propose({ 'app/main.tf': resource('new') });
    const { outputs, log } = await runAction(github);
    expect([outputs['destroy-count'], log.includes('the change cannot affect dev')]).toEqual(['1', true]);
  });

  it('offers the moved block beside the changed key, when the diff does not show the resource', async () => {
    const names = (key: string): string => `locals {\n  names = { ${key} = "a" }\n}\n`;
    const github = await LoopbackGitHub.start({
      'main.tf': resource('a', '  for_each = local.names\n  input    = each.value\n'),
      'names.tf': names('old'),
    });
    github.origin.propose({ 'names.tf': names('new') });
    await runAction(github);
    expect(github.state.reviewComments.map(({ path }) => path)).toEqual(['names.tf']);
    applySuggestions(github);
    expect((await runAction(github)).outputs['destroy-count']).toBe('0');
  });

  it('puts a finding on a deleted block where the block stood', async () => {
    const bucket = 'resource "aws_s3_bucket" "logs" {\n  bucket = "logs"\n}\n';
    const github = await LoopbackGitHub.start({ 'main.tf': filler(9, 'top') + filler(9) + bucket + filler(9, 'end') });
    github.origin.propose({ 'main.tf': filler(9) + filler(9, 'end') });
    const { summary } = await runAction(github, { inputs: { offline: 'true' } });
    const warnings = github.state.annotations.filter(({ title }) => title?.includes('data-loss'));
    expect(warnings).toMatchObject([{ path: 'main.tf', start_line: 10 }]);
    expect(summary).toContain('resource "aws_s3_bucket" "logs" {');
  });

  it.each([
    { event: 'pull_request', compare: 'false', count: '' },
    { event: 'merge_group', compare: 'auto', count: '1' },
    { event: 'push', compare: 'auto', count: '' },
    { event: 'push', compare: 'true', count: '1' },
  ])('on $event with compare: $compare destroys $count', async ({ event, compare, count }) => {
    const github = await LoopbackGitHub.start({ 'main.tf': resource('a') + resource('b') });
    const [before, change] = [github.origin.tip, { 'main.tf': resource('a') }];
    const after = event === 'pull_request' ? github.origin.propose(change).head : github.origin.commit(change);
    const payload = event === 'merge_group' ? { merge_group: { base_sha: before, head_sha: after } } : { before };
    expect((await runAction(github, { event, payload, inputs: { compare } })).outputs['destroy-count']).toBe(count);
  });

  it('does not take the files that an earlier step adds for a part of the change, unless they are a whole root', async () => {
    const named = `variable "name" {\n  default = "a"\n}\n${resource('a', '  triggers_replace = var.name\n')}`;
    const github = await LoopbackGitHub.start({ 'app/main.tf': named });
    github.origin.propose({ 'app/main.tf': named + resource('b') });
    const made = {
      'app/job.auto.tfvars': 'name = "prod"\n',
      'app/made.tf': resource('c'),
      'made/main.tf': resource('a') + resource('b'),
    };
    const { summary } = await runAction(github, { prepare: (workspace) => workspace.write(made) });
    expect(summary.match(/^- \S+: \d.*$/gm)).toEqual(['- app: 1 to add', '- made: 2 to add']);
  });

  it('says that nothing was predicted when the base cannot be fetched', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': resource('old') });
    github.origin.propose({ 'main.tf': resource('new') });
    const { summary } = await runAction(github, { prepare: withoutCredentials });
    expect(summary).toContain('would create or destroy was not predicted');
    expect(summary).not.toContain('no changes');
  });
});

describe('deployments', () => {
  it('come from the config input and from each workspace, and fit a matrix', async () => {
    const github = await LoopbackGitHub.start({
      'ci/tfwalk.hcl': 'roots "app" {\n  deployment {\n    name      = "prod"\n    var_files = ["a.tfvars"]\n  }\n}\n',
      'app/main.tf': 'variable "size" {}\n',
      'app/a.tfvars': 'size = 1\n',
    });
    const deploymentsWith = async (inputs: Record<string, string>): Promise<unknown> =>
      JSON.parse((await runAction(github, { inputs })).outputs.deployments);
    expect(await deploymentsWith({ config: 'ci/tfwalk.hcl' })).toEqual([
      { root: 'app', name: 'prod', var_files: ['a.tfvars'], workspace: '', guessed: false },
    ]);
    expect(await deploymentsWith({ 'var-files': 'a.tfvars', workspace: 'blue\ngreen' })).toMatchObject([
      { var_files: ['a.tfvars'], workspace: 'blue' },
      { var_files: ['a.tfvars'], workspace: 'green' },
    ]);
  });
});
