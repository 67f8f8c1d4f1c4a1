import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { write } from '../write-files.js';
import { tokensOf } from './pages.js';

const AROUND_STEPS = 'on: pull_request\njobs:\n  sample:\n    runs-on: ubuntu-latest\n    steps:\n';

/** What actionlint says of the pages' `yaml` blocks. Each is a workflow, a list of steps, or settings for pre-commit. */
export function workflowProblems(pages: readonly string[], actionlint: string, scratch: string): string[] {
  const workflows = pages.flatMap((page) =>
    tokensOf(page)
      .flatMap((token) => (token.type === 'code' && token.lang === 'yaml' ? token.text : []))
      .filter((text) => !text.startsWith('repos:'))
      .map((text, at) => [`.github/workflows/${page.replaceAll('/', '_')}.${at + 1}.yml`, asWorkflow(text)] as const),
  );
  if (workflows.length === 0) return [];
  const action = { 'action.yml': readFileSync('action.yml', 'utf8'), 'dist/index.js': '' };
  const cwd = write(join(scratch, 'workflows'), { ...action, ...Object.fromEntries(workflows) });
  execFileSync('git', ['init', '--quiet'], { cwd });
  const { status, stdout, stderr, error } = spawnSync(actionlint, [], { cwd, encoding: 'utf8' });
  return status === 0 ? [] : [error?.message ?? stdout + stderr];
}

/** With the action as a local one, actionlint holds its inputs and outputs to action.yml. */
function asWorkflow(text: string): string {
  const whole = text.startsWith('- ') ? AROUND_STEPS + text.replace(/^/gm, '      ') : text;
  return `${whole.replaceAll('OWNER/tfwalk@v1', './')}\n`;
}
