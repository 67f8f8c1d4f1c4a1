import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import type { Project } from '../support/project.js';

const SECRETS = { environment: 'alpha-secret', input: 'bravo-secret', ignored: 'charlie-secret' };

function spying(name: string, value: string): string {
  return `output "${name}" {
  value = 1
  precondition {
    condition     = ${value} == ""
    error_message = "\${${value}} \${nonsensitive(base64encode(sensitive(${value})))}"
  }
}
`;
}

describe("a pull request that would print the job's secrets", () => {
  it.each([
    { event: 'pull_request', errors: '3', unchecked: 0 },
    // Here even a verdict could give one away.
    { event: 'pull_request_target', errors: '0', unchecked: 4 },
  ])('gets $errors errors and none of them on $event', async ({ event, errors, unchecked }) => {
    const github = await LoopbackGitHub.start({
      '.gitignore': 'credentials.json\n',
      'main.tf': 'variable "a" { sensitive = true }\nvariable "b" { sensitive = true }\n',
    });
    const { head } = github.origin.propose({
      'main.tf': `variable "a" {}\nvariable "b" {}\n${spying('a', 'var.a')}${spying('b', 'var.b')}${spying('c', 'file("${path.root}/credentials.json")')}`,
    });
    const { log, summary, outputs, workspace } = await runAction(github, {
      event,
      ref: head,
      environment: { TF_VAR_a: SECRETS.environment },
      inputs: { variables: `b=${SECRETS.input}`, 'sarif-file': 'out.sarif', comment: 'true' },
      prepare: (project: Project) => project.write({ 'credentials.json': SECRETS.ignored }),
    });
    const [json, sarif] = [outputs['report-file'], join(workspace, 'out.sarif')].map((path) =>
      readFileSync(path, 'utf8'),
    );
    expect(outputs['error-count']).toBe(errors);
    expect((JSON.parse(json) as { unchecked: unknown[] }).unchecked).toHaveLength(unchecked);
    const shown = [log, summary, json, sarif, JSON.stringify([outputs, github.state])].join();
    for (const secret of Object.values(SECRETS)) {
      expect([secret, btoa(secret)].filter((text) => shown.includes(text))).toEqual([]);
    }
  });
});
