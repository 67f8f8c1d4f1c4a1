import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';
import { describe, expect, it } from 'vitest';
import { Project, type Files } from '../support/project.js';
import { json, TestRegistry } from '../support/registry.js';
import { sha256, tarOf, zipOf } from '../support/registry-archives.js';
import { ASKING_LINE, filesBelow, Run } from './harness.js';

const VPC = 'acme/vpc/aws';
const FILES = { 'main.tf': 'top', 'modules/é b/main.tf': 'inner' };
const UNAVAILABLE = 'module-unavailable: Failed to download module';
const LEFT_OUT = {
  titles: ['module-unchecked: Module not installed'],
  unchecked: [{ what: 'module.network', failed: false }],
};

async function published(files: Files = {}): Promise<{ project: Project; registry: TestRegistry }> {
  const project = new Project(files);
  project.environment.TF_REGISTRY_DISCOVERY_RETRY = '0';
  const registry = await TestRegistry.start(project);
  for (const version of ['1.0.0', '1.10.0', '1.2.0', '2.0.0-rc1'])
    registry.addModule(VPC, version, { ...FILES, 'main.tf': version });
  return { project, registry };
}

describe('a registry module', () => {
  it.each([
    { source: VPC, constraint: undefined, main: '1.10.0' },
    { source: VPC, constraint: '< 1.10', main: '1.2.0' },
    { source: VPC, constraint: '2.0.0-rc1', main: '2.0.0-rc1' },
    { source: `${VPC}//modules/é b`, constraint: '1.0', main: 'inner' },
  ])('$source at $constraint is $main', async ({ source, constraint, main }) => {
    expect(await new Run((await published()).project).module(source, constraint)).toMatchObject({ main, titles: [] });
  });

  it('is fetched once for all its callers, and not at all on a warm or offline run', async () => {
    const { project, registry } = await published();
    const run = new Run(project);
    await Promise.all([run.module(VPC), run.module(VPC, '> 1'), run.module(`${VPC}//modules/é b`)]);
    expect(await new Run(project).module(VPC)).toMatchObject({ version: '1.10.0' });
    expect(await new Run(project, { offline: true }).module(VPC)).toMatchObject({ version: '1.10.0' });
    expect(await new Run(project, { offline: true }).module(VPC, '1.0.0')).toMatchObject(LEFT_OUT);
    expect(registry.requests.map(({ path }) => path.split('/').at(-1))).toEqual([
      'versions',
      'download',
      '1.10.0.tar.gz',
    ]);
  });

  it('may be located in a body, with a subdirectory, and take the token of its own registry', async () => {
    const { project, registry } = await published();
    registry.configure(project, `credentials "${registry.host}" { token = "hunter2" }`);
    registry.serve('/archive', { body: zipOf(FILES) });
    registry.guard(/./, 'Bearer hunter2');
    registry.serve(
      `/v1/modules/${VPC}/1.10.0/download`,
      json({ location: '/archive//modules', use_registry_credentials: true }),
    );
    expect(await new Run(project).module(`${registry.host}/${VPC}//é b`)).toMatchObject({ main: 'inner' });
  });

  it.each([
    ['zip', zipOf(FILES)],
    ['tar', tarOf(FILES)],
    ['tar.gz', gzipSync(tarOf(FILES))],
    ...(spawnSync('xz', ['--version']).error ? [] : [['tar.xz', execFileSync('xz', { input: tarOf(FILES) })] as const]),
  ])('may be a %s that only its content tells', async (_, body) => {
    const { project, registry } = await published();
    const location = registry.serve('/blobs/1', { body });
    registry.serve(`/v1/modules/${VPC}/1.10.0/download`, json({ location, use_registry_credentials: false }));
    expect(await new Run(project).module(VPC)).toMatchObject({ titles: [], main: 'top' });
  });

  it('is found below a service URL with no final slash', async () => {
    const { project, registry } = await published();
    registry.serve('/.well-known/terraform.json', json({ 'modules.v1': `${registry.url}/v1/modules` }));
    expect(await new Run(project).module(`${registry.host}/${VPC}`)).toMatchObject({ main: '1.10.0' });
  });

  it.each([
    ['v1.0.0', '1.0.0'],
    ['1.0', '1.0.0'],
    ['v1.2', '1.2.0'],
    ['v2.0-rc1', '2.0.0-rc1'],
  ])('that is listed as %s is asked for as %s', async (listed, version) => {
    const { project, registry } = await published();
    registry.serve(`/v1/modules/${VPC}/versions`, json({ modules: [{ versions: [{ version: listed }] }] }));
    expect(await new Run(project).module(VPC, version)).toMatchObject({ main: version, version });
  });

  it('is kept where it may be shared only when it is public', async () => {
    const { project, registry } = await published();
    expect((await new Run(project).module(VPC)).directory).toContain('/cache/modules/');
    expect((await new Run(project).module(`${registry.host}/${VPC}`)).directory).toContain('/cache/private/');
    project.environment.TF_TOKEN_registry_terraform_io = 'hunter2';
    expect((await new Run(project).module(VPC)).directory).toContain('/cache/private/');
  });

  it('follows an override beyond its constraint', async () => {
    const overrides = new Map([[`registry.terraform.io/${VPC}`, '1.10.0']]);
    const run = new Run((await published()).project, { resolution: { fresh: true, versions: 'newest', overrides } });
    expect(await run.module(VPC, '1.0.0')).toMatchObject({ version: '1.10.0' });
  });

  it.each([
    {
      source: 'modules/vpc/aws',
      want: 'module-unavailable: Module not found',
      told: 'a local folder starts with "./"',
    },
    {
      source: VPC,
      constraint: '> 2',
      want: 'no-matching-version: Unresolvable module version constraint',
      told: 'The newest is 1.10.0',
    },
    {
      source: `${VPC}//moduls`,
      want: 'invalid-module-source: Failed to expand subdir globs',
      told: 'Did you mean "modules"?',
    },
  ])('gives $want', async ({ source, constraint, want, told }) => {
    const outcome = await new Run((await published()).project).module(source, constraint);
    expect(outcome).toMatchObject({ titles: [want], detail: expect.stringContaining(told) });
  });

  it.each([
    { at: /versions$/, fault: { status: 401 }, told: 'Put a token for registry.terraform.io' },
    { at: /download$/, fault: { status: 429 }, told: 'it answered 429' },
    { at: /download$/, fault: { status: 204 }, told: 'does not say where the module is' },
    { at: /gz$/, fault: { status: 404 }, told: 'answered 404' },
    { at: /gz$/, fault: { status: 500 }, told: 'it answered 500' },
    { at: /gz$/, fault: 'cut', told: 'Could not get' },
    { at: /gz$/, fault: { body: gzipSync(tarOf(FILES)).subarray(0, 90) }, told: 'could not be unpacked' },
    { at: /gz$/, fault: { body: '' }, told: 'could not be unpacked' },
    { at: /gz$/, fault: { body: gzipSync('{"errors":["down"]}') }, told: 'could not be unpacked' },
    { at: /gz$/, fault: { body: '<html>Sign in</html>' }, told: 'could not be unpacked' },
  ] as const)('fails once, on the asking line, with: $told', async ({ at, fault, told }) => {
    const { project, registry } = await published();
    registry.fail(at, fault, 1);
    expect(await new Run(project).module(VPC)).toMatchObject({
      diagnostics: [{ code: 'module-unavailable', subject: ASKING_LINE, detail: expect.stringContaining(told) }],
      unchecked: [{ what: 'module.network', failed: true }],
    });
    expect(await new Run(project).module(VPC)).toMatchObject({ main: '1.10.0' });
  });
});

describe('localterraform.com', () => {
  const SOURCE = `localterraform.com/${VPC}`;
  const settings = (block: string): string => `terraform {\n  ${block}\n}\n`;

  it.each<[string, (host: string) => Files, boolean?]>([
    ['a cloud block', (host) => ({ 'a.tf': settings(`cloud { hostname = "${host}" }`) })],
    ['a remote backend', (host) => ({ 'a.tf': settings(`backend "remote" { hostname = "${host}" }`) })],
    ['JSON', (hostname) => ({ 'a.tf.json': JSON.stringify({ terraform: { cloud: { hostname } } }) })],
    [
      'an override',
      (host) => ({ 'z.tf': settings('cloud {}'), 'override.tf': settings(`cloud { hostname = "${host}" }`) }),
    ],
    ['TF_CLOUD_HOSTNAME', () => ({ 'a.tf': settings('cloud {}') }), true],
  ])('is the host that %s names, and gets its token', async (_, files, isInEnvironment) => {
    const { project, registry } = await published();
    registry.configure(project, `credentials "${registry.host}" { token = "hunter2" }`);
    registry.guard(/v1/, 'Bearer hunter2');
    project.write(files(registry.host));
    project.environment.TF_CLOUD_HOSTNAME = isInEnvironment ? registry.host : undefined;
    expect(await new Run(project).module(SOURCE)).toMatchObject({ titles: [], main: '1.10.0' });
  });

  it.each(['app.terraform.io', 'localterraform.com'])('follows a host block for %s', async (host) => {
    const { project, registry } = await published(
      host === 'localterraform.com' ? {} : { 'a.tf': settings('cloud {}') },
    );
    registry.configure(project, `host "${host}" { services = { "modules.v1" = "${registry.url}/v1/modules/" } }`);
    expect(await new Run(project).module(SOURCE)).toMatchObject({ titles: [], main: '1.10.0' });
  });

  it('is left out, with the reason, where the root names no such host', async () => {
    const project = new Project({ 'a.tf': settings('backend "local" {}') });
    expect(await new Run(project, { offline: true }).module(SOURCE)).toMatchObject({
      ...LEFT_OUT,
      detail: expect.stringContaining('TF_CLOUD_HOSTNAME'),
    });
  });
});

describe('an http source', () => {
  const zip = zipOf(FILES);
  const padded = (archive: Buffer): Buffer => Buffer.concat([archive, Buffer.alloc(3000, 'stray\n')]);
  const serving = async (
    path: string,
    body: Buffer,
  ): Promise<{ project: Project; registry: TestRegistry; url: string }> => {
    const { project, registry } = await published();
    return { project, registry, url: registry.serve(path, { body }) };
  };

  it.each([
    { path: '/m.zip', suffix: '', body: zip },
    {
      path: '/m.tgz',
      suffix: '',
      body: gzipSync(tarOf({ './main.tf': 'top', large: Buffer.alloc(3_000_000), empty: '' })),
    },
    { path: '/m', suffix: `?archive=zip&checksum=sha256:${sha256(zip)}`, body: zip },
    { path: '/m.tar.gz', suffix: '//vpc-*', body: gzipSync(tarOf({ 'vpc-1.0/main.tf': 'top' })) },
    { path: '/slashes.zip', suffix: '', body: zipOf({ '/': '', '//main.tf': 'top' }) },
    { path: '/slashes.tar', suffix: '', body: tarOf({ '/': '', '/main.tf': 'top' }) },
    { path: '/padded.zip', suffix: '', body: padded(zip) },
    { path: '/padded.tar', suffix: '', body: padded(tarOf(FILES)) },
    { path: '/padded.tgz', suffix: '', body: padded(gzipSync(tarOf(FILES))) },
    { path: '/padded-inside.tgz', suffix: '', body: gzipSync(padded(tarOf(FILES))) },
  ])('unpacks $path with $suffix', async ({ path, suffix, body }) => {
    const { project, url } = await serving(path, body);
    expect(await new Run(project).module(url + suffix)).toMatchObject({ titles: [], main: 'top' });
  });

  it('is fetched once in every run, unless a checksum pins it', async () => {
    const { project, registry, url } = await serving('/m.zip', zip);
    const pinned = `${url}?checksum=sha256:${sha256(zip)}`;
    const run = new Run(project);
    const [{ directory }] = await Promise.all([run.module(url), run.module(url), run.module(pinned)]);
    expect(await new Run(project).module(url)).toMatchObject({ directory, unchecked: [] });
    registry.serve('/m.zip', { body: zipOf({ 'main.tf': 'changed' }) });
    expect(await new Run(project).module(url)).toMatchObject({ main: 'changed' });
    expect(await new Run(project).module(pinned)).toMatchObject({ main: 'top', unchecked: [] });
    expect(await new Run(project, { offline: true }).module(url)).toMatchObject({
      main: 'changed',
      unchecked: [{ reason: expect.stringContaining('An old copy'), failed: false }],
    });
    expect(registry.requests).toHaveLength(4);
  });

  it.skipIf(spawnSync('xz', ['--version']).error)('unpacks xz with the program of that name', async () => {
    const { project, url } = await serving('/m.tar.xz', execFileSync('xz', { input: tarOf(FILES) }));
    expect(await new Run(project).module(url)).toMatchObject({ main: 'top' });
  });

  it('is kept where it may be shared only when nothing was shown to get it', async () => {
    const { project, registry, url } = await serving('/m.zip', zip);
    const page = registry.serve('/page', { headers: { 'x-terraform-get': `${url}?signature=a` } });
    const isShared = async (source: string) => (await new Run(project).module(source)).directory?.includes('/modules/');
    const withLogin = (address: string): string => address.replace('://', '://me:a@');
    for (const source of [`${url}?token=a`, withLogin(url), `${page}?token=a`, withLogin(page)]) {
      expect(await isShared(source)).toBe(false);
    }
    project.write({ '../home/.netrc': 'machine 127.0.0.1 login me password a\n' });
    expect([await isShared(url), await isShared(VPC)]).toEqual([false, false]);
    project.write({ '../home/.netrc': null });
    expect([await isShared(url), await isShared(page)]).toEqual([true, true]);
  });

  it('follows pages that point on, but not for ever', async () => {
    const { project, registry, url } = await serving('/m.zip', zip);
    registry.serve('/second', { body: `<html><meta content="${url}//modules" name="terraform-get"></html>` });
    const first = registry.serve('/first', { headers: { 'x-terraform-get': './second' } });
    const loop = registry.serve('/loop', { headers: { 'x-terraform-get': '/loop' } });
    expect(await new Run(project).module(`${first}//é b`)).toMatchObject({ main: 'inner' });
    expect((await new Run(project).module(loop)).detail).toContain('without end');
  });

  it('logs in from the URL or from .netrc, and shows no password', async () => {
    const { project, registry, url } = await serving('/m.zip', zip);
    registry.guard(/zip/, `Basic ${btoa('me:p@ss')}`);
    expect(await new Run(project).module(url.replace('://', '://me:p%40ss@'))).toMatchObject({ main: 'top' });
    const refused = await new Run(project).module(`${url.replace('://', '://me:hunter2@')}?signature=hunter2`);
    expect(refused.detail).toContain('answered 401');
    expect(refused.detail).not.toContain('hunter2');
    project.write({
      '../home/.netrc': 'machine other login a password b\nmachine 127.0.0.1\n  login me\n  password p@ss\n',
    });
    expect(await new Run(project).module(url)).toMatchObject({ main: 'top' });
  });

  it.each([
    { path: '/m.zip', suffix: `?checksum=sha256:${sha256('other')}`, body: zip, told: 'does not match the checksum' },
    { path: '/m.zip', suffix: '', body: zipOf({ '../../../planted': '' }), told: 'lies outside its folder' },
    { path: '/m.zip', suffix: '', body: zipOf({ '/../../../planted': '' }), told: 'lies outside its folder' },
    { path: '/m.zip', suffix: '', body: zipOf({ '..\\..\\..\\planted': '' }), told: 'lies outside its folder' },
    { path: '/m.zip', suffix: '', body: Buffer.alloc(0), told: 'could not be unpacked' },
    {
      path: '/m.tar',
      suffix: '',
      body: tarOf({ 'a/../../../../planted': '', more: 'x' }),
      told: 'lies outside its folder',
    },
    {
      path: '/m.tar',
      suffix: '',
      body: tarOf({ 'main.tf': 'x'.repeat(2000) }).subarray(0, 1024),
      told: 'could not be unpacked',
    },
  ])('refuses $path that $told', async ({ path, suffix, body, told }) => {
    const { project, url } = await serving(path, body);
    expect(await new Run(project).module(url + suffix)).toMatchObject({
      titles: [UNAVAILABLE],
      detail: expect.stringContaining(told),
    });
    expect(filesBelow(project.outside).filter((file) => file.endsWith('planted'))).toEqual([]);
  });

  it.each([
    ['zip', zipOf],
    ['tar', tarOf],
  ] as const)('keeps an absolute name in a %s inside the package', async (format, pack) => {
    const { project, registry } = await published();
    const body = pack({ 'main.tf': 'top', [project.path('planted')]: '' });
    const { directory } = await new Run(project).module(registry.serve(`/m.${format}`, { body }));
    expect(filesBelow(project.outside).filter((file) => file.endsWith('planted'))).toEqual([
      `${directory}${project.path('planted')}`,
    ]);
  });

  it('makes no links, so that nothing is written or read through one', async () => {
    const { project, registry } = await published();
    const body = tarOf(
      { 'main.tf': 'top', 'out/planted': '' },
      { out: project.directory, 'secret.tf': project.path('../home/cli.tfrc') },
    );
    const { directory = '' } = await new Run(project).module(registry.serve('/m.tar', { body }));
    expect([readdirSync(directory), readdirSync(project.directory)]).toEqual([['main.tf', 'out'], []]);
  });

  it('names the limit that an archive passes, before it unpacks that much', async () => {
    const header = Buffer.alloc(512);
    new Header({ path: 'huge', type: 'File', size: 5 * 1024 ** 3 }).encode(header);
    const { project, url } = await serving('/m.tgz', gzipSync(header));
    expect((await new Run(project).module(url)).detail).toContain('more than 4,294,967,296 unpacked bytes');
  });
});

describe('.terraform/modules', () => {
  const installed = (record: Record<string, string>): Files => ({
    '.terraform/modules/modules.json': JSON.stringify({
      Modules: [{ Key: 'network', Dir: '.terraform/modules/network', ...record }],
    }),
    '.terraform/modules/network/main.tf': 'installed',
  });
  const FROM_REGISTRY = { Source: `registry.terraform.io/${VPC}`, Version: '1.0.0' };
  const S3 = 's3::https://bucket.invalid/m.zip';

  it.each([
    { record: FROM_REGISTRY, source: VPC, constraint: '~> 1.0', main: 'installed' },
    { record: FROM_REGISTRY, source: VPC, constraint: '> 1.0', main: '1.10.0' },
    { record: { ...FROM_REGISTRY, Source: 'registry.terraform.io/acme/other/aws' }, source: VPC, main: '1.10.0' },
    {
      record: { Source: 'git::ssh://git@git.invalid/r?depth=1&ref=a%2Fb' },
      source: 'git@git.invalid:r?ref=a/b&depth=1',
      main: 'installed',
    },
    { record: { Source: S3 }, source: S3, main: 'installed' },
  ])('with $record serves $source at $constraint as $main', async ({ record, source, constraint, main }) => {
    expect(await new Run((await published(installed(record))).project).module(source, constraint)).toMatchObject({
      main,
    });
  });

  it('is passed over in a fresh run', async () => {
    const run = new Run((await published(installed(FROM_REGISTRY))).project, {
      resolution: { fresh: true, versions: 'locked' },
    });
    expect(await run.module(VPC)).toMatchObject({ main: '1.10.0' });
  });

  it('cannot point outside the repository, by its manifest or by a link', async () => {
    const project = new Project({ ...installed({ Source: S3, Dir: '../home' }), '../home/main.tf': 'secret' });
    expect(await new Run(project).module(S3)).toMatchObject(LEFT_OUT);
    project.write(installed({ Source: S3 }));
    project.write({ '.terraform/modules/network': null });
    project.link('.terraform/modules/network', project.path('../home'));
    expect(await new Run(project).module(S3)).toMatchObject(LEFT_OUT);
  });

  it.each([S3, 'gcs::https://bucket.invalid/m', 'hg::https://hg.invalid/m', 'oci://oci.invalid/m'])(
    'when absent leaves %s unchecked',
    async (source) => {
      expect(await new Run(new Project()).module(source)).toMatchObject(LEFT_OUT);
    },
  );
});
