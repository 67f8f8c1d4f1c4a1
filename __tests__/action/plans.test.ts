import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { actionsIn } from '../json-plan/helpers.js';
import { cacheServiceOf, runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';

const ROOT = 'resource "terraform_data" "a" {}\n';

it('writes the plans of what a pull request affects, also with a warm cache, and saves none there', async () => {
  const github = await LoopbackGitHub.start({ 'one/main.tf': ROOT, 'two/main.tf': ROOT });
  github.origin.propose({ 'one/main.tf': ROOT.replace('"a"', '"b"') });
  for (const downloads of [0, 1]) {
    const { workspace } = await runAction(github, {
      inputs: { 'plan-directory': 'plans' },
      environment: cacheServiceOf(github),
    });
    const folder = join(workspace, 'plans');
    const plans = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);
    expect(plans.map(([name, text]) => [name, ...actionsIn(JSON.parse(text))])).toEqual([
      ['one@default.tfplan.json', 'terraform_data.a delete', 'terraform_data.b create'],
    ]);
    expect(github.cache.downloads).toBe(downloads);
  }
  expect(github.cache.savedPaths().filter((path) => /\/private\/|tfplan/.test(path))).toEqual([]);
});
