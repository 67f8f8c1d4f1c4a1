import { describe, expect, it } from 'vitest';
import { runAction, type Step, type StepResult } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import { brokenOutputs, MISSPELT, VALID } from './helpers.js';

const RESOURCES = 'resource "terraform_data" "a" {}\nresource "terraform_data" "b" {}\n';
/** No repository is there, so it fails as a registry does in an outage. */
const UNREACHABLE = 'module "gone" {\n  source = "git::file:///no/such/repository.git"\n}\n';

/** A plan, as `terraform show -json` prints it, in which these resources were changed by hand. */
function planWithDrift(...names: string[]): string {
  const entries = names.map((name) => ({
    address: `terraform_data.${name}`,
    mode: 'managed',
    type: 'terraform_data',
    name,
    provider_name: 'terraform.io/builtin/terraform',
    change: { actions: ['update'], before: { input: 'old value' }, after: { input: 'new value' } },
  }));
  return JSON.stringify({
    format_version: '1.2',
    terraform_version: '1.15.5',
    planned_values: {},
    resource_drift: entries,
  });
}

function onSchedule(github: LoopbackGitHub, inputs?: Step['inputs']): Promise<StepResult> {
  return runAction(github, { event: 'schedule', inputs });
}

describe('the drift issue', () => {
  it('is opened, edited, commented on, closed and reopened', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': RESOURCES });
    const { issues, comments } = github.state;
    const night = async (drifted: string[], extra = ''): Promise<unknown[]> => {
      github.origin.commit({ 'plan.json': planWithDrift(...drifted), 'extra.tf': extra });
      const { outputs } = await onSchedule(github, { 'plan-file': 'plan.json' });
      return [outputs['failure-reason'], issues.map(({ state }) => state).join(), comments.length];
    };

    expect(await night([])).toEqual(['', '', 0]);
    expect(await night(['a'])).toEqual(['drift', 'open', 0]);
    expect(await night(['a'])).toEqual(['drift', 'open', 0]);
    expect(issues[0]?.body).toContain(`/blob/${github.origin.tip}/main.tf#L1`);
    expect(await night(['a', 'b'])).toEqual(['drift', 'open', 1]);
    expect(issues[0]?.body).toContain('main.tf#L2');
    expect(issues[0]?.body).not.toContain('new value');
    expect(await night(['a', 'b'], UNREACHABLE)).toEqual(['drift', 'open', 1]);
    expect(await night([], UNREACHABLE)).toEqual(['incomplete', 'open', 1]);
    expect(await night([])).toEqual(['', 'closed', 2]);
    expect(await night([])).toEqual(['', 'closed', 2]);
    expect(await night(['b'])).toEqual(['drift', 'open', 3]);
    expect(comments.map(({ body }) => /\n(.*?)\./.exec(body)?.[1])).toEqual([
      'The findings have changed',
      'The drift is gone',
      'Drift is back',
    ]);
  });

  it('is known by its marker and its author, one for each check name', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT });
    const { state } = github;
    await onSchedule(github);
    const body = state.issues.pop()?.body ?? '';
    state.addIssue({ title: 'A copy', body }, 'someone');
    state.addIssue({ title: 'A pull request', body, pull_request: {} });
    await onSchedule(github);
    await onSchedule(github, { 'check-name': 'nightly', shard: '1/1' });
    expect(state.issues.slice(2).map(({ title }) => title)).toEqual([
      'Drift found by tfwalk',
      'Drift found by nightly (1/1)',
    ]);
  });

  it('stays closed as not planned until the findings change', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT });
    await onSchedule(github);
    Object.assign(github.state.issues[0] ?? {}, { state: 'closed', state_reason: 'not_planned' });
    await onSchedule(github);
    expect(github.state.issues).toMatchObject([{ state: 'closed' }]);
    github.origin.commit({ 'outputs.tf': brokenOutputs(400) });
    await onSchedule(github);
    expect(github.state.issues).toMatchObject([{ state: 'open', body: expect.stringContaining('more did not fit') }]);
  });

  it('is not closed by an offline run', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT });
    await onSchedule(github);
    github.origin.commit({ 'main.tf': VALID });
    expect((await onSchedule(github, { offline: 'true' })).exitCode).toBe(0);
    expect(github.state.issues).toMatchObject([{ state: 'open' }]);
  });

  it('is opened once when the answer is lost', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT });
    github.inject('issues/create', { status: 502, arrives: true });
    await onSchedule(github);
    expect(github.state.issues).toHaveLength(1);
  });

  it('is left alone by a drift run on a pull request, by validate, and when switched off', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT });
    await onSchedule(github, { mode: 'validate' });
    await onSchedule(github, { 'drift-issue': 'false' });
    expect(github.state.issues).toEqual([]);
    await runAction(github, { event: 'workflow_dispatch', inputs: { mode: 'drift' } });
    github.origin.propose({ 'main.tf': VALID });
    await runAction(github, { inputs: { mode: 'drift' } });
    expect(github.state.issues).toMatchObject([{ state: 'open' }]);
  });

  it('names the permission that it lacks', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT });
    github.writable = ['checks'];
    const { commands } = await onSchedule(github);
    expect(commands).toMatchObject([{ name: 'notice', message: expect.stringContaining('"issues: write"') }]);
  });
});
