import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import recorded from '../commands/recorded-plan.json' with { type: 'json' };
import { findingsOf, Project, type Files } from '../support/project.js';

const HASHICORP = 'registry.terraform.io/hashicorp';
const MIRROR = join(process.env.PEERS ?? '', 'plugins');

const REQUEST = `resource "tls_cert_request" "a" {
  key_algorithm   = "RSA"
  private_key_pem = var.key
  subject {
    common_name = "example.com"
  }
}
variable "key" { type = string }
`;

function requiring(name: string, constraint: string, locked: string): Files {
  return {
    'versions.tf': `terraform {\n  required_providers {\n    ${name} = { source = "hashicorp/${name}", version = "${constraint}" }\n  }\n}\n`,
    '.terraform.lock.hcl': `provider "${HASHICORP}/${name}" {\n  version = "${locked}"\n}\n`,
  };
}

function withMirror(files: Files): Project {
  const project = new Project(files);
  project.environment.TF_CLI_CONFIG_FILE = process.env.TF_CLI_CONFIG_FILE;
  return project;
}

describe('drift with real providers', () => {
  it('finds that tls 4.3.0 rejects the key_algorithm that 3.1.0 needs', async () => {
    const project = withMirror({ 'main.tf': REQUEST, ...requiring('tls', '>= 3.1.0', '3.1.0') });
    expect((await project.validate()).failureReason).toBeUndefined();
    const report = await project.drift();
    expect(project.brief(findingsOf(report))).toEqual(['main.tf:2 Invalid Configuration for Read-Only Attribute']);
    expect(findingsOf(report)).toMatchObject([
      { stage: 'drift', detail: expect.stringContaining(`${HASHICORP}/tls moves from 3.1.0 to 4.3.0`) },
    ]);
    expect(report).toMatchObject({ failureReason: 'drift', roots: [{ upgrades: [] }] });
  });

  it('previews aws 6 for roots that are held to 5, without failing', async () => {
    const inRoot = (root: string, main: string): Files =>
      Object.fromEntries(
        Object.entries({ 'main.tf': main, ...requiring('aws', '~> 5.0', '5.100.0') }).map(([name, text]) => [
          `${root}/${name}`,
          text,
        ]),
      );
    const project = withMirror({
      ...inRoot('breaks', 'resource "aws_eip" "a" {\n  vpc = true\n}\n'),
      ...inRoot('clean', 'resource "aws_eip" "a" {\n  domain = "vpc"\n}\n'),
    });
    const report = await project.drift({ recursive: true });
    const upgrade = { dependency: `${HASHICORP}/aws`, from: '5.100.0', to: '6.46.0', notChecked: undefined };
    expect(report.roots.map(({ upgrades }) => upgrades)).toMatchObject([
      [{ ...upgrade, findings: [{ summary: 'Unsupported argument', location: { start: { line: 2 } } }] }],
      [{ ...upgrade, findings: [] }],
    ]);
    expect(report.failureReason).toBeUndefined();
  });

  it.each([
    { constraint: '>= 4.0.0', locked: '3.1.0', code: 'lock-conflict' },
    { constraint: '>= 3.0.0', locked: '3.2.0', code: 'locked-version-gone' },
  ])('reports $code as drift', async ({ constraint, locked, code }) => {
    const report = await withMirror(requiring('tls', constraint, locked)).drift();
    expect(findingsOf(report)).toMatchObject([{ code, stage: 'drift', detail: expect.stringContaining(locked) }]);
    expect(report.failureReason).toBe('drift');
  });

  it('reports a withdrawn version that an earlier init still has', async () => {
    const project = new Project(requiring('tls', '>= 3.0.0', '3.1.0'));
    const copyTo = (folder: string): void =>
      cpSync(join(MIRROR, HASHICORP, 'tls'), project.path(`${folder}/${HASHICORP}/tls`), { recursive: true });
    copyTo('.terraform/providers');
    copyTo('../mirror');
    rmSync(project.path(`../mirror/${HASHICORP}/tls/3.1.0`), { recursive: true });
    expect((await project.validate()).failureReason).toBeUndefined();
    expect(findingsOf(await project.drift())).toMatchObject([{ code: 'locked-version-gone', stage: 'drift' }]);
  });

  it('places the files that were edited by hand, from a plan that Terraform made', async () => {
    const project = withMirror({ ...recorded.files, 'plan.json': JSON.stringify(recorded.plan) });
    const report = await project.drift({ planFile: 'plan.json' });
    expect(project.brief(findingsOf(report))).toEqual([
      'main.tf:1 Object deleted outside of Terraform',
      'site/main.tf:1 Object deleted outside of Terraform',
    ]);
    expect(findingsOf(report)[1]?.detail).toContain('module.site["eu.west"].local_file.page[0]');
    expect(report.failureReason).toBe('drift');
    expect(JSON.stringify(report)).not.toContain('hunter2');
  });
});
