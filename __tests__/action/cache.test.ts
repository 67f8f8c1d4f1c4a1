import { describe, expect, it } from 'vitest';
import { cacheServiceOf, runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import { Project } from '../support/project.js';
import { TestRegistry } from '../support/registry.js';
import { MISSPELT, VALID } from './helpers.js';

function savedResults(github: LoopbackGitHub): string[] {
  return github.cache.entries.length === 0
    ? []
    : github.cache.savedPaths().filter((path) => /\/results\/.*[^/]$/.test(path));
}

// What is saved of providers takes one to show: see __tests__/plugins/action.test.ts.
describe('the Actions cache', () => {
  it.each([1, 2] as const)(
    'of service v%i keeps the results, and is saved again only when they change',
    async (version) => {
      const github = await LoopbackGitHub.start({ 'main.tf': MISSPELT });
      const { cache } = github;
      const run = async (): Promise<unknown[]> => {
        const { outputs, commands } = await runAction(github, { environment: cacheServiceOf(github, version) });
        return [
          outputs['error-count'],
          commands.filter(({ name }) => name === 'warning'),
          cache.downloads,
          cache.reservations,
        ];
      };
      expect(await run()).toEqual(['1', [], 0, 1]);
      expect(savedResults(github)).toHaveLength(1);
      expect(await run()).toEqual(['1', [], 1, 1]);
      // A result of the same size takes the place of the old one.
      github.origin.commit({ 'main.tf': MISSPELT.replace('nmae', 'naem') });
      expect(await run()).toEqual(['1', [], 2, 2]);
    },
  );

  it('keeps a public module apart from the results, and saves it once', async () => {
    const client = new Project();
    const registry = await TestRegistry.start(client);
    registry.addModule('acme/vpc/aws', '1.0.0', { 'main.tf': 'variable "name" {}\n' });
    const calling = (name: string): string =>
      `module "vpc" {\n  source = "acme/vpc/aws"\n  version = "1.0.0"\n  name = "${name}"\n}\n`;
    const github = await LoopbackGitHub.start({ 'main.tf': calling('a') });
    const { TF_CLI_CONFIG_FILE, SSL_CERT_FILE } = client.environment;
    const environment = { ...cacheServiceOf(github), TF_CLI_CONFIG_FILE, SSL_CERT_FILE };
    await runAction(github, { environment });
    expect(github.cache.reservations).toBe(2);
    github.origin.commit({ 'main.tf': calling('b') });
    expect((await runAction(github, { environment })).exitCode).toBe(0);
    expect([github.cache.reservations, registry.count(/gz$/)]).toEqual([3, 1]);
    expect(github.cache.savedPaths().filter((path) => path.includes('/modules/'))).toEqual([]);
  });

  it('gets no result that touched a private value, or whose reads could tell a sensitive one', async () => {
    const github = await LoopbackGitHub.start({
      '.gitignore': '*.txt\n',
      'environment/main.tf': 'variable "token" {}\noutput "o" { value = var.token }\n',
      'ignored/main.tf': 'output "o" { value = file("local.txt") }\n',
      'sensitive/main.tf': 'variable "pw" { sensitive = true }\nlocals { a = fileexists(var.pw) }\n',
      'sensitive/terraform.tfvars': 'pw = "hunter2"\n',
      'public/main.tf': VALID,
    });
    await runAction(github, {
      environment: { ...cacheServiceOf(github, 2), TF_VAR_token: 'a' },
      prepare: (workspace: Project) => workspace.write({ 'ignored/local.txt': 'c' }),
    });
    expect(savedResults(github)).toHaveLength(1);
  });

  it('does not fail the run when the service refuses', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': VALID });
    const environment = { ...cacheServiceOf(github), ACTIONS_CACHE_URL: `${github.url}/refusing/` };
    const { exitCode, commands } = await runAction(github, { environment });
    expect([exitCode, [...new Set(commands.map(({ name }) => name))]]).toEqual([0, ['warning']]);
  });
});
