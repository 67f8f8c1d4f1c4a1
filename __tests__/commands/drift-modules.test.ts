import { describe, expect, it } from 'vitest';
import { findingsOf, Project } from '../support/project.js';
import { json, TestRegistry } from '../support/registry.js';

const NAME = 'acme/network/aws';
const ADDRESS = `registry.terraform.io/${NAME}`;
const ORIGINAL = { 'main.tf': 'variable "cidr" {}\n' };
const NEEDS_ZONE = { 'main.tf': 'variable "cidr" {}\nvariable "zone" {}\n' };

function calling(constraint: string, name = NAME, label = 'network'): string {
  return `module "${label}" {\n  source  = "${name}"\n  version = "${constraint}"\n  cidr    = "10.0.0.0/16"\n}\n`;
}

async function withReleases(main: string, releases: Record<string, Record<string, string>>) {
  const project = new Project({ 'main.tf': main });
  const registry = await TestRegistry.start(project);
  for (const [version, files] of Object.entries(releases)) registry.addModule(NAME, version, files);
  return { project, registry };
}

describe('drift in a registry module', () => {
  it('is none while the newest allowed version still fits', async () => {
    const { project } = await withReleases(calling('~> 1.0'), { '1.0.0': ORIGINAL, '1.1.0': ORIGINAL });
    expect(await project.drift()).toMatchObject({ failureReason: undefined, roots: [{ findings: [], upgrades: [] }] });
  });

  it('is found when a release adds a required variable, though the cache remembers the old list', async () => {
    const { project, registry } = await withReleases(calling('~> 1.0'), { '1.0.0': ORIGINAL });
    await project.validate();
    registry.addModule(NAME, '1.1.0', NEEDS_ZONE);
    const report = await project.drift();
    expect(project.brief(findingsOf(report))).toEqual(['main.tf:1 Missing required argument']);
    expect(findingsOf(report)).toMatchObject([
      { stage: 'drift', detail: expect.stringContaining(`${ADDRESS} moves from 1.0.0 to 1.1.0`) },
    ]);
    expect(report.failureReason).toBe('drift');
  });

  it('names the release that broke it, on a runner that has never seen an older one', async () => {
    const releases = {
      '0.9.0': NEEDS_ZONE,
      '1.0.0': ORIGINAL,
      '1.2.0': ORIGINAL,
      '1.9.0': NEEDS_ZONE,
      '1.10.0': NEEDS_ZONE,
    };
    const { project } = await withReleases(calling('~> 1.0'), releases);
    expect(findingsOf(await project.drift())).toMatchObject([
      { stage: 'drift', detail: expect.stringContaining('from 1.2.0 to 1.9.0') },
    ]);
  });

  it('names only the dependency that explains it when two have moved', async () => {
    const other = 'acme/other/aws';
    const { project, registry } = await withReleases(calling('~> 1.0', other, 'other') + calling('~> 1.0'), {
      '1.0.0': ORIGINAL,
    });
    registry.addModule(other, '1.0.0', ORIGINAL);
    await project.validate();
    registry.addModule(other, '1.5.0', ORIGINAL);
    registry.addModule(NAME, '1.1.0', NEEDS_ZONE);
    const details = findingsOf(await project.drift()).map(({ detail }) => detail);
    expect(details).toEqual([expect.stringContaining(`when ${ADDRESS} moves from 1.0.0 to 1.1.0,`)]);
  });

  it('is not blamed for a mistake that every version has', async () => {
    const { project } = await withReleases(calling('~> 1.0'), { '1.0.0': NEEDS_ZONE, '1.1.0': NEEDS_ZONE });
    const report = await project.drift();
    expect(findingsOf(report)).toMatchObject([{ stage: 'validate' }]);
    expect(report.failureReason).toBe('validate-failed');
  });

  it.each([
    { files: NEEDS_ZONE, findings: [{ summary: 'Missing required argument' }] },
    { files: ORIGINAL, findings: [] },
  ])('previews a newer major without failing: $findings.length findings', async ({ files, findings }) => {
    const { project } = await withReleases(calling('1.0.0'), { '1.0.0': ORIGINAL, '2.3.0': files, '3.0.0-beta': {} });
    expect(await project.drift({ failOn: 'warning' })).toMatchObject({
      failureReason: undefined,
      roots: [{ upgrades: [{ dependency: ADDRESS, from: '1.0.0', to: '2.3.0', findings, notChecked: undefined }] }],
    });
  });

  it('says when a newer major could not be tried', async () => {
    const { project, registry } = await withReleases(calling('1.0.0'), { '1.0.0': ORIGINAL, '2.0.0': ORIGINAL });
    registry.fail(/2\.0\.0/, { status: 404 });
    expect(await project.drift()).toMatchObject({
      failureReason: undefined,
      roots: [{ upgrades: [{ notChecked: expect.stringContaining('could not be had') }] }],
    });
  });

  it('is incomplete in an outage, though the cache could answer', async () => {
    const { project, registry } = await withReleases(calling('~> 1.0'), { '1.0.0': ORIGINAL });
    await project.validate();
    registry.fail(/./, { status: 503, headers: { 'retry-after': '0' } });
    const { exitCode, stdout } = await project.cli(['drift']);
    expect([exitCode, stdout]).toEqual([2, expect.stringContaining('module-unavailable')]);
  });

  it('is listed as unchecked when offline', async () => {
    const report = await new Project({ 'main.tf': '' }).drift({ offline: true });
    expect(report.roots[0]?.unchecked).toMatchObject([{ what: 'dependency drift', failed: false }]);
  });
});

it('finds drift when the branch of a git module moves', async () => {
  const upstream = Project.committed(ORIGINAL);
  const source = `git::file://${upstream.directory}?ref=main`;
  const project = new Project({ 'main.tf': `module "m" {\n  source = "${source}"\n  cidr = ""\n}\n` });
  await project.validate();
  upstream.commit(NEEDS_ZONE);
  expect(findingsOf(await project.drift())).toMatchObject([
    { stage: 'drift', summary: 'Missing required argument', detail: expect.stringContaining('?ref=main') },
  ]);
});

it('finds drift below a called module and in a Terragrunt unit, and has a line for each folder', async () => {
  const { project, registry } = await withReleases('module "app" { source = "./app" }\n', { '1.0.0': ORIGINAL });
  project.write({
    'app/main.tf': calling('~> 1.0'),
    'live/terragrunt.hcl': 'terraform { source = "../service" }\n',
    'service/main.tf': calling('~> 1.0'),
  });
  registry.addModule(NAME, '1.1.0', NEEDS_ZONE);
  const report = await project.drift({ recursive: true });
  expect(
    report.roots.map(({ root, role, findings }) => [root, role, project.brief(findings), findings[0]?.stage]),
  ).toEqual([
    ['.', 'root', ['app/main.tf:1 Missing required argument'], 'drift'],
    ['app', 'module', [], undefined],
    ['live', 'unit', ['service/main.tf:1 Missing required argument'], 'drift'],
    ['service', 'module', [], undefined],
  ]);
});

describe('a drift run whose registry answers 200 with something else than was asked', () => {
  const ANSWERS = [{ errors: ['Rate limit exceeded'] }, { message: 'Sign in' }, [[]], null, 'down'];

  it.each([
    ...ANSWERS,
    { modules: [] },
    { modules: [{}] },
    { modules: [{ versions: ['1.0.0'] }] },
    { modules: [{ versions: [{ version: '1.0.0' }] }], errors: ['Some versions could not be listed'] },
  ])('is incomplete, for the versions %j of a module', async (answer) => {
    const { project, registry } = await withReleases(calling('~> 1.0'), { '1.0.0': ORIGINAL });
    await project.validate();
    registry.fail(/versions$/, json(answer), 1);
    const report = await project.drift();
    expect([report.failureReason, findingsOf(report).map(({ code }) => code)]).toEqual([
      'incomplete',
      ['module-unavailable'],
    ]);
    // The answer is not remembered.
    expect(findingsOf(await project.validate({ offline: true }))).toEqual([]);
  });
});
