import { describe, expect, it } from 'vitest';
import { watchGit } from '../support/git-starts.js';
import { runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import { findingsOf, Project } from '../support/project.js';

const FILE_COUNT = 30;
const MOST_STARTS = 20;

/** Each file has a resource, and a mistake that the base has too. */
function files(top: string, trigger: string): Record<string, string> {
  const text = (at: number): string =>
    `${top}resource "terraform_data" "r${at}" {\n  triggers_replace = "${trigger}"\n}\noutput "o${at}" { value = var.nope${at} }\n`;
  return Object.fromEntries(Array.from({ length: FILE_COUNT }, (_, at) => [`f${at}.tf`, text(at)]));
}

describe('the base', () => {
  it('is worked out once for all who need it, however many files changed', async () => {
    const project = Project.committed(files('', 'a'));
    project.git('switch', '--create', 'topic');
    project.commit(files('# Moved down.\n', 'b'));
    const starts = watchGit(project);
    const report = await project.validate({ changedSince: 'main', compare: 'main', baseline: 'main' });
    expect([report.errorCount, findingsOf(report).filter(({ inBaseline }) => inBaseline).length]).toEqual([
      0,
      FILE_COUNT,
    ]);
    expect(report.roots[0]?.changes?.map(({ action }) => action)).toEqual(Array(FILE_COUNT).fill('replace'));
    expect(starts().length).toBeLessThanOrEqual(MOST_STARTS);
    expect(starts()).toEqual([...new Set(starts())]);
  });

  it('is shared with the action, which has to fetch it', async () => {
    const github = await LoopbackGitHub.start(files('', 'a'));
    github.origin.propose(files('# Moved down.\n', 'b'));
    let starts = (): string[] => [];
    const { outputs } = await runAction(github, {
      inputs: { baseline: 'true' },
      prepare: (workspace) => (starts = watchGit(workspace)),
    });
    expect([outputs['error-count'], outputs['destroy-count']]).toEqual(['0', String(FILE_COUNT)]);
    expect(starts().length).toBeLessThanOrEqual(MOST_STARTS);
  });
});
