import { describe, expect, it } from 'vitest';
import { runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import type { Project } from '../support/project.js';
import { annotatedPlaces, filler, MISSPELT, VALID, withoutCredentials } from './helpers.js';

const MONOREPO = {
  'envs/prod/main.tf': 'module "network" {\n  source = "../../modules/network"\n  cidr   = "10.0.0.0/16"\n}\n',
  'envs/other/main.tf': VALID,
  'modules/network/main.tf': 'variable "cidr" {}\n',
};
const RENAMED_VARIABLE = { 'modules/network/main.tf': 'variable "address_range" {\n  default = null\n}\n' };
const AFFECTED = '["envs/prod","modules/network"]';
const ALL = '["envs/other","envs/prod","modules/network"]';

function withoutGit(workspace: Project): void {
  workspace.write({ '.git': null });
}

describe('which roots a change validates', () => {
  it('finds the unchanged caller that a changed module breaks, on a shallow checkout', async () => {
    const github = await LoopbackGitHub.start(MONOREPO);
    github.origin.propose(RENAMED_VARIABLE, { 'envs/other/main.tf': MISSPELT });
    const { exitCode, outputs } = await runAction(github);
    expect([exitCode, outputs.roots]).toEqual([1, AFFECTED]);
    expect(annotatedPlaces(github)).toEqual(['failure envs/prod/main.tf:3']);
  });

  it('leaves out what the base branch did since, when the head itself is checked out', async () => {
    const github = await LoopbackGitHub.start(MONOREPO);
    const { head } = github.origin.propose(RENAMED_VARIABLE, { 'envs/other/main.tf': MISSPELT });
    const payload = { pull_request: { number: 1, head: { sha: head }, base: { sha: github.origin.tip } } };
    expect((await runAction(github, { ref: head, payload })).outputs.roots).toBe(AFFECTED);
  });

  it.each([withoutCredentials, withoutGit])(
    "goes by the pull request's file list when it must: %o",
    async (prepare) => {
      const github = await LoopbackGitHub.start(MONOREPO);
      github.origin.propose(RENAMED_VARIABLE);
      expect((await runAction(github, { prepare })).outputs.roots).toBe(AFFECTED);
    },
  );

  it('validates every root, and says why, when that list is cut short', async () => {
    const github = await LoopbackGitHub.start(MONOREPO);
    github.origin.propose({ ...RENAMED_VARIABLE, 'README.md': 'text' });
    github.state.mostListedFiles = 1;
    const { outputs, summary } = await runAction(github, { prepare: withoutCredentials });
    expect(outputs.roots).toBe(ALL);
    expect(summary).toContain('Every root was validated');
  });

  it('validates every root when another commit than the event names is on disk', async () => {
    const github = await LoopbackGitHub.start(MONOREPO);
    const { base } = github.origin.propose({ 'README.md': 'text' });
    expect((await runAction(github, { ref: base })).outputs.roots).toBe(ALL);
  });

  it('passes a change that touches no root', async () => {
    const github = await LoopbackGitHub.start(MONOREPO);
    github.origin.propose({ 'README.md': 'text' });
    expect(await runAction(github)).toMatchObject({ exitCode: 0, outputs: { roots: '[]', valid: 'true' } });
    expect(github.state.checkRuns).toMatchObject([{ conclusion: 'success' }]);
  });

  it.each([
    { scope: 'auto', isNewBranch: false, roots: ALL },
    { scope: 'changed', isNewBranch: false, roots: AFFECTED },
    { scope: 'changed', isNewBranch: true, roots: ALL },
  ])('on a push with scope $scope (a new branch: $isNewBranch)', async ({ scope, isNewBranch, roots }) => {
    const github = await LoopbackGitHub.start(MONOREPO);
    const before = isNewBranch ? '0'.repeat(40) : github.origin.tip;
    github.origin.commit(RENAMED_VARIABLE);
    expect((await runAction(github, { payload: { before }, inputs: { scope } })).outputs.roots).toBe(roots);
  });

  it('splits the roots between shards, each with a check run of its own', async () => {
    const github = await LoopbackGitHub.start(MONOREPO);
    const roots: string[] = [];
    for (const shard of ['1/2', '2/2']) {
      const { outputs } = await runAction(github, { inputs: { shard } });
      roots.push(...(JSON.parse(outputs.roots ?? '') as string[]));
    }
    expect(JSON.stringify(roots.sort())).toBe(ALL);
    expect(github.state.checkRuns.map(({ name }) => name)).toEqual(['tfwalk (1/2)', 'tfwalk (2/2)']);
  });
});

describe('a baseline', () => {
  it.each(['true', 'main'])('of %s lets an old finding pass after its lines have moved', async (baseline) => {
    const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT });
    github.origin.propose({ 'main.tf': filler(2) + MISSPELT });
    const { exitCode, summary } = await runAction(github, { inputs: { baseline } });
    expect([exitCode, annotatedPlaces(github), github.state.reviews]).toEqual([0, ['notice main.tf:7'], []]);
    expect(summary).toContain('Already in the baseline: 1 error');
  });

  it('fails on a new finding', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT });
    github.origin.propose({ 'new.tf': 'output "o" { value = var.missing }\n' });
    const { exitCode } = await runAction(github, { inputs: { baseline: 'true' } });
    expect([exitCode, annotatedPlaces(github)]).toEqual([1, ['failure new.tf:1', 'notice main.tf:5']]);
  });

  it('counts every finding, and says so, when the base cannot be fetched', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT });
    github.origin.propose({ 'main.tf': filler(2) + MISSPELT });
    const { exitCode, summary } = await runAction(github, {
      inputs: { baseline: 'true' },
      prepare: withoutCredentials,
    });
    expect(exitCode).toBe(1);
    expect(summary).toMatch(/Every finding counts as new.*'origin' does not appear to be a git repository/);
  });

  it('is found when the checkout belongs to another user, as in a container job', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT });
    const { base } = github.origin.propose({ 'main.tf': filler(2) + MISSPELT });
    const { exitCode } = await runAction(github, {
      inputs: { baseline: 'true' },
      // git would distrust the origin too, which is a folder here, so the base is fetched beforehand.
      prepare: (workspace) => workspace.git('fetch', '--quiet', '--depth=1', 'origin', base),
      environment: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' },
    });
    expect([exitCode, annotatedPlaces(github)]).toEqual([0, ['notice main.tf:7']]);
  });
});
