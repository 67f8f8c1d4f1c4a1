import { describe, expect, it } from 'vitest';
import { runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import { annotatedPlaces } from './helpers.js';

const moduleOf = (size: number): string => `output "size" {\n  value = ${size}\n}\n`;
const TEST = 'run "size" {\n  assert {\n    condition     = output.size == 1\n    error_message = "No."\n  }\n}\n';

async function breakingOneSuite(): Promise<LoopbackGitHub> {
  const github = await LoopbackGitHub.start({
    'a/main.tf': moduleOf(1),
    'a/tests/main.tftest.hcl': TEST,
    'b/main.tf': moduleOf(1),
    'b/tests/main.tftest.hcl': TEST,
  });
  github.origin.propose({ 'a/main.tf': moduleOf(2) });
  return github;
}

describe('test files in a pull request', () => {
  it('are run where the change can affect them, with checks: tests', async () => {
    const github = await breakingOneSuite();
    const { outputs, summary } = await runAction(github, { inputs: { checks: 'tests' } });
    expect([outputs['failure-reason'], annotatedPlaces(github)]).toEqual([
      'validate-failed',
      ['failure a/tests/main.tftest.hcl:3', 'failure a/main.tf:2'],
    ]);
    expect(summary.split('\n').filter((line) => line.startsWith('|') && line.includes('.tftest.hcl'))).toEqual([
      '| ❌ | `a/tests/main.tftest.hcl` | 1 failed<br>Failed: `size`. |',
    ]);
  });

  it('get one line without it', async () => {
    const { outputs, summary } = await runAction(await breakingOneSuite());
    expect([outputs['failure-reason'], summary.split('\n').filter((line) => line.includes('test files'))]).toEqual([
      '',
      ['> The test files here have 1 run that tfwalk can run with no credentials. To run them, add "checks: tests".'],
    ]);
  });
});
