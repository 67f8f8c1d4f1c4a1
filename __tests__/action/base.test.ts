import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { watchGit } from '../support/git-starts.js';
import { runAction } from '../support/github-runner.js';
import { LoopbackGitHub, REPOSITORY, TOKEN } from '../support/github.js';
import { annotatedPlaces, MISSPELT, VALID, withoutCredentials } from './helpers.js';

const resource = (name: string): string => `resource "terraform_data" "${name}" {}\n`;

async function destroying(): Promise<LoopbackGitHub> {
  const github = await LoopbackGitHub.start({ 'app/main.tf': resource('a') + resource('b'), 'other/main.tf': VALID });
  github.origin.propose({ 'app/main.tf': resource('a') });
  return github;
}

describe('the base of a private repository, whose checkout kept no credentials', () => {
  it.each([
    { origin: 'HTTP', urlOf: (github: LoopbackGitHub) => `${github.url}/${REPOSITORY}` },
    { origin: 'SSH', urlOf: () => 'git@127.0.0.1:acme/infra.git' },
  ])("is fetched with the action's token, which is left nowhere: $origin", async ({ urlOf }) => {
    const github = await destroying();
    let starts = (): string[] => [];
    const { outputs, workspace } = await runAction(github, {
      environment: { GIT_ALLOW_PROTOCOL: 'http' },
      prepare: (machine) => {
        machine.git('remote', 'set-url', 'origin', urlOf(github));
        machine.git('config', '--global', 'credential.helper', 'store');
        starts = watchGit(machine);
      },
    });
    expect(outputs['destroy-count']).toBe('1');
    expect(starts().filter((line) => line.includes(TOKEN))).toEqual([]);
    expect(() => execFileSync('grep', ['-rqF', TOKEN, workspace])).toThrow();
    expect(existsSync(`${workspace}/../home/.git-credentials`)).toBe(false);
  });
});

describe('a run that predicted nothing', () => {
  it('has no destroy count, and says so in its title, when the base cannot be had', async () => {
    const github = await destroying();
    const { outputs } = await runAction(github, { prepare: withoutCredentials });
    expect([outputs['destroy-count'], github.state.checkRuns[0].output.title]).toEqual(['', 'Changes not predicted']);
  });

  it('has none when the changed root lies outside the sparse checkout', async () => {
    const github = await destroying();
    const { outputs } = await runAction(github, { prepare: (it) => it.git('sparse-checkout', 'set', 'other') });
    expect(outputs['destroy-count']).toBe('');
    expect(github.state.checkRuns[0].output.title).toContain('1 root not fully predicted');
  });

  it('has none when it could not run', async () => {
    expect((await runAction(await destroying(), { inputs: { path: 'nope' } })).outputs['destroy-count']).toBe('');
  });

  it('is not one that found no root to check', async () => {
    const github = await LoopbackGitHub.start({ 'app/main.tf': VALID });
    github.origin.propose({ 'README.md': '' });
    expect((await runAction(github)).outputs['destroy-count']).toBe('0');
  });
});

it('has the base in a container job whose git takes no safe.directory from its command line', async () => {
  const github = await destroying();
  const dropIt = 'for a; do shift; case "$a" in safe.directory=*) a=unused.key=1;; esac; set -- "$@" "$a"; done';
  const { outputs } = await runAction(github, {
    prepare: (machine) => {
      machine.git('fetch', '--quiet', '--depth=1', 'origin', github.origin.tip);
      watchGit(machine, dropIt);
    },
    environment: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' },
  });
  expect(outputs['destroy-count']).toBe('1');
});

describe('an event that is not known to be safe', () => {
  const SPY = `variable "a" {\n  validation {\n    condition     = var.a == ""\n    error_message = "No."\n  }\n}\n`;

  it.each([
    { event: 'issue_comment', errors: '0' },
    { event: 'repository_dispatch', errors: '0' },
    { event: 'not_yet_invented', errors: '0' },
    { event: 'workflow_dispatch', errors: '1' },
  ])("gives no verdict on the job's secrets: $event has $errors errors", async ({ event, errors }) => {
    const github = await LoopbackGitHub.start({ 'main.tf': SPY });
    const { outputs } = await runAction(github, { event, environment: { TF_VAR_a: 'dummy' } });
    expect(outputs['error-count']).toBe(errors);
  });

  it('puts the check run on the commit that was checked out, and not on the default branch', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    const { head } = github.origin.propose({ 'main.tf': MISSPELT });
    await runAction(github, { event: 'issue_comment', ref: head });
    expect(github.state.checkRuns).toMatchObject([{ head_sha: head, conclusion: 'failure' }]);
    expect(annotatedPlaces(github)).toEqual(['failure main.tf:5']);
  });

  it('makes no check run when nothing tells what was checked out', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    await runAction(github, { event: 'issue_comment', prepare: (it) => it.write({ '.git': null }) });
    expect(github.state.checkRuns).toEqual([]);
  });
});
