import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { Cache } from '../../src/host/index.js';
import { Project } from '../support/project.js';
import { actionsIn, changed, OUT, planOf, writtenPlans } from './helpers.js';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const ROOT = 'resource "terraform_data" "a" { input = "one" }\n';

describe('the files of JSON plans', () => {
  it('get names that stay in the folder and differ on every file system', async () => {
    const names = [
      'prod',
      'Prod',
      '../../up',
      'a/b',
      'a+b',
      'a@b',
      'a%2Bb',
      '.hidden',
      '-flag',
      'con',
      'münchen *?',
      'x'.repeat(300),
      'x'.repeat(301),
    ];
    const project = new Project({ 'main.tf': ROOT });
    await project.cli(['plan', '--out', OUT, ...names.map((name) => `--workspace=${name}`)]);
    const plans = Object.entries(writtenPlans(project));
    expect(plans.map(([, text]) => JSON.parse(text).tfwalk.deployment).sort()).toEqual(names.sort());
    expect(new Set(plans.map(([file]) => file.toLowerCase())).size).toBe(names.length);
    expect(plans.filter(([file]) => !/^(?!con\.)[\w%][\w%+~.-]{0,200}\.tfplan\.json$/.test(file))).toEqual([]);
  });

  it('are written for each root, and not for the modules that those call', async () => {
    const root = 'module "app" {\n  source = "../../app"\n}\n';
    const project = new Project({ 'envs/eu/main.tf': root, 'envs/us/main.tf': root, 'app/main.tf': ROOT });
    const { stdout } = await project.cli(['plan', '-r', '--out', OUT]);
    expect(Object.keys(writtenPlans(project))).toEqual(['envs+eu@default.tfplan.json', 'envs+us@default.tfplan.json']);
    expect(stdout).toContain('Wrote 2 plans to "../plans".');
  });

  it('follow no link out of the repository', async () => {
    const project = new Project({ 'main.tf': ROOT, '../elsewhere/kept': 'kept' });
    project.link('out/default.tfplan.json', project.path('../elsewhere/kept'));
    project.link('linked', project.path('../elsewhere'));
    expect((await project.cli(['plan', '--out', 'out'])).exitCode).toBe(0);
    const { exitCode, stderr } = await project.cli(['plan', '--out', 'linked/plans']);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('a link')]);
    expect([readdirSync(project.path('../elsewhere')), project.read('../elsewhere/kept')]).toEqual([['kept'], 'kept']);
  });

  it.each([
    [[], /--out/],
    [['--out', 'main.tf'], /plans cannot be written to "main.tf"/],
  ])('cannot be written with %j', async (args, message) => {
    const { exitCode, stderr } = await new Project({ 'main.tf': ROOT }).cli(['plan', ...args]);
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  it('are written from remembered results too, which stay on this machine', async () => {
    const project = changed({ 'main.tf': ROOT, 'terraform.tfvars': '' }, {});
    const run = async (...args: string[]): Promise<unknown[]> => {
      rmSync(project.path(OUT), { recursive: true, force: true });
      const progress = await project.cli(['plan', '--out', OUT, ...args], { isTTY: true });
      const [text = ''] = Object.values(writtenPlans(project));
      return [...actionsIn(JSON.parse(text)), progress.stderr.includes('Validating') ? 'walked' : 'remembered'];
    };
    await project.cli(['validate', '--compare', 'HEAD']);
    expect(await run('--compare', 'HEAD')).toEqual(['terraform_data.a no-op', 'walked']);
    expect(await run('--compare', 'HEAD')).toEqual(['terraform_data.a no-op', 'remembered']);
    expect(await run()).toEqual(['terraform_data.a create', 'walked']);
    expect(await run()).toEqual(['terraform_data.a create', 'remembered']);
    project.commit({ 'main.tf': ROOT.replace('one', 'two') });
    project.write({ 'main.tf': ROOT });
    expect(await run('--compare', 'HEAD')).toEqual(['terraform_data.a update', 'walked']);
    expect(await run('--compare', 'HEAD')).toEqual(['terraform_data.a update', 'remembered']);

    const shared = new Cache(project.path('../cache')).shareableFolders
      .filter(existsSync)
      .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
      .flatMap((entry) => (entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), 'utf8') : []));
    expect([shared.length > 0, shared.some((text) => text.includes('planned_values'))]).toEqual([true, false]);
  });

  it('leave the report as it is without them', async () => {
    const project = changed({ 'main.tf': ROOT }, { 'main.tf': ROOT.replace('"a"', '"b"') });
    const flags = ['--compare', 'HEAD', '--json'];
    const { stdout } = await project.cli(['plan', '--out', OUT, '--cache-dir', '../other', ...flags]);
    expect(stdout).toBe((await project.cli(['validate', ...flags])).stdout);
    expect(actionsIn((await planOf(project, ...flags)).plan)).toEqual([
      'terraform_data.a delete',
      'terraform_data.b create',
    ]);
  });

  it('have the same bytes with any number of threads', async () => {
    const root = (size: number): string => `resource "terraform_data" "a" {\n  count = 100\n  input = ${size}\n}\n`;
    const roots = Array.from({ length: 16 }, (_, size) => [`r${size}/main.tf`, root(size)]);
    const project = changed(Object.fromEntries(roots), { 'r3/main.tf': root(99), 'r15/main.tf': root(99) });
    const run = async (jobs: string): Promise<Record<string, string>> => {
      const flags = [
        '-r',
        '--compare',
        'HEAD',
        '--jobs',
        jobs,
        '--cache-dir',
        `../cache-${jobs}`,
        '--out',
        `../${jobs}`,
      ];
      await promisify(execFile)(process.execPath, [CLI, 'plan', ...flags], {
        cwd: project.directory,
        env: project.environment,
      });
      return writtenPlans(project, `../${jobs}`);
    };
    const alone = await run('1');
    expect(Object.keys(alone)).toHaveLength(roots.length);
    expect(await run('3')).toEqual(alone);
  });
});
