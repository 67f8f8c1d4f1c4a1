import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findingsOf, Project } from '../support/project.js';
import { TestRegistry } from '../support/registry.js';
import { filesBelow, Run } from './harness.js';

const FRESH = { resolution: { fresh: true, versions: 'newest' } } as const;

/** A repository whose first commit is tagged `v1` and is the branch `release/old`. */
function upstream(): { remote: Project; source: string; first: string } {
  const remote = Project.committed({ 'main.tf': 'first', 'modules/a/main.tf': 'inner' });
  const first = remote.git('rev-parse', 'HEAD');
  remote.git('tag', '--annotate', '--message', 'One', 'v1');
  remote.git('branch', 'release/old');
  remote.commit({ 'main.tf': 'second' });
  return { remote, source: `git::file://${remote.directory}`, first };
}

function configureGit(project: Project, settings: string): void {
  project.write({ '../home/.gitconfig': settings });
}

it('checks out what ref, depth and a subdirectory name', async () => {
  const { remote, source, first } = upstream();
  const head = remote.git('rev-parse', 'HEAD');
  const refs = ['v1', 'tags/v1', 'release/old&depth=1', 'refs/heads/release/old', first, first.slice(0, 8)];
  const run = new Run(new Project());
  for (const ref of refs)
    expect(await run.module(`${source}?ref=${ref}`)).toMatchObject({ main: 'first', version: first });
  expect(await run.module(source)).toMatchObject({ main: 'second', version: head });
  expect(await run.module(`${source}//modules/a?ref=v1`)).toMatchObject({ main: 'inner' });
});

it('clones no local repository for a configuration that is not trusted, even one that is cached', async () => {
  const { remote, source } = upstream();
  const project = new Project();
  expect(await new Run(project).module(source)).toMatchObject({ main: 'second' });
  for (const local of [source, `git::${remote.directory}`, `git::FILE://${remote.directory}`]) {
    project.write({ 'main.tf': `module "a" {\n  source = "${local}"\n}\n` });
    expect(findingsOf(await project.validate({ allowCheckoutPlugins: false }))).toMatchObject([
      { code: 'module-unavailable', detail: expect.stringContaining('Use https:// or ssh://') },
    ]);
  }
});

it.each(['', '?ref=main', '?ref=latest'])('follows %j when it moves, and says when it cannot', async (query) => {
  const { remote, source } = upstream();
  const project = new Project();
  const fetch = (options = {}) => new Run(project, options).module(source + query);
  expect((await fetch({ offline: true })).titles).toEqual(['module-unchecked: Module not installed']);
  for (const main of ['third', 'fourth']) {
    remote.commit({ 'main.tf': main });
    remote.git('tag', '--force', 'latest');
    expect(await fetch()).toMatchObject({ main, unchecked: [] });
  }
  const oldCopy = { what: 'the latest content of module.network', reason: expect.stringContaining('An old copy') };
  expect(await fetch({ offline: true })).toMatchObject({ main: 'fourth', unchecked: [{ ...oldCopy, failed: false }] });
  remote.write({ '.git': null });
  expect(await fetch()).toMatchObject({ main: 'fourth', unchecked: [{ ...oldCopy, failed: true }] });
  expect((await fetch(FRESH)).titles).toEqual(['module-unavailable: Failed to download module']);
});

it('needs no remote for a commit that it has fetched before', async () => {
  const { remote, source, first } = upstream();
  const project = new Project();
  const sources = [first, first.slice(0, 8)].map((ref) => `${source}?ref=${ref}`);
  for (const each of sources) await new Run(project).module(each);
  remote.write({ '.git': null });
  for (const each of sources)
    expect(await new Run(project).module(each)).toMatchObject({ main: 'first', unchecked: [] });
});

it('fails a run when a branch has just gained a required variable', async () => {
  const remote = Project.committed({ 'main.tf': '' });
  const project = new Project({
    'main.tf': `module "m" {\n  source = "git::file://${remote.directory}?ref=main"\n}\n`,
  });
  expect(findingsOf(await project.validate())).toEqual([]);
  remote.commit({ 'main.tf': 'variable "zone" {}\n' });
  expect(project.brief(findingsOf(await project.validate()))).toEqual(['main.tf:1 Missing required argument']);
});

it("follows the user's git settings, here for the GitHub shorthand, also inside a git hook", async () => {
  const project = Project.committed({ 'main.tf': 'own' });
  configureGit(project, `[url "file://${upstream().remote.directory}"]\ninsteadOf = https://github.com/acme/vpc.git\n`);
  const environment = {
    ...project.environment,
    GIT_DIR: project.path('.git'),
    GIT_INDEX_FILE: project.path('.git/index'),
  };
  expect(await new Run(project, { environment }).module('github.com/acme/vpc/modules/a')).toMatchObject({
    main: 'inner',
  });
  expect([project.git('status', '--short'), project.git('remote')]).toEqual(['', '']);
});

it('serves a registry that points at it', async () => {
  const project = new Project();
  (await TestRegistry.start(project)).addModule('acme/vpc/aws', '1.0.0', `${upstream().source}//modules?ref=v1`);
  expect(await new Run(project).module('acme/vpc/aws//a')).toMatchObject({ main: 'inner', version: '1.0.0' });
});

it('brings submodules, and no link that leads out', async () => {
  const { remote, source } = upstream();
  const project = new Project();
  remote.git('submodule', '--quiet', 'add', `file://${upstream().remote.directory}`, 'vendor');
  remote.link('inside.tf', 'main.tf');
  remote.link('outside.tf', project.path('../home/cli.tfrc'));
  remote.link('up', '..');
  remote.commit();
  const { directory = '' } = await new Run(project).module(source);
  expect(readdirSync(directory)).toEqual(['.gitmodules', 'inside.tf', 'main.tf', 'modules', 'vendor']);
  expect(readFileSync(`${directory}/vendor/main.tf`, 'utf8')).toBe('second');
});

it.skipIf(process.platform === 'win32')('goes through ssh, with the key of its address', async () => {
  const project = new Project({
    // Stands in for ssh: keeps the key that it is given, and runs the command here.
    '../ssh.sh': 'cp "$2" "$HOME/key"; for last; do :; done; exec sh -c "$last"',
  });
  Object.assign(project.environment, {
    GIT_ALLOW_PROTOCOL: 'ssh',
    GIT_SSH_VARIANT: 'ssh',
    GIT_SSH_COMMAND: `sh ${project.path('../ssh.sh')}`,
  });
  const source = `git@git.invalid:${upstream().remote.directory}?ref=v1&sshkey=${btoa('a key>>')}`;
  expect(await new Run(project).module(source)).toMatchObject({ main: 'first' });
  expect(project.read('../home/key')).toBe('a key>>');
});

it('says what is wrong with a ref or a repository', async () => {
  const { source, first } = upstream();
  const run = new Run(new Project());
  for (const [suffix, told] of [
    ['?ref=v9', 'no branch or tag "v9"'],
    ['?ref=abcdef12', 'no branch, tag or commit "abcdef12"'],
    [`?ref=${first}&depth=1`, 'Remove "depth"'],
    ['/missing', 'does not appear to be a git repository'],
  ] as const) {
    expect(await run.module(source + suffix)).toMatchObject({
      detail: expect.stringContaining(told),
      unchecked: [{ failed: true }],
    });
  }
});

it('tries a host that cannot be resolved once, and names each repository there', async () => {
  const project = new Project();
  // This git only fails as the real one does, so no name is looked up.
  project.write({
    '../bin/git': `#!/bin/sh
for each; do case $each in https://*) url=$each; esac; done
echo "$url" >> "${project.path('../asked')}"
host=\${url#https://}
echo "fatal: unable to access '$url/': Could not resolve host: \${host%%/*}" >&2
exit 128
`,
  });
  chmodSync(project.path('../bin/git'), 0o755);
  project.environment.PATH = project.path('../bin');
  const run = new Run(project);
  const urls = ['https://a.invalid/one.git', 'https://a.invalid/two.git', 'https://b.invalid/one.git'];
  for (const url of urls) {
    expect(await run.module(`git::${url}`)).toMatchObject({
      detail: expect.stringContaining(`'${url}/': Could not resolve host`),
      unchecked: [{ failed: true }],
    });
  }
  expect(readFileSync(project.path('../asked'), 'utf8')).toBe(`${urls[0]}\n${urls[2]}\n`);
});

it.each([
  (source: string, marker: string) => `${source}?ref=--upload-pack=touch ${marker}`,
  (_: string, marker: string) => `git::ext::touch ${marker}`,
  () => 'git::ssh://-oProxyCommand=false/repository',
  () => 'git::ssh://git@%2DoProxyCommand=false/repository',
])('lets no source become an option or a command: %#', async (sourceOf) => {
  const project = new Project();
  const { detail } = await new Run(project).module(sourceOf(upstream().source, project.path('marker')));
  expect(detail).toMatch(/safe to give to git|cannot be a branch/);
  expect(existsSync(project.path('marker'))).toBe(false);
});

describe('over https', () => {
  /** Served as plain files, which git reads too, though not as a shallow fetch. */
  function serveRepository(host: TestRegistry, name: string, remote: Project): void {
    remote.git('update-server-info');
    for (const file of filesBelow(remote.path('.git'))) {
      host.serve(`/acme/${name}.git/${relative(remote.path('.git'), file).replaceAll('\\', '/')}`, {
        body: readFileSync(file),
      });
    }
  }

  /** With no `password`, anyone may read it. */
  async function hosted(password?: string, { remote } = upstream()): Promise<{ project: Project; host: TestRegistry }> {
    const project = new Project();
    const host = await TestRegistry.start(project);
    project.environment.GIT_ALLOW_PROTOCOL = 'https:file';
    serveRepository(host, 'vpc', remote);
    if (password) host.guard(/vpc.git/, `Basic ${btoa(`x-access-token:${password}`)}`);
    return { project, host };
  }

  const LOGIN = `Basic ${btoa('x-access-token:own')}`;
  /** The ways in which a job gives git a password. */
  const CREDENTIALS: Record<string, (project: Project, host: TestRegistry) => void> = {
    'a helper': (project) =>
      configureGit(project, '[credential]\nhelper = "!f() { echo username=x-access-token; echo password=own; }; f"\n'),
    'a header': (project, { url }) =>
      configureGit(project, `[http "${url}/"]\nextraHeader = Authorization: ${LOGIN}\n`),
    insteadOf: (project, { url, host }) =>
      configureGit(project, `[url "https://x-access-token:own@${host}/"]\ninsteadOf = ${url}/\n`),
    '.netrc': (project) => project.write({ '../home/.netrc': 'machine 127.0.0.1 login x-access-token password own\n' }),
    'insteadOf in the environment, as the manual has it': ({ environment }, { url, host }) =>
      Object.assign(environment, {
        GIT_CONFIG_COUNT: '1',
        GIT_CONFIG_KEY_0: `url.https://x-access-token:own@${host}/acme/vpc.insteadOf`,
        GIT_CONFIG_VALUE_0: `${url}/acme/vpc`,
      }),
    'the environment': ({ environment }) =>
      Object.assign(environment, {
        GIT_CONFIG_COUNT: '1',
        GIT_CONFIG_KEY_0: 'http.extraHeader',
        GIT_CONFIG_VALUE_0: `Authorization: ${LOGIN}`,
      }),
  };

  it.each(Object.keys(CREDENTIALS))('shares a public module and no private one, with a password in %s', async (way) => {
    const { project, host } = await hosted('own');
    serveRepository(host, 'open', upstream().remote);
    CREDENTIALS[way]?.(project, host);
    host.addModule('acme/pointer/aws', '1.0.0', `git::${host.url}/acme/vpc.git`);
    const run = new Run(project);
    const areaOf = async (source: string) => /cache\/(\w+)/.exec((await run.module(source)).directory ?? '')?.[1];
    const sources = [`git::${host.url}/acme/open.git`, `git::${host.url}/acme/vpc.git`, 'acme/pointer/aws'];
    expect(await Promise.all(sources.map(areaOf))).toEqual(['modules', 'private', 'private']);
  });

  it.each(['private', 'local'])('shares no public module that has a %s submodule', async (kind) => {
    const inner = upstream();
    const { project, host } = await hosted('own', inner);
    const { remote } = upstream();
    remote.git('submodule', '--quiet', 'add', `file://${inner.remote.directory}`, 'vendor');
    if (kind === 'private') remote.git('submodule', '--quiet', 'set-url', 'vendor', `${host.url}/acme/vpc.git`);
    remote.commit();
    serveRepository(host, 'open', remote);
    CREDENTIALS['a helper']?.(project, host);
    const { directory } = await new Run(project).module(`git::${host.url}/acme/open.git`);
    expect([directory, readFileSync(`${directory}/vendor/main.tf`, 'utf8')]).toEqual([
      expect.stringContaining('/cache/private/'),
      'second',
    ]);
  });

  it('shares nothing from a mirror, which may hold private repositories and ask for no password', async () => {
    const { project, host } = await hosted();
    configureGit(project, `[url "${host.url}/acme/"]\ninsteadOf = ${host.url}/elsewhere/\n`);
    expect((await new Run(project).module(`git::${host.url}/elsewhere/vpc.git`)).directory).toContain('/private/');
  });

  it("shares a public repository that is named by its ssh address, on the workflow's host", async () => {
    const { project, host } = await hosted();
    const run = new Run(project, { githubToken: 'hunter2', githubHost: host.host });
    expect((await run.module(`git::ssh://git@${host.host}/acme/vpc.git`)).directory).toContain('/cache/modules/');
  });

  it('lets a new runner use the result that rests on a public commit, and ask its host nothing', async () => {
    const remote = Project.committed({ 'main.tf': 'variable "zone" {}\n' });
    const commit = remote.git('rev-parse', 'HEAD');
    const { project, host } = await hosted(undefined, { remote, source: '', first: commit });
    project.write({ 'main.tf': `module "m" { source = "git::${host.url}/acme/vpc.git?ref=${commit}" }\n` });
    const findings = findingsOf(await project.validate());
    expect(project.brief(findings)).toEqual(['main.tf:1 Missing required argument']);
    project.write({ '../cache/private': null });
    const [asked, progress] = [host.requests.length, [] as string[]];
    expect(findingsOf(await project.validate({ onProgress: (line) => progress.push(line) }))).toEqual(findings);
    expect([host.requests.length, progress]).toEqual([asked, []]);
  });

  it.each(['https://', 'ssh://git@'])(
    "gives the GitHub token to the workflow's host for %s, and stores it nowhere",
    async (scheme) => {
      const { project, host } = await hosted('hunter2');
      configureGit(project, '[credential]\nhelper = store\n');
      const run = new Run(project, { githubToken: 'hunter2', githubHost: host.host });
      expect(await run.module(`git::${scheme}${host.host}/acme/vpc.git?ref=v1`)).toMatchObject({ main: 'first' });
      expect(filesBelow(project.outside).filter((file) => readFileSync(file).includes('hunter2'))).toEqual([]);
    },
  );

  it('gives it to no other host', async () => {
    const { project, host } = await hosted('hunter2');
    const run = new Run(project, { githubToken: 'hunter2', githubHost: 'github.invalid' });
    expect((await run.module(`git::${host.url}/acme/vpc.git`)).detail).toContain('A private repository needs');
    expect(new Set(host.requests.map(({ authorization }) => authorization))).toEqual(new Set([undefined]));
  });

  it("prefers the user's own credentials, and shows no password", async () => {
    const { project, host } = await hosted('own');
    const run = new Run(project, { githubToken: 'hunter2', githubHost: host.host });
    expect(await run.module(`git::https://x-access-token:own@${host.host}/acme/vpc.git`)).toMatchObject({
      main: 'second',
    });
    const { detail } = await run.module(`git::https://me:hunter3@${host.host}/acme/vpc.git`);
    expect(detail).toContain('Authentication failed');
    expect(detail).not.toMatch(/hunter/);
  });
});
