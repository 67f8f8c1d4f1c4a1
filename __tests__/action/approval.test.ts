import { describe, expect, it } from 'vitest';
import { runAction, type Step } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import { withoutCredentials } from './helpers.js';

function buckets(...names: string[]): string {
  return names.map((name) => `resource "aws_s3_bucket" "${name}" {\n  bucket = "${name}"\n}\n`).join('');
}

/** A pull request that deletes the bucket `a`, of three. */
async function deletingOne(): Promise<LoopbackGitHub> {
  const github = await LoopbackGitHub.start({
    'app/main.tf': buckets('a', 'b', 'c'),
    'web/main.tf': buckets('d', 'e'),
  });
  github.origin.propose({ 'app/main.tf': buckets('b', 'c') });
  return github;
}

/** Gives why the run failed, or `passed`. */
async function verdict(github: LoopbackGitHub, step: Step = {}): Promise<string> {
  const inputs = { gate: 'data-loss', offline: 'true', ...step.inputs };
  const { exitCode, outputs } = await runAction(github, { ...step, inputs });
  return exitCode === 0 ? 'passed' : (outputs['failure-reason'] ?? '');
}

function lastCheck({ state }: LoopbackGitHub): { conclusion?: string; title: string; summary: string } {
  const { conclusion, output } = state.checkRuns[state.checkRuns.length - 1];
  return { conclusion, ...output };
}

describe('an approval', () => {
  it('covers what was shown when it was given, until the label is taken off', async () => {
    const github = await deletingOne();
    expect(await verdict(github)).toBe('needs-approval');
    expect(lastCheck(github)).toMatchObject({
      conclusion: 'failure',
      title: expect.stringMatching(/^Needs approval; 1 to destroy;/),
    });
    expect(lastCheck(github).summary).toMatch(
      /<br>\\- destroy aws\\_s3\\_bucket\.a<br>.*adds the label "destroy-approved"/,
    );

    await github.state.label('labeled');
    expect(await verdict(github)).toBe('passed');
    expect(lastCheck(github)).toMatchObject({
      conclusion: 'success',
      title: expect.stringMatching(/^1 to destroy;.*; approved$/),
    });

    github.origin.propose({ 'app/main.tf': `# Moved down.\n${buckets('b', 'c', 'new')}` });
    expect(await verdict(github)).toBe('passed');

    github.origin.propose({ 'app/main.tf': buckets('c') });
    expect([await verdict(github), await verdict(github)]).toEqual(['needs-approval', 'needs-approval']);
    expect(lastCheck(github).summary).toContain('remove the label and add it again');

    await github.state.label('unlabeled');
    await github.state.label('labeled');
    expect(await verdict(github)).toBe('passed');

    await github.state.label('unlabeled');
    expect(await verdict(github)).toBe('needs-approval');
  }, 120_000);

  it('cannot be given before anything was shown, by another label, or without write access', async () => {
    const github = await deletingOne();
    await github.state.label('labeled');
    expect([await verdict(github), await verdict(github)]).toEqual(['needs-approval', 'needs-approval']);
    await github.state.label('unlabeled');
    await github.state.label('labeled', 'maintainer', 'ready');
    expect(await verdict(github)).toBe('needs-approval');
    await github.state.label('labeled', 'triager');
    expect(await verdict(github)).toBe('needs-approval');
    expect(lastCheck(github).summary).toContain('triager, who has no write access');
  }, 120_000);

  it('does not cover what an earlier commit showed and a later one took back', async () => {
    const github = await deletingOne();
    await verdict(github);
    github.origin.propose({ 'app/main.tf': buckets('a', 'c') });
    await verdict(github);
    await github.state.label('labeled');
    github.origin.propose({ 'app/main.tf': buckets('c') });
    expect(await verdict(github)).toBe('needs-approval');
  }, 120_000);

  it("works with a fork's token, which can write nothing, and in a merge queue", async () => {
    const github = await deletingOne();
    github.writable = [];
    expect(await verdict(github, { isFromFork: true })).toBe('needs-approval');
    const { base, merge } = github.origin.pullRequest ?? {};
    const group = { base_sha: base, head_sha: merge, head_ref: `refs/heads/gh-readonly-queue/main/pr-1-${base ?? ''}` };
    const queued = {
      event: 'merge_group',
      ref: merge,
      environment: { GITHUB_SHA: merge },
      payload: { merge_group: group },
    };
    expect(await verdict(github, queued)).toBe('needs-approval');
    await github.state.label('labeled');
    expect([await verdict(github, { isFromFork: true }), await verdict(github, queued)]).toEqual(['passed', 'passed']);
  }, 120_000);

  it('is one label for all shards', async () => {
    const github = await deletingOne();
    github.origin.propose({ 'web/main.tf': buckets('d') });
    const shards = async (): Promise<string[]> => [
      await verdict(github, { inputs: { shard: '1/2' } }),
      await verdict(github, { inputs: { shard: '2/2' } }),
    ];
    expect(await shards()).toEqual(['needs-approval', 'needs-approval']);
    await github.state.label('labeled');
    expect(await shards()).toEqual(['passed', 'passed']);
  }, 120_000);

  it('is for one commit only where nothing could be predicted', async () => {
    const github = await deletingOne();
    const blind = { prepare: withoutCredentials };
    expect(await verdict(github, blind)).toBe('needs-approval');
    await github.state.label('labeled');
    expect(await verdict(github, blind)).toBe('passed');
    github.origin.propose({ 'app/main.tf': buckets('c') });
    expect(await verdict(github, blind)).toBe('needs-approval');
  }, 120_000);

  it('is not taken for granted when GitHub does not answer', async () => {
    const github = await deletingOne();
    await verdict(github);
    await github.state.label('labeled');
    github.inject('issues/list-events', { status: 403, body: { message: 'Resource not accessible by integration' } });
    expect(await verdict(github, { inputs: { 'fail-on': 'never' } })).toBe('needs-approval');
    expect(lastCheck(github).summary).toContain('The approval could not be looked up');
  }, 120_000);

  it('is not asked for on a push', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': buckets('a', 'b') });
    const before = github.origin.tip;
    github.origin.commit({ 'main.tf': buckets('b') });
    expect(await verdict(github, { payload: { before }, inputs: { compare: 'true' } })).toBe('passed');
  });
});
