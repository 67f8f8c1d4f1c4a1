import { describe, expect, it } from 'vitest';
import { cacheServiceOf, runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import type { Project } from '../support/project.js';
import { VALID } from './helpers.js';

// What is saved and restored takes a provider to show: see __tests__/plugins/action.test.ts.
describe('the Actions cache', () => {
  it('is not saved when the run added nothing to it', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    const prepare = (workspace: Project): void => workspace.write({ '../temp/tfwalk-cache/schemas/entry': 'restored' });
    const { exitCode, commands } = await runAction(github, { prepare, environment: cacheServiceOf(github) });
    expect([exitCode, commands, github.cache.reservations]).toEqual([0, [], 0]);
  });

  it('does not fail the run when the service refuses', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    const environment = { ...cacheServiceOf(github), ACTIONS_CACHE_URL: `${github.url}/refusing/` };
    const { exitCode, commands } = await runAction(github, { environment });
    expect([exitCode, commands.map(({ name }) => name)]).toEqual([0, ['warning']]);
  });
});
