import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { OPENTOFU, TERRAFORM } from '../../src/config/index.js';
import { PLATFORM } from '../../src/host/environment.js';
import { Cache } from '../../src/host/index.js';
import { isSignedByAny } from '../../src/install/providers/signature.js';
import { Project, type Files } from '../support/project.js';
import { lockHashesOf, zipOf } from '../support/registry-archives.js';
import { createPublisher } from '../support/registry-keys.js';
import { json, TestRegistry } from '../support/registry.js';
import { PROVIDER_FAULTS } from './faults.js';
import { DEMO, demoPackage, filesBelow, lockFile, Run, unpacked } from './harness.js';
import SIGNED_BY_GPG from './signed-by-gpg.json' with { type: 'json' };

const OLD = lockHashesOf(demoPackage('old'));

async function published(files: Files = {}): Promise<{ project: Project; registry: TestRegistry }> {
  const project = new Project(files);
  project.environment.TF_REGISTRY_DISCOVERY_RETRY = '1';
  const registry = await TestRegistry.start(project);
  await registry.addProvider('acme/demo', '1.10.0', demoPackage('new'));
  await registry.addProvider('acme/demo', '1.9.0', demoPackage('old'));
  return { project, registry };
}

describe('a registry', () => {
  it('gives the newest version, downloaded once and only when asked for, outside the checkout', async () => {
    const { project, registry } = await published();
    const progress: string[] = [];
    const run = new Run(project, { onProgress: (line) => progress.push(line) });
    expect((await run.select()).chosen).toMatchObject({ version: '1.10.0', insideCheckout: false });
    expect(registry.count(/files/)).toBe(0);
    expect(await Promise.all([run.plugin(), run.plugin(DEMO, '> 1')])).toEqual(['new', 'new']);
    expect(registry.count(/zip$/)).toBe(1);
    expect(progress).toEqual(['Downloading acme/demo 1.10.0: 100%', 'Unpacking acme/demo 1.10.0']);
    expect(readdirSync(project.directory)).toEqual([]);
  });

  it.each([OLD.zh, OLD.h1])('is not asked at all on a fresh runner whose lock file has %s', async (hash) => {
    const { project, registry } = await published(lockFile('1.9.0', ['h1:another platform', hash]));
    const { chosen } = await new Run(project).select();
    await chosen?.executable();
    const shared = new Cache(project.path('../cache')).shareableFolders;
    for (const name of readdirSync(project.path('../cache'))) {
      if (!shared.some((folder) => folder.endsWith(name)))
        rmSync(project.path(`../cache/${name}`), { recursive: true });
    }
    expect(filesBelow(project.path('../cache')).filter((file) => file.includes('terraform-provider'))).toEqual([]);
    registry.requests.length = 0;
    expect((await new Run(project).select()).chosen).toMatchObject({ version: '1.9.0', buildId: chosen?.buildId });
    expect(registry.requests).toEqual([]);
  });

  it('cannot make a wrong lock file pass through a warm cache', async () => {
    const { project } = await published();
    expect(await new Run(project).plugin()).toBe('new');
    project.write(lockFile('1.10.0', [OLD.h1, OLD.zh]));
    expect((await new Run(project).select()).titles).toEqual(['lock-hash-mismatch: Failed to install provider']);
  });

  it('has its version list remembered for a while, unless that has no fit or the run is fresh', async () => {
    const { project, registry } = await published();
    const versionOf = async (run: Run, ...texts: string[]): Promise<unknown> =>
      (await run.select(DEMO, ...texts)).chosen?.version;
    expect(await versionOf(new Run(project))).toBe('1.10.0');
    await registry.addProvider('acme/demo', '2.0.0', demoPackage('2'));
    expect(await versionOf(new Run(project))).toBe('1.10.0');
    expect(await versionOf(new Run(project), '>= 2')).toBe('2.0.0');
    await registry.addProvider('acme/demo', '3.0.0', demoPackage('3'));
    expect(await versionOf(new Run(project, { resolution: { fresh: true, versions: 'newest' } }))).toBe('3.0.0');
    await registry.addProvider('acme/demo', '4.0.0', demoPackage('4'));
    vi.setSystemTime(Date.now() + 16 * 60_000);
    onTestFinished(() => void vi.useRealTimers());
    expect(await versionOf(new Run(project, { offline: true }))).toBe('3.0.0');
    expect(await versionOf(new Run(project))).toBe('4.0.0');
  });

  it('gives as the lowest version the first that has a plugin which can run', async () => {
    const { project, registry } = await published(lockFile('1.10.0'));
    for (const version of ['1.0.0', '1.1.0'])
      await registry.addProvider('acme/demo', version, {}, { fields: { protocols: ['4'] } });
    await registry.addProvider('acme/demo', '1.2.0', {});
    registry.fail(/1\.2\.0\/download/, { status: 404 });
    const run = new Run(project, { resolution: { fresh: false, versions: 'lowest' } });
    const versions = await Promise.all(
      ['>= 1', '> 1.9', '< 2'].map(async (text) => (await run.select(DEMO, text)).chosen?.version),
    );
    expect(versions).toEqual(['1.9.0', '1.10.0', '1.10.0']);
  });

  it('is left alone offline', async () => {
    const { project, registry } = await published();
    expect(await new Run(project, { offline: true }).select()).toMatchObject({ chosen: undefined, diagnostics: [] });
    expect(registry.requests).toEqual([]);
  });

  it('counts a cache inside the checkout as part of it, since a pull request could fill it', async () => {
    const { project } = await published();
    const { chosen } = await new Run(project, { cache: new Cache(project.path('.cache')) }).select();
    expect(chosen?.insideCheckout).toBe(true);
  });

  it('has a damaged plugin fetched again', async () => {
    const { project } = await published();
    writeFileSync((await (await new Run(project).select()).chosen?.executable()) ?? '', 'damaged');
    expect(await new Run(project).plugin()).toBe('new');
  });

  it('tells a locked version that is gone from an outage', async () => {
    const { project, registry } = await published(lockFile('1.8.0'));
    const root = { rootDirectory: project.directory, dialect: TERRAFORM };
    const fresh = (): Run => new Run(project, { resolution: { fresh: true, versions: 'locked' } });
    expect((await fresh().select()).diagnostics).toMatchObject([{ code: 'locked-version-gone' }]);
    expect(await fresh().installer.providerVersions(DEMO, root)).toEqual({
      kind: 'listed',
      versions: ['1.10.0', '1.9.0'],
    });
    expect(await fresh().installer.providerVersions(`${DEMO}s`, root)).toEqual({ kind: 'missing' });
    registry.fail(/./, { status: 503 });
    expect(await fresh().select()).toMatchObject({
      diagnostics: [{ code: 'provider-unavailable' }],
      unchecked: [{ failed: true }],
    });
    expect(await fresh().installer.providerVersions(DEMO, root)).toMatchObject({ kind: 'failed' });
  });

  it.each(PROVIDER_FAULTS)(
    'with $name gives a reason, and leaves the cache sound',
    async ({ at, fault, told, isRetried }) => {
      const { project, registry } = await published();
      registry.fail(at, fault, isRetried ? 3 : 1);
      expect(await new Run(project).plugin()).toContain(told);
      expect(await new Run(project).plugin()).toBe('new');
    },
  );

  it('is given up on when it falls silent', async () => {
    const { project, registry } = await published();
    Object.assign(project.environment, { TF_REGISTRY_CLIENT_TIMEOUT: '1', TF_REGISTRY_DISCOVERY_RETRY: '0' });
    registry.fail(/zip$/, 'stall');
    expect(await new Run(project).plugin()).toContain('Timeout');
  });

  it.each([/versions$/, /zip$/])('is given up on when it drips bytes for %s', async (at) => {
    const { project, registry } = await published();
    Object.assign(project.environment, { TF_REGISTRY_CLIENT_TIMEOUT: '1', TF_REGISTRY_DISCOVERY_RETRY: '0' });
    registry.fail(at, 'drip');
    expect(await new Run(project).plugin()).toContain('the server is too slow');
  });

  it('gets the login that .netrc has for its files, and no other', async () => {
    const { project, registry } = await published();
    registry.guard(/^\/files/, `Basic ${btoa('machine:default')}`);
    project.write({ '../home/.netrc': 'machine other login a password b\ndefault login machine password default\n' });
    expect(await new Run(project).plugin()).toContain('Put a login for 127.0.0.1 in your .netrc file');
    expect(registry.requests.filter(({ authorization }) => authorization)).toEqual([]);
    project.write({
      '../home/.netrc': '\ufeff# machine 127.0.0.1\r\nmachine 127.0.0.1\r\n login machine\r\n password default',
    });
    expect(await new Run(project).plugin()).toBe('new');
  });

  it('is trusted through a folder in SSL_CERT_DIR', async () => {
    const { project } = await published({ '../certificates/README': 'Not a certificate' });
    project.write({ '../certificates/company.crt': project.read('../home/registry.pem').replaceAll('\n', '\r\n') });
    project.environment.SSL_CERT_FILE = undefined;
    project.environment.SSL_CERT_DIR = ['../missing', '../certificates']
      .map((name) => project.path(name))
      .join(delimiter);
    expect(await new Run(project).plugin()).toBe('new');
  });

  it.each([
    { name: 'an old protocol', files: demoPackage(''), fields: { protocols: ['4'] }, told: 'neither plugin protocol' },
    {
      name: 'a link to a file',
      files: demoPackage(''),
      fields: { download_url: 'file:///plugin.zip' },
      told: 'usable http',
    },
    { name: 'no plugin', files: { README: '' }, fields: {}, told: 'holds no terraform-provider-demo' },
    {
      name: 'an entry that leads out',
      files: { '../../../../planted': '' },
      fields: {},
      told: 'lies outside its folder',
    },
  ])('has a release with $name refused', async ({ files, fields, told }) => {
    const { project, registry } = await published();
    await registry.addProvider('acme/demo', '2.0.0', files, { fields });
    expect(await new Run(project).plugin()).toContain(told);
    expect(filesBelow(project.outside).filter((file) => file.endsWith('planted'))).toEqual([]);
  });
});

describe('signatures', () => {
  it.each([
    ['expired before it signed', 'accepted'],
    ['extended after it signed', 'accepted'],
    ['revoked', 'not signed by any key'],
  ] as const)('by a key that was %s: %s', async (state, want) => {
    const { project, registry } = await published();
    await registry.addProvider('acme/demo', '2.0.0', demoPackage('accepted'), {
      publisher: await createPublisher(state),
    });
    expect(await new Run(project).plugin()).toContain(want);
  });

  it.each(['Our key: ', '-----Our key-----\n', '\n\t'])('are read from a key that follows %j', async (stray) => {
    const { project, registry } = await published();
    const publisher = await createPublisher();
    await registry.addProvider('acme/demo', '2.0.0', demoPackage('accepted'), {
      publisher: { ...publisher, armoredKey: stray + publisher.armoredKey },
    });
    expect(await new Run(project).plugin()).toBe('accepted');
  });

  it.each(SIGNED_BY_GPG)('by a key on $algorithm hold for their document, until it is revoked', async (signed) => {
    const holds = (key: string, text: string) =>
      isSignedByAny([key], Buffer.from(text), Buffer.from(signed.signature, 'base64'));
    expect(await holds(signed.key, 'sums\n')).toBe(true);
    expect([await holds(signed.key, 'other sums\n'), await holds(signed.revokedKey, 'sums\n')]).toEqual([false, false]);
  });

  it('must cover the very list of checksums', async () => {
    const { project, registry } = await published();
    const publisher = await createPublisher();
    await registry.addProvider('acme/demo', '2.0.0', demoPackage('accepted'), { publisher });
    registry.fail(/sig$/, { body: await publisher.sign('other sums') });
    expect(await new Run(project).plugin()).toContain('not signed by any key');
  });

  it.each([
    { dialect: OPENTOFU, enforce: '', want: 'unsigned' },
    { dialect: OPENTOFU, enforce: 'true', want: 'not signed by any key' },
    { dialect: TERRAFORM, enforce: '', want: 'not signed by any key' },
  ])('may be lacking at $dialect.registryHost, enforced $enforce: $want', async ({ dialect, enforce, want }) => {
    const { project, registry } = await published();
    project.environment.OPENTOFU_ENFORCE_GPG_VALIDATION = enforce;
    await registry.addProvider('acme/demo', '2.0.0', demoPackage('unsigned'), { fields: { signing_keys: {} } });
    expect(await new Run(project, {}, dialect).plugin(`${dialect.registryHost}/acme/demo`)).toContain(want);
  });
});

describe('a private registry', () => {
  it('is discovered, through redirects, and gets its token for metadata only', async () => {
    const { project, registry } = await published();
    registry.configure(project, `credentials "${registry.host}" { token = "hunter2" }`);
    registry.serve('/.well-known/terraform.json', { status: 302, headers: { location: '/v1/services.json' } });
    registry.serve('/v1/services.json', json({ 'providers.v1': 'providers/' }));
    registry.guard(/^\/v1/, 'Bearer hunter2');
    expect(await new Run(project).plugin(`${registry.host}/acme/demo`)).toBe('new');
    expect(registry.requests.filter(({ path, authorization }) => path.startsWith('/files') && authorization)).toEqual(
      [],
    );
    expect(filesBelow(project.path('../cache')).filter((file) => readFileSync(file).includes('hunter2'))).toEqual([]);
  });

  it('prefers TF_TOKEN_*, which follows no redirect to another host and shows in no message', async () => {
    const { project, registry } = await published();
    const other = await TestRegistry.start(new Project());
    const services = `services = { "providers.v1" = "${registry.url}/v1/providers/" }`;
    registry.configure(
      project,
      `host "my-corp.invalid" { ${services} }\ncredentials "my-corp.invalid" { token = "old" }`,
    );
    Object.assign(project.environment, { TF_TOKEN_My__corp_invalid: 'hunter2', TF_TOKEN_other_invalid: 'other' });
    registry.fail(/versions$/, {
      status: 307,
      headers: { location: `${other.serve('/moved', { status: 403 })}?key=hunter2` },
    });
    const detail = await new Run(project).plugin('my-corp.invalid/acme/demo');
    expect([...registry.requests, ...other.requests].map(({ authorization }) => authorization)).toEqual([
      'Bearer hunter2',
      undefined,
    ]);
    expect(detail).toContain('Check the token for my-corp.invalid in TF_TOKEN_my__corp_invalid');
    expect(detail).not.toContain('hunter2');
  });

  it('must offer the service, and have a trusted certificate', async () => {
    const { project, registry } = await published();
    registry.serve('/.well-known/terraform.json', json({ 'modules.v1': '/' }));
    expect(await new Run(project).plugin(`${registry.host}/acme/demo`)).toContain('offers no provider registry');
    project.environment.SSL_CERT_FILE = undefined;
    expect(await new Run(project).plugin(`${registry.host}/acme/demo`)).toMatch(/self.signed certificate/);
  });
});

describe('an answer of the wrong shape', () => {
  it.each([
    [/versions$/, { error: 'down' }],
    [/versions$/, { versions: { '1.10.0': {} } }],
    [/versions$/, { versions: ['1.10.0'] }],
    [/index.json$/, { error: 'down' }],
    [/index.json$/, { versions: ['1.10.0'] }],
    [/0.json$/, { error: 'down' }],
    [/0.json$/, { archives: { [PLATFORM]: { url: '/a.zip', hashes: 'h1:a' } } }],
    [/0.json$/, { archives: { [PLATFORM]: { url: '/a.zip', hashes: [{ h1: 'a' }] } } }],
  ])('at %s is a failure, though another source has the provider: %j', async (at, answer) => {
    const { project, registry } = await published(unpacked('../mirror', '1.0.0', demoPackage('local')));
    const remote = at.test('versions') ? 'direct {}' : `network_mirror { url = "${registry.url}/mirror/" }`;
    const local = `filesystem_mirror { path = ${JSON.stringify(project.path('../mirror'))} }`;
    registry.configure(project, `provider_installation {\n${remote}\n${local}\n}`);
    registry.fail(at, json(answer), 1);
    expect(await new Run(project).select()).toMatchObject({
      detail: expect.stringContaining('The answer of'),
      unchecked: [{ failed: true }],
    });
    expect(await new Run(project).plugin()).toBe('new');
  });

  it('does not pass for a package without a key', async () => {
    const { project, registry } = await published();
    await registry.addProvider('acme/demo', '2.0.0', demoPackage('a'), { fields: { signing_keys: 'down' } });
    expect(await new Run(project, {}, OPENTOFU).plugin('registry.opentofu.org/acme/demo')).toContain('The answer of');
  });
});

it('takes localterraform.com for the host of the cloud block', async () => {
  const { project, registry } = await published();
  project.write({ 'main.tf': `terraform {\n  cloud { hostname = "${registry.host}" }\n}\n` });
  expect(await new Run(project).plugin('localterraform.com/acme/demo')).toBe('new');
});

describe('a network mirror', () => {
  it('serves with its own token, and is not asked on a warm run', async () => {
    const { project, registry } = await published(lockFile('1.9.0', [OLD.h1]));
    registry.configure(project, `${registry.asMirror}credentials "${registry.host}" { token = "hunter2" }`);
    registry.guard(/^\/mirror/, 'Bearer hunter2');
    expect(await new Run(project).plugin()).toBe('old');
    registry.requests.length = 0;
    expect(await new Run(project).plugin()).toBe('old');
    expect(registry.requests).toEqual([]);
  });

  it.each([
    { hashes: undefined, lock: [], want: 'new' },
    { hashes: [OLD.h1], lock: [], want: 'does not match the hashes that the mirror' },
    { hashes: undefined, lock: [OLD.h1], want: 'matches none of the hashes in the lock file' },
    { hashes: [OLD.h1, lockHashesOf(demoPackage('new')).zh], lock: [OLD.h1], want: 'though its source said so' },
  ])('that lists $hashes, with $lock locked: $want', async ({ hashes, lock, want }) => {
    const { project, registry } = await published(lockFile('1.10.0', lock));
    registry.configure(project, registry.asMirror);
    const url = `/files/acme/demo/1.10.0/terraform-provider-demo_1.10.0_${PLATFORM}.zip`;
    registry.serve(`/mirror/${DEMO}/1.10.0.json`, json({ archives: { [PLATFORM]: { url, hashes } } }));
    expect(await new Run(project).plugin()).toContain(want);
  });

  it('gets the login in its URL, which is shown nowhere and sent to no other host', async () => {
    const { project, registry } = await published();
    const loggedIn = (password: string) =>
      registry.configure(project, registry.asMirror.replace('://', `://me:${password}@`));
    registry.guard(/./, `Basic ${btoa('me:hunter@2')}`);
    loggedIn('hunter3');
    const refusal = await new Run(project).plugin();
    expect(refusal).toContain('Check the login in the url');
    expect(refusal).not.toContain('hunter');
    loggedIn('hunter%402');
    expect(await new Run(project).plugin()).toBe('new');
    const other = await TestRegistry.start(new Project());
    const url = other.serve('/old.zip', { body: zipOf(demoPackage('old')) });
    registry.serve(`/mirror/${DEMO}/1.9.0.json`, json({ archives: { [PLATFORM]: { url } } }));
    expect(await new Run(project).plugin(DEMO, '1.9.0')).toBe('old');
    expect(other.requests).toEqual([{ path: '/old.zip', authorization: undefined }]);
    expect(filesBelow(project.path('../cache')).filter((file) => readFileSync(file).includes('hunter'))).toEqual([]);
  });

  it('is weighed against the other methods, and offline leaves the choice to them', async () => {
    const { project, registry } = await published(unpacked('../mirror', '1.0.0', demoPackage('local')));
    registry.configure(project, registry.asMirror.replace('{', '{\n  filesystem_mirror { path = "../mirror" }'));
    expect(await new Run(project, { offline: true }).plugin()).toBe('local');
    expect(await new Run(project).plugin()).toBe('new');
  });
});
