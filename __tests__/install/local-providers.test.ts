import { describe, expect, it } from 'vitest';
import { OPENTOFU } from '../../src/config/index.js';
import { PLATFORM } from '../../src/host/environment.js';
import { Project, type Files } from '../support/project.js';
import { lockHashesOf, zipOf } from '../support/registry-archives.js';
import { ASKING_LINE, DEMO, demoPackage, lockFile, Run, unpacked } from './harness.js';

const QUERY_FAILED = 'Failed to query available provider packages';
const NO_REGISTRY = 'host "registry.terraform.io" { services = { "none.v1" = "/" } }\n';
const OLD = lockHashesOf(demoPackage('old'));
const ZIPPED = lockHashesOf(demoPackage('zipped'));

function mirrored(files: Files = {}): Project {
  return new Project({
    ...unpacked('../mirror', '1.0.0', demoPackage('old')),
    ...unpacked('../mirror', '1.10.0', demoPackage('new')),
    ...unpacked('../mirror', '3.0.0-beta1', demoPackage('beta')),
    [`../mirror/${DEMO}/terraform-provider-demo_1.5.0_${PLATFORM}.zip`]: zipOf(demoPackage('zipped')),
    [`../mirror/${DEMO}/2.0.0/plan9_mips/terraform-provider-demo`]: 'foreign',
    ...files,
  });
}

function configured(settings: string, files: Files = {}): Project {
  return mirrored({ '../home/cli.tfrc': NO_REGISTRY + settings, ...files });
}

describe('a filesystem mirror', () => {
  it.each([
    { constraints: [], want: 'new' },
    { constraints: ['>= 1', '< 1.10'], want: 'zipped' },
    { constraints: ['~> 1.0.0'], want: 'old' },
    { constraints: ['3.0.0-beta1'], want: 'beta' },
  ])('gives the $want plugin for $constraints', async ({ constraints, want }) => {
    expect(await new Run(mirrored()).plugin(DEMO, ...constraints)).toBe(want);
  });

  it.each([
    { name: 'no version fits', address: DEMO, constraints: ['>= 2'], code: 'no-matching-version', failed: false },
    {
      name: 'constraints conflict',
      address: DEMO,
      constraints: ['< 1.5', '> 1.5'],
      code: 'no-matching-version',
      failed: false,
    },
    {
      name: 'the provider is absent',
      address: `${DEMO}s`,
      constraints: [],
      code: 'provider-unavailable',
      failed: true,
    },
  ])('reports once that $name', async ({ address, constraints, code, failed }) => {
    expect(await new Run(mirrored()).select(address, ...constraints)).toMatchObject({
      chosen: undefined,
      diagnostics: [{ code, summary: QUERY_FAILED, subject: ASKING_LINE }],
      unchecked: [{ what: address, failed }],
    });
  });

  it('leaves an absent provider to the caller when offline', async () => {
    const outcome = await new Run(mirrored(), { offline: true }).select(`${DEMO}s`);
    expect(outcome).toMatchObject({ chosen: undefined, diagnostics: [], unchecked: [] });
  });

  it('names a build by its file', async () => {
    const project = mirrored();
    const idOf = async (): Promise<string | undefined> => (await new Run(project).select()).chosen?.buildId;
    const first = await idOf();
    expect(await idOf()).toBe(first);
    project.write(unpacked('../mirror', '1.10.0', demoPackage('rebuilt')));
    expect(await idOf()).not.toBe(first);
  });
});

describe('the lock file', () => {
  it.each([
    { name: 'no hashes', lock: lockFile('1.0.0'), want: 'old' },
    { name: 'one right hash', lock: lockFile('1.0.0', ['h1:other', OLD.h1]), want: 'old' },
    { name: 'only hashes that say nothing of a folder', lock: lockFile('1.0.0', ['zh:0', 'h9:0']), want: 'old' },
    { name: "a zip's own hash", lock: lockFile('1.5.0', ['h1:other', ZIPPED.zh]), want: 'zipped' },
    { name: "the hash of a zip's files", lock: lockFile('1.5.0', [ZIPPED.h1]), want: 'zipped' },
  ])('is obeyed with $name', async ({ lock, want }) => {
    expect(await new Run(mirrored(lock)).plugin()).toBe(want);
  });

  it.each([
    { lock: lockFile('1.0.0'), constraint: '> 1.0', want: `lock-conflict: ${QUERY_FAILED}` },
    { lock: lockFile('1.1.0'), constraint: '> 1.0', want: `locked-version-gone: ${QUERY_FAILED}` },
    { lock: lockFile('1.0.0', [ZIPPED.h1]), constraint: '1.0', want: 'lock-hash-mismatch: Failed to install provider' },
    { lock: lockFile('1.5.0', [OLD.zh]), constraint: '1.5', want: 'lock-hash-mismatch: Failed to install provider' },
  ])('gives $want, cold and warm', async ({ lock, constraint, want }) => {
    const project = mirrored(lock);
    for (const run of [new Run(project), new Run(project)]) {
      expect(await run.select(DEMO, constraint)).toMatchObject({ chosen: undefined, titles: [want] });
    }
  });

  it('notices a plugin that changed after it matched', async () => {
    const project = mirrored(lockFile('1.0.0', [OLD.h1]));
    expect(await new Run(project).plugin()).toBe('old');
    project.write(unpacked('../mirror', '1.0.0', demoPackage('tampered')));
    expect(await new Run(project).plugin()).toContain('matches none of the hashes');
  });

  const block = (...lines: string[]): string => `provider "${DEMO}" {\n${lines.join('\n')}\n}\n`;
  const version = 'version = "1.0.0"';
  it.each([
    [block(), '1 Missing required argument'],
    [block('version = "1.0"'), '2 Invalid provider version number'],
    [block(version, 'constraints = ">=1"'), '3 Invalid provider version constraints'],
    [block(version, 'hashes = "a"'), '3 Invalid expression'],
    [block(version, 'hashes = []'), '3 Invalid provider hash set'],
    [block(version, 'hashes = ["a"]'), '3 Invalid provider hash string'],
    [block(version) + block(version), '4 Duplicate provider lock'],
    [`provider "acme/demo" { ${version} }`, '1 Non-normalized provider source address'],
    [`provider "a/b/c/d" { ${version} }`, '1 Invalid provider source address'],
    ['other = 1', '1 Unsupported argument'],
    [
      `\uFEFF${block(version, 'constraints = ">= 0.1.0, ~> 1.0, 1.0.0, != 2.0.0, ~> 1.0.0"').replaceAll('\n', '\r\n')}`,
      '',
    ],
  ])('%j gives %j', async (text, want) => {
    const { diagnostics } = await new Run(mirrored({ '.terraform.lock.hcl': text })).select();
    expect(diagnostics.map(({ subject, summary }) => `${subject.file.lineAt(subject.start)} ${summary}`).join()).toBe(
      want,
    );
  });

  it('is not read through a link that leaves the repository', async () => {
    const project = mirrored({ '../secret': 'password = "hunter2"' });
    project.link('.terraform.lock.hcl', '../secret');
    expect(JSON.stringify(await new Run(project).select())).not.toContain('hunter2');
  });

  it("keeps Terraform's choice of a HashiCorp provider under OpenTofu", async () => {
    const address = 'registry.opentofu.org/hashicorp/demo';
    const project = new Project({
      ...unpacked('../mirror', '1.0.0', demoPackage('old'), address),
      ...unpacked('../mirror', '2.0.0', demoPackage('new'), address),
      ...lockFile('1.0.0', ['h1:other'], 'registry.terraform.io/hashicorp/demo'),
    });
    expect(await new Run(project, {}, OPENTOFU).plugin(address)).toBe('old');
  });

  it.each([
    { resolution: { fresh: true, versions: 'locked' }, want: 'old' },
    { resolution: { fresh: true, versions: 'newest' }, want: 'zipped' },
    { resolution: { fresh: true, versions: 'locked', overrides: new Map([[DEMO, '1.10.0']]) }, want: 'new' },
  ] as const)('gives way to the resolution $resolution', async ({ resolution, want }) => {
    expect(await new Run(mirrored(lockFile('1.0.0', [OLD.h1])), { resolution }).plugin(DEMO, '< 1.6')).toBe(want);
  });
});

describe('what init left', () => {
  const installed = unpacked('.terraform/providers', '1.0.0', demoPackage('installed'));

  it('is reused, under an id of its own, and counts as part of the checkout', async () => {
    const { chosen: planted } = await new Run(mirrored(installed)).select();
    const { chosen: real } = await new Run(mirrored()).select(DEMO, '1.0.0');
    expect([planted, real]).toMatchObject([{ version: '1.0.0', insideCheckout: true }, { insideCheckout: false }]);
    expect(planted?.buildId).not.toBe(real?.buildId);
  });

  it('counts as part of the checkout when it is a link to elsewhere', async () => {
    const project = mirrored();
    project.link('.terraform/providers', project.path('../mirror'));
    expect((await new Run(project).select()).chosen?.insideCheckout).toBe(true);
  });

  it('is passed over when the lock file does not vouch for it, and in a fresh run', async () => {
    expect(await new Run(mirrored({ ...installed, ...lockFile('1.0.0', [OLD.h1]) })).plugin()).toBe('old');
    expect(await new Run(mirrored(installed), { resolution: { fresh: true, versions: 'locked' } }).plugin()).toBe(
      'new',
    );
  });

  it('is found under TF_DATA_DIR', async () => {
    const project = mirrored(unpacked('data/providers', '1.0.0', demoPackage('moved')));
    project.environment.TF_DATA_DIR = 'data';
    expect(await new Run(project).plugin()).toBe('moved');
  });

  const cached = demoPackage('cached');
  it.each([
    { name: 'no lock', files: {}, mayBreak: '', want: 'new' },
    { name: 'a lock that vouches', files: lockFile('1.10.0', [lockHashesOf(cached).h1]), mayBreak: '', want: 'cached' },
    { name: 'leave to break the lock', files: {}, mayBreak: '1', want: 'cached' },
  ])('in the plugin cache, with $name, gives the $want plugin', async ({ files, mayBreak, want }) => {
    const settings =
      'plugin_cache_dir = "$HOME/plugins"\nprovider_installation { filesystem_mirror { path = "../mirror" } }';
    const project = configured(settings, { ...unpacked('../home/plugins', '1.10.0', cached), ...files });
    project.environment.TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE = mayBreak;
    expect(await new Run(project).plugin()).toBe(want);
  });
});

describe('the CLI configuration', () => {
  it.each([
    ['include = ["acme/*"]', true],
    ['include = ["*/*/*"], exclude = ["Acme/demo"]', false],
    ['include = ["example.com/*/*"]', false],
    ['exclude = [\n  "other/*", # a comment\n]', true],
  ])('with %j serves the provider: %s', async (patterns, want) => {
    const project = configured(
      `provider_installation {\n filesystem_mirror {\n path = "../mirror"\n ${patterns}\n}\n}`,
    );
    expect((await new Run(project).select()).chosen !== undefined).toBe(want);
  });

  it('takes the newest version of all its mirrors, also from JSON', async () => {
    const methods = ['../mirror', '../second'].map((path) => ({ filesystem_mirror: { path } }));
    const files = unpacked('../second', '2.0.0', demoPackage('second'), 'registry.terraform.io/Acme/demo');
    const project = mirrored({ ...files, '../home/cli.tfrc': JSON.stringify({ provider_installation: methods }) });
    expect(await new Run(project).plugin()).toBe('second');
  });

  it('lets dev_overrides win over constraints and the lock file, with a warning', async () => {
    const settings = 'provider_installation {\n  dev_overrides {\n    "acme/demo" = "../dev"\n  }\n}';
    const run = new Run(
      configured(settings, { '../dev/terraform-provider-demo': 'local build', ...lockFile('1.0.0', ['h1:x']) }),
    );
    expect(await run.plugin(DEMO, '> 9')).toBe('local build');
    expect(await run.select()).toMatchObject({
      chosen: { version: undefined },
      diagnostics: [{ severity: 'warning', summary: 'Provider development overrides are in effect' }],
    });
  });

  it.each(['terraform.d/plugins', '../home/.terraform.d/plugins'])('implies the mirror %s', async (folder) => {
    expect(await new Run(configured('', unpacked(folder, '1.0.0', demoPackage('implied')))).plugin()).toBe('implied');
  });

  it.skipIf(process.platform === 'win32')('is .tofurc for OpenTofu, and .terraformrc for Terraform', async () => {
    const mirror = (path: string): string => `provider_installation { filesystem_mirror { path = "${path}" } }`;
    const project = mirrored({
      ...unpacked('../second', '1.0.0', demoPackage('second')),
      '../home/.terraformrc': mirror('../mirror'),
      '../home/.tofurc': mirror('../second'),
    });
    project.environment.TF_CLI_CONFIG_FILE = undefined;
    expect([await new Run(project).plugin(), await new Run(project, {}, OPENTOFU).plugin()]).toEqual(['new', 'second']);
  });

  it('has a syntax error named by its line, and not quoted', async () => {
    const { titles, detail } = await new Run(configured('credentials "a.example" {\n  token = "hunter2\n}')).select();
    expect(titles).toEqual(['provider-unavailable: Failed to install provider']);
    expect(detail).toMatch(/cli\.tfrc has a syntax error on line 3/);
    expect(detail).not.toContain('hunter2');
  });
});
