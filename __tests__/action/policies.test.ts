import { expect, it } from 'vitest';
import { policy } from '../policies/support.js';
import { runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import { annotatedPlaces } from './helpers.js';

it.each([
  ['mandatory_overridable', 0],
  ['mandatory', 1],
])('holds a pull request to a %s policy, whose message stays text', async (level, exitOnceApproved) => {
  const message = '${attrs.input} is too big.';
  const github = await LoopbackGitHub.start({
    'rules/a.policy.hcl': policy(
      'resource_policy "*" "small"',
      'attrs.input == ""',
      `enforcement_level = "${level}"`,
      message,
    ),
    'app/main.tf': 'terraform {\n  backend "local" {}\n}\n',
  });
  github.origin.propose({
    'app/a.tf': 'resource "terraform_data" "a" {\n  input = "[x](y)\\n::error::<img src=z>"\n}\n',
  });
  const step = { inputs: { policies: 'rules' } };
  const { exitCode, log, summary } = await runAction(github, step);
  expect([exitCode, annotatedPlaces(github)]).toEqual([1, ['failure app/a.tf:2']]);
  expect(log).not.toMatch(/^\s*::error::<img/m);
  expect(summary.replace(/^(`{3,})[^]*?^\1/gm, '')).not.toMatch(/(?<!\\)<img|(?<!\\)\[x\]\(y\)/);

  await github.state.label('labeled');
  expect((await runAction(github, step)).exitCode).toBe(exitOnceApproved);
});
