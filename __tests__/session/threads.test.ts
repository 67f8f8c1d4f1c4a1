import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { Project } from '../support/project.js';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const ROOTS = 24;
const MODULE = `
variable "size" {
  type = number
  validation {
    condition     = var.size < 20
    error_message = "Too large."
  }
}
resource "terraform_data" "each" {
  count = 150
  input = [for n in range(100) : n * var.size]
}
`;

function rootText(size: number, name: string): string {
  return `module "app" {\n  source = "../app"\n  size   = ${size}\n}\nresource "terraform_data" "${name}" {}\n`;
}

function run(project: Project, jobs: number): Promise<string> {
  const flags = ['-r', '--json', '--compare', 'HEAD', '--jobs', String(jobs), '--cache-dir', `../cache-${jobs}`];
  const options = { cwd: project.directory, env: project.environment };
  return new Promise((done) => execFile(process.execPath, [CLI, 'validate', ...flags], options, (_, out) => done(out)));
}

it('prints the same bytes with any number of threads', async () => {
  const roots = Array.from({ length: ROOTS }, (_, size) => [`r${size}/main.tf`, rootText(size, 'old')]);
  const project = Project.committed({ 'app/main.tf': MODULE, ...Object.fromEntries(roots) });
  project.write({ 'r3/main.tf': rootText(3, 'new'), 'r19/main.tf': rootText(19, 'new') });
  const alone = await run(project, 1);
  const lines = alone
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.filter(({ valid }) => !valid).map(({ root }) => root)).toEqual(['r20', 'r21', 'r22', 'r23']);
  expect(lines.filter(({ changes = [] }) => changes.length > 0).map(({ root }) => root)).toEqual(['r19', 'r3']);
  expect(await run(project, 3)).toBe(alone);
  // What a worker remembers, the main thread finds.
  const stored = () => readdirSync(project.path('../cache-3/results'));
  const before = stored();
  expect([await run(project, 3), stored()]).toEqual([alone, before]);
});

it('refuses a number of jobs that makes no sense', async () => {
  const { exitCode, stderr } = await new Project({ 'main.tf': '' }).cli(['validate', '--jobs', 'many']);
  expect([exitCode, stderr]).toEqual([2, 'error: The number of jobs must be a whole number from 1 to 64.\n']);
});
