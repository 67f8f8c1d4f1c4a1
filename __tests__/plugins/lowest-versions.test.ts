import { describe, expect, it } from 'vitest';
import { findingsOf, Project, type Files } from '../support/project.js';

const NEWER = 'Newer than the required provider version';

/** The mirror has tls 3.1.0 and 4.3.0, and the first wants a `url` and knows no `content`. */
function using(constraint: string, more = ''): string {
  return `terraform {
  required_providers {
    tls = { source = "hashicorp/tls", version = "${constraint}" }
  }
}
data "tls_certificate" "a" {
  content = "text"
}
${more}`;
}

function mirrored(project: Project): Project {
  project.write({
    '../home/cli.tfrc': `provider_installation {\n  filesystem_mirror { path = "${process.env.PEERS}/plugins" }\n}\n`,
  });
  return project;
}

const projectOf = (files: Files) => mirrored(new Project(files));

describe('--minimum-versions', () => {
  const options = { minimumVersions: true };

  it('warns of what only the lowest version rejects, whatever is locked', async () => {
    const project = projectOf({
      'main.tf': using('>= 3.0', 'output "o" { value = local.missing }\n'),
      '.terraform.lock.hcl': 'provider "registry.terraform.io/hashicorp/tls" {\n  version = "4.3.0"\n}\n',
    });
    const undeclared = 'main.tf:9 Reference to undeclared local value';
    expect(project.brief(findingsOf(await project.validate()))).toEqual([undeclared]);
    const findings = findingsOf(await project.validate(options));
    expect(project.brief(findings)).toEqual([undeclared, `main.tf:6 ${NEWER}`, `main.tf:7 ${NEWER}`]);
    expect(findings.at(-1)).toMatchObject({
      severity: 'warning',
      detail: expect.stringContaining('tls 3.1.0, with which this fails: Unsupported argument. It passes with 4.3.0.'),
    });
    expect(
      project.brief(findingsOf(await project.validate({ ...options, ignore: ['newer-than-required-provider'] }))),
    ).toEqual([undeclared]);
  });

  it.each(['>= 4.0', '< 5.0'])('is silent under the constraint %s', async (constraint) => {
    expect(findingsOf(await projectOf({ 'main.tf': using(constraint) }).validate(options))).toEqual([]);
  });

  it("holds a called module to its own constraint, not to its caller's", async () => {
    const project = projectOf({
      'main.tf': using('>= 3.0'),
      'example/main.tf': using('>= 4.0', 'module "m" { source = "../" }\n'),
    });
    const findings = findingsOf(await project.validate({ ...options, recursive: true }));
    expect(project.brief(findings)).toEqual([`main.tf:6 ${NEWER}`, `main.tf:7 ${NEWER}`]);
  });

  it('leaves to the baseline what the base had too', async () => {
    const project = mirrored(Project.committed({ 'main.tf': using('>= 3.0') }));
    const report = await project.validate({ ...options, baseline: 'HEAD', failOn: 'warning' });
    expect([report.failureReason, findingsOf(report).map(({ inBaseline }) => inBaseline)]).toEqual([
      undefined,
      [true, true],
    ]);
  });

  it('is listed as left out when offline', async () => {
    const report = await projectOf({ 'main.tf': using('>= 3.0') }).validate({ ...options, offline: true });
    expect(report.roots[0]?.unchecked.at(-1)).toMatchObject({
      what: 'the lowest allowed provider versions',
      failed: false,
    });
  });
});

it.each([
  { minimumVersions: false, stage: 'validate', failureReason: undefined },
  { minimumVersions: true, stage: 'drift', failureReason: 'drift' },
])(
  'a drift run reports the lowest versions, and with minimumVersions $minimumVersions fails for $failureReason',
  async ({ minimumVersions, stage, failureReason }) => {
    const report = await projectOf({ 'main.tf': using('>= 3.0') }).drift({ minimumVersions, failOn: 'warning' });
    expect(report).toMatchObject({ failureReason, warningCount: 2, roots: [{ findings: [{ stage }, { stage }] }] });
  },
);
