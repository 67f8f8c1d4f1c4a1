import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cacheServiceOf, runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import type { Project } from '../support/project.js';
import { annotatedPlaces } from './helpers.js';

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

describe('what an earlier step writes, and git does not ignore', () => {
  const MAIN = `variable "a" {}\n${spying('a', 'var.a')}`;
  const VALUE = `a = "${SECRETS.ignored}"\n`;
  const DECLARED = `roots "app" {\n  deployment {\n    variables = { ${VALUE} }\n  }\n}\n`;

  it.each<{ name: string; made: Record<string, string>; place: string }>([
    { name: 'a variable file', made: { 'app/ci.auto.tfvars': VALUE }, place: 'app/main.tf:5' },
    { name: 'a value in a tracked file', made: { 'app/terraform.tfvars': VALUE }, place: 'app/main.tf:5' },
    { name: 'a declaration', made: { '.tfwalk.hcl': DECLARED }, place: 'app/main.tf:5' },
    {
      name: 'a whole root',
      made: { 'made/main.tf': `locals {\n  ${VALUE}}\n${spying('a', 'local.a')}` },
      place: 'made/main.tf:7',
    },
  ])('is checked, and shows nowhere: $name', async ({ made, place }) => {
    const github = await LoopbackGitHub.start({ 'app/main.tf': MAIN, 'app/terraform.tfvars': 'a = ""\n' });
    const { log, summary, workspace } = await runAction(github, {
      environment: cacheServiceOf(github),
      prepare: (project) => project.write(made),
    });
    expect(annotatedPlaces(github)).toEqual([`failure ${place}`]);
    const kept = execFileSync('grep', ['-rh', '', join(workspace, '../temp'), '--text']).toString();
    const shown = [log, summary, kept, JSON.stringify(github.state)].join();
    expect([SECRETS.ignored, btoa(SECRETS.ignored)].filter((text) => shown.includes(text))).toEqual([]);
  });

  it('is shown if it is what a second checkout tracks, or generated code that the path names', async () => {
    const github = await LoopbackGitHub.start({ 'app/main.tf': 'module "m" {\n  source = "../second"\n}\n' });
    const { summary } = await runAction(github, {
      inputs: { path: 'app\nmade' },
      prepare: (project) => {
        project.write({ 'second/main.tf': 'locals { a = var.one }\n', 'made/main.tf': 'locals { a = var.two }\n' });
        for (const command of ['init', 'add .', 'commit -m .']) project.git('-C', 'second', ...command.split(' '));
        project.write({ 'second/job.tf': 'locals { b = var.three }\n' });
      },
    });
    expect(summary.match(/(?<=var\.)\w+ }/g)?.sort()).toEqual(['one }', 'two }']);
    expect(annotatedPlaces(github)).toHaveLength(3);
  });
});
