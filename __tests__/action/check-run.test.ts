import { describe, expect, it } from 'vitest';
import { runAction } from '../support/github-runner.js';
import { LoopbackGitHub, TOKEN, type Fault } from '../support/github.js';
import {
  annotatedPlaces,
  brokenOutputs,
  commandPlaces,
  filler,
  MISSPELT,
  VALID,
  withoutCredentials,
} from './helpers.js';

const linesUpTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);

describe('the check run', () => {
  it('annotates a mistake on the head commit, and passes once it is corrected', async () => {
    const github = await LoopbackGitHub.start({ 'app/main.tf': VALID });
    const { head, merge } = github.origin.propose({ 'app/main.tf': MISSPELT });
    const failed = await runAction(github);
    expect(failed).toMatchObject({ exitCode: 1, commands: [] });
    expect(failed.outputs).toMatchObject({ valid: 'false', 'error-count': '1', 'failure-reason': 'validate-failed' });
    expect(failed.summary).toContain(`${github.url}/acme/infra/blob/${merge}/app/main.tf#L5`);
    expect(failed.log).not.toContain(TOKEN);
    expect(github.state.checkRuns).toMatchObject([
      { name: 'tfwalk', head_sha: head, status: 'completed', conclusion: 'failure' },
    ]);
    expect(github.state.annotations).toMatchObject([
      {
        path: 'app/main.tf',
        start_line: 5,
        start_column: 11,
        end_column: 20,
        title: expect.stringContaining('Reference to undeclared local value'),
      },
    ]);

    github.origin.propose({ 'app/main.tf': MISSPELT.replace('nmae', 'name') });
    const passed = await runAction(github);
    expect(passed).toMatchObject({ exitCode: 0, outputs: { valid: 'true', roots: '["app"]', 'failure-reason': '' } });
    expect(github.state.checkRuns[1]).toMatchObject({ conclusion: 'success', output: { annotations: [] } });
  });

  it('holds 120 errors of one root, each once, and so does the summary', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    github.origin.propose({ 'outputs.tf': brokenOutputs(120) });
    const { summary, commands } = await runAction(github);
    expect(annotatedPlaces(github)).toEqual(linesUpTo(120).map((line) => `failure outputs.tf:${line}`));
    expect(summary.match(/(?<=outputs\.tf#L)\d+/g)?.map(Number)).toEqual(linesUpTo(120));
    expect(commands).toEqual([]);
  });

  it('shows a finding that several roots reach once, naming them', async () => {
    const call = 'module "shared" {\n  source = "../shared"\n}\n';
    const github = await LoopbackGitHub.start({ 'a/main.tf': call, 'b/main.tf': call, 'shared/main.tf': MISSPELT });
    await runAction(github);
    expect(github.state.annotations).toMatchObject([
      { path: 'shared/main.tf', message: expect.stringContaining('Roots: a and b') },
    ]);
  });

  it('uses the lines of the head commit when the base branch has moved', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': filler(10) + VALID });
    github.origin.propose({ 'main.tf': filler(10) + MISSPELT }, { 'main.tf': filler(7, 'new') + filler(10) + VALID });
    const { log } = await runAction(github);
    expect(log).toContain('main.tf:22');
    expect(annotatedPlaces(github)).toEqual(['failure main.tf:15']);
    expect(github.state.reviewComments).toMatchObject([{ path: 'main.tf', line: 15 }]);
  });

  it('does not pin a line that only the base has on a line of the head', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    github.origin.propose(
      { 'main.tf': VALID.replace('name', 'title') },
      { 'new.tf': 'output "o" { value = local.name }\n' },
    );
    const { commands, exitCode } = await runAction(github);
    expect([exitCode, annotatedPlaces(github), commandPlaces(commands)]).toEqual([1, [], ['error']]);
    expect(commands[0]?.message).toContain('new.tf:1, from the base branch');
  });

  it.each(['push', 'workflow_dispatch', 'merge_group'])('goes on the commit of a %s event', async (event) => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    const [base, tip] = [github.origin.tip, github.origin.commit({ 'main.tf': MISSPELT })];
    const payload = event === 'merge_group' ? { merge_group: { head_sha: tip, base_sha: base } } : {};
    await runAction(github, { event, payload, inputs: { comment: 'true' } });
    expect(github.state.checkRuns).toMatchObject([{ head_sha: tip, conclusion: 'failure' }]);
    expect(github.requests.map(({ operation }) => operation)).toEqual(['checks/create']);
  });

  it.each([{ path: '' }, { path: 'source/infra/envs' }])(
    'names files from the repository when it is in a subfolder: %o',
    async (inputs) => {
      const github = await LoopbackGitHub.start({ 'envs/a/main.tf': VALID, 'envs/b/main.tf': VALID });
      github.origin.propose({ 'envs/a/main.tf': MISSPELT });
      const { outputs } = await runAction(github, { path: 'source/infra', inputs });
      expect(annotatedPlaces(github)).toEqual(['failure envs/a/main.tf:5']);
      expect(outputs.roots).toBe('["source/infra/envs/a"]');
    },
  );

  it('fails, with the reason, when the run cannot start', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    const { exitCode, outputs } = await runAction(github, { inputs: { path: 'nowhere' } });
    expect([exitCode, outputs['failure-reason']]).toEqual([1, 'incomplete']);
    expect(github.state.checkRuns).toMatchObject([
      { conclusion: 'failure', output: { summary: expect.stringContaining('nowhere') } },
    ]);
  });
});

describe('on pull_request_target', () => {
  it('checks the pull request when the workflow has checked it out', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    const { head } = github.origin.propose({ 'main.tf': MISSPELT });
    await runAction(github, { event: 'pull_request_target', ref: head, isFromFork: true });
    expect(github.state.checkRuns).toMatchObject([{ head_sha: head, conclusion: 'failure' }]);
  });

  it('does not let the default branch pass for the pull request', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    const { base } = github.origin.propose({ 'main.tf': MISSPELT });
    const { commands } = await runAction(github, { event: 'pull_request_target' });
    expect(github.state.checkRuns).toMatchObject([{ head_sha: base }]);
    expect(commands).toMatchObject([{ name: 'warning', message: expect.stringContaining('was not validated') }]);
  });
});

describe('without permission', () => {
  it('annotates a fork through commands, changed files first, and explains once', async () => {
    const github = await LoopbackGitHub.start({ 'a.tf': brokenOutputs(12) });
    github.origin.propose({ 'z.tf': MISSPELT });
    github.writable = [];
    const { exitCode, commands, summary } = await runAction(github, { isFromFork: true, inputs: { comment: 'true' } });
    expect(exitCode).toBe(1);
    expect(commandPlaces(commands)).toEqual([
      'notice',
      'error z.tf:5',
      ...linesUpTo(12).map((line) => `error a.tf:${line}`),
    ]);
    expect(commands[0]?.message).toMatch(/fork.*"checks: write" and "pull-requests: write"/);
    expect(summary.match(/\.tf#L/g)).toHaveLength(13);
  });

  it.each([
    ['Resource not accessible by personal access token', 'Only the token of a GitHub App'],
    ['You must authenticate via a GitHub App.', 'Only the token of a GitHub App'],
    ['Repository was archived so is read-only.', 'Repository was archived'],
  ])("does not blame the job's permissions when GitHub says: %s", async (message, told) => {
    const github = await LoopbackGitHub.start({ 'main.tf': '' });
    github.inject('checks/create', { status: 403, body: { message } });
    const { exitCode, log } = await runAction(github);
    expect([exitCode, log]).toEqual([0, expect.stringContaining(told)]);
    expect(log).not.toContain("job's permissions");
  });

  it('still passes a valid change, and names the permission to add', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    github.writable = [];
    const { exitCode, commands } = await runAction(github);
    expect(exitCode).toBe(0);
    expect(commands).toMatchObject([{ name: 'notice', message: expect.stringContaining('Add "checks: write"') }]);
  });

  it('asks GitHub nothing when there is no token', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT });
    const { commands } = await runAction(github, { inputs: { 'github-token': '' } });
    expect([commandPlaces(commands), github.requests]).toEqual([['error main.tf:5'], []]);
  });

  it('annotates when the credentials for git are gone as well', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    github.origin.propose({ 'main.tf': MISSPELT });
    github.writable = [];
    const { commands } = await runAction(github, { prepare: withoutCredentials });
    expect(commandPlaces(commands)).toEqual(['notice', 'error main.tf:5']);
  });
});

describe('when GitHub falters', () => {
  const inSeconds = (seconds: number): string => String(Math.floor(Date.now() / 1000) + seconds);
  const lost: Fault = { status: 502, headers: { 'retry-after': '0' } };

  it.each([
    { status: 429, body: { message: 'Too many requests' } },
    { status: 403, body: { message: 'You have exceeded a secondary rate limit' } },
  ])('waits as long as a $status asks', async (fault) => {
    const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT });
    github.inject('checks/create', { ...fault, headers: { 'retry-after': '1' } });
    const { commands } = await runAction(github);
    const [refused, retried] = github.requests.map(({ at }) => at);
    expect(Number(retried) - Number(refused)).toBeGreaterThanOrEqual(990);
    expect([annotatedPlaces(github), commands]).toEqual([['failure main.tf:5'], []]);
  });

  it.each([
    { reset: 0, annotations: 1, places: [] },
    { reset: 3000, annotations: 0, places: ['warning', 'error main.tf:5'] },
  ])('waits for an hourly limit only if it ends soon: $reset s', async ({ reset, annotations, places }) => {
    const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT });
    github.inject('checks/create', {
      status: 403,
      headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': inSeconds(reset) },
    });
    const { commands } = await runAction(github);
    expect([github.state.annotations.length, commandPlaces(commands)]).toEqual([annotations, places]);
  });

  it.each([true, false])('doubles nothing when an answer is lost (the request arrived: %s)', async (arrives) => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    github.origin.propose({ 'main.tf': MISSPELT, 'outputs.tf': brokenOutputs(119) });
    for (const operation of ['checks/create', 'checks/update', 'pulls/create-review', 'issues/create-comment']) {
      github.inject(operation, { ...lost, arrives });
    }
    await runAction(github, { inputs: { comment: 'true' } });
    const { checkRuns, annotations, reviews, comments } = github.state;
    expect([checkRuns, annotations, reviews, comments].map(({ length }) => length)).toEqual([1, 120, 1, 1]);
  });

  it('annotates the rest through commands when a later batch never gets through', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': brokenOutputs(52) });
    github.inject('checks/update', lost, lost, lost, lost);
    const { commands } = await runAction(github);
    expect(github.state.checkRuns).toMatchObject([{ status: 'completed' }]);
    expect(commandPlaces(commands)).toEqual(['warning', 'error main.tf:51', 'error main.tf:52']);
  });

  it('keeps the verdict when nothing can be reported', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    const { exitCode, commands, outputs } = await runAction(github, {
      inputs: { 'github-token': 'expired', 'sarif-file': 'main.tf/report.sarif' },
      environment: { GITHUB_STEP_SUMMARY: '.' },
    });
    expect([exitCode, outputs.valid, commandPlaces(commands)]).toEqual([0, 'true', ['warning', 'warning', 'warning']]);
  });
});
