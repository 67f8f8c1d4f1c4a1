import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { annotatedPlaces } from '../action/helpers.js';
import { cacheServiceOf, runAction, type Step } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import type { Files, Project } from '../support/project.js';

const WITH_MIRROR = { TF_CLI_CONFIG_FILE: process.env.TF_CLI_CONFIG_FILE };
const RANDOM = join(process.env.PEERS ?? '', 'plugins/registry.terraform.io/hashicorp/random');

function repository(body: string): string {
  return `resource "aws_ecr_repository" "app" {\n  name = "app"\n  ${body}\n}\n`;
}

/** Only the plugin knows that a length of 0 is too short. */
function randomString(length: number, source = 'hashicorp/random'): string {
  return `terraform {
  required_providers {
    random = { source = "${source}" }
  }
}
resource "random_string" "a" { length = ${length} }
`;
}

describe('the action with real providers', () => {
  it("annotates a misspelt argument and a value that only the provider's validator rejects", async () => {
    const github = await LoopbackGitHub.start({ 'README.md': 'text' });
    github.origin.propose({
      'misspelt.tf': repository('force_delte = true').replace('"app" {', '"other" {'),
      'rejected.tf': repository('image_tag_mutability = "SOMETIMES"'),
    });
    const failed = await runAction(github, { environment: WITH_MIRROR });
    expect([failed.exitCode, annotatedPlaces(github)]).toEqual([1, ['failure misspelt.tf:3', 'failure rejected.tf:3']]);
    expect(github.state.reviewComments).toMatchObject([{ body: expect.stringContaining('  force_delete = true') }]);
    expect(failed.summary).toMatch(/`hashicorp\/aws` 6\.\d+\.\d+/);

    github.origin.propose({ 'misspelt.tf': null, 'rejected.tf': repository('image_tag_mutability = "IMMUTABLE"') });
    expect(await runAction(github, { environment: WITH_MIRROR })).toMatchObject({
      exitCode: 0,
      outputs: { valid: 'true' },
    });
  });
});

describe('the offline input', () => {
  it('starts no plugin, and names what that leaves unchecked', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': randomString(0) });
    const { exitCode, summary } = await runAction(github, { inputs: { offline: 'true' }, environment: WITH_MIRROR });
    expect(exitCode).toBe(0);
    expect(summary).toContain('### Not checked');
    // One notice is for the validators, and one for planning.
    expect(annotatedPlaces(github)).toEqual(['warning main.tf:3', 'notice main.tf:6', 'notice main.tf:6']);
  });
});

describe('the Actions cache', () => {
  it('is saved by a failed run without plugins, restored, and saved again only when it grows', async () => {
    const github = await LoopbackGitHub.start({ 'main.tf': randomString(0) });
    const step = { environment: { ...WITH_MIRROR, ...cacheServiceOf(github) } };
    expect(await runAction(github, step)).toMatchObject({ exitCode: 1, commands: [] });
    const areas = new Set(github.cache.savedPaths().map((path) => /tfwalk-cache\/(\w+)/.exec(path)?.[1]));
    expect(areas).toContain('answers');
    expect([...areas].filter((area) => area === 'plugins' || area === 'private')).toEqual([]);

    expect(await runAction(github, step)).toMatchObject({ exitCode: 1 });
    expect(github.cache).toMatchObject({ downloads: 1, reservations: 1 });
    github.origin.commit({ 'main.tf': randomString(8) });
    expect(await runAction(github, step)).toMatchObject({ exitCode: 0 });
    expect(github.cache.entries).toHaveLength(2);
  });

  it.each<Step>([{ inputs: { cache: 'false' } }, { event: 'workflow_run' }])('is not saved with %o', async (step) => {
    const github = await LoopbackGitHub.start({ 'main.tf': randomString(0) });
    const { outputs } = await runAction(github, {
      ...step,
      environment: { ...WITH_MIRROR, ...cacheServiceOf(github) },
    });
    expect([outputs['failure-reason'], github.cache.reservations]).toEqual(['validate-failed', 0]);
  });
});

describe('which plugins a pull request may start', () => {
  const MIRROR = '../mirror';
  const CHECKOUT = '.terraform/providers';

  it.each([
    { event: 'pull_request', namespace: 'acme', folder: MIRROR, allowed: '', starts: true },
    { event: 'pull_request', namespace: 'acme', folder: MIRROR, allowed: 'hashicorp/*', starts: false },
    { event: 'pull_request', namespace: 'acme', folder: CHECKOUT, allowed: '', starts: true },
    { event: 'pull_request_target', namespace: 'hashicorp', folder: MIRROR, allowed: '', starts: true },
    { event: 'pull_request_target', namespace: 'acme', folder: MIRROR, allowed: '', starts: false },
    { event: 'pull_request_target', namespace: 'acme', folder: MIRROR, allowed: 'acme/*', starts: true },
    { event: 'pull_request_target', namespace: 'acme', folder: CHECKOUT, allowed: 'acme/*', starts: false },
    { event: 'workflow_run', namespace: 'acme', folder: MIRROR, allowed: '', starts: false },
  ])(
    'on $event, $namespace from $folder, allowing $allowed: $starts',
    async ({ event, namespace, folder, allowed, starts }) => {
      const github = await LoopbackGitHub.start({ 'README.md': 'text' });
      const { head } = github.origin.propose({ 'main.tf': randomString(0, `${namespace}/random`) });
      const prepare = (workspace: Project): void => {
        cpSync(RANDOM, workspace.path(`${folder}/registry.terraform.io/${namespace}/random`), {
          recursive: true,
          dereference: true,
        });
      };
      const payload = event === 'workflow_run' ? { workflow_run: { head_sha: head } } : {};
      await runAction(github, { event, payload, ref: head, prepare, inputs: { 'allowed-providers': allowed } });
      const places = github.state.annotations.map(({ start_line: line }) => line);
      // The plugin's finding is on the resource. That it was not started is said where it is required.
      expect([...new Set(places)]).toEqual([starts ? 6 : 3]);
    },
  );
});

describe('a provider that a pull request adds', () => {
  const OFF = { TFWALK_SANDBOX: 'off' };
  const SANDBOX = 'Plugins ran in a sandbox.';
  const NO_SANDBOX = 'Plugins had no sandbox, so only';
  const [STARTED, REFUSED] = [['failure app/main.tf:6'], ['warning app/main.tf:3']];

  /** Gives the outcome of a pull request that has the root `app`, with the random plugin published as `acme/random`. */
  async function propose(base: Files, main: string, { prepare, ...step }: Step) {
    const github = await LoopbackGitHub.start({ 'README.md': 'text', ...base });
    github.origin.propose({ 'app/main.tf': main });
    const { summary, log } = await runAction(github, {
      ...step,
      prepare: (workspace) => {
        for (const namespace of ['acme', 'hashicorp']) {
          const folder = workspace.path(`../mirror/registry.terraform.io/${namespace}/random`);
          cpSync(RANDOM, folder, { recursive: true, dereference: true });
        }
        prepare?.(workspace);
      },
    });
    return { places: annotatedPlaces(github).filter((place) => !place.startsWith('notice')), summary, log };
  }

  const used = randomString(8, 'acme/random');
  const cutOff = (workspace: Project): void => void workspace.git('remote', 'set-url', 'origin', '/nowhere');

  it.each<{ name: string; base?: Files; source?: string; step: Step; want: string[]; line?: string }>([
    { name: 'starts in a sandbox', step: {}, want: STARTED, line: SANDBOX },
    { name: 'does not start without one', step: { environment: OFF }, want: REFUSED },
    {
      name: 'nor under a glob for all',
      step: { environment: OFF, inputs: { 'allowed-providers': '*' } },
      want: REFUSED,
    },
    {
      name: 'starts when it is named',
      step: { environment: OFF, inputs: { 'allowed-providers': 'acme/*' } },
      want: STARTED,
    },
    { name: 'starts when it is official', source: 'hashicorp/random', step: { environment: OFF }, want: STARTED },
    { name: 'is not new if the root had it', base: { 'app/main.tf': used }, step: { environment: OFF }, want: STARTED },
    {
      name: 'is not new if another root had it, also when nothing else needs the base',
      base: { 'other/main.tf': used },
      step: { environment: OFF, inputs: { compare: 'false', scope: 'all' } },
      want: STARTED,
    },
    {
      name: 'counts as new if the base cannot be had',
      base: { 'app/main.tf': used },
      step: { environment: { ...OFF, GITHUB_SERVER_URL: 'file:///nowhere' }, prepare: cutOff },
      want: REFUSED,
    },
  ])('$name', async ({ base = {}, source = 'acme/random', step, want, line = NO_SANDBOX }) => {
    const { places, summary, log } = await propose(base, randomString(0, source), step);
    expect(places).toEqual(want);
    expect([summary, log]).toEqual([expect.stringContaining(line), expect.stringContaining(line)]);
  });

  it('is given no private value of an object that it takes over from the base', async () => {
    const main = (source: string, length: number): string =>
      randomString(length, source).replace(
        /\{ (length = \d+) \}/,
        '{\n$1\nkeepers = { a = var.a }\n}\nvariable "a" {}',
      );
    const head = main('acme/random', 9).replace('var.a', '"public"');
    const { summary } = await propose({ 'app/main.tf': main('hashicorp/random', 8) }, head, {
      inputs: { variables: 'a=hunter2' },
    });
    expect(summary).toMatch(/What the change does to random.{1,2}string.*is given no secret/);
  });

  it('is given no private value, which one of the base is', async () => {
    const main = `${used.replace('length = 8', 'length = var.length')}variable "length" {}\n`;
    const step = { inputs: { variables: 'length=0' } };
    const added = await propose({}, main, step);
    expect([added.places, added.summary]).toEqual([[], expect.stringContaining('is given no secret')]);
    // The warning is that a new length replaces the string.
    expect((await propose({ 'app/main.tf': used }, main, step)).places).toEqual([...STARTED, 'warning app/main.tf:6']);
  });
});
