import { chmodSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { PLATFORM } from '../../src/host/index.js';
import type { Options } from '../../src/options/index.js';
import { Project } from '../support/project.js';

const REFUSED = ['provider-not-allowed'];
const STARTED = 'started';

const packageOf = (source: string): string => `registry.terraform.io/${source}/1.0.0/${PLATFORM}`;
const PACKAGE = packageOf('acme/planted');
const mirrorAt = (path: string): string => `provider_installation {\n  filesystem_mirror { path = "${path}" }\n}\n`;

function repository(source = 'acme/planted'): Project {
  const main = `terraform {\n  required_providers {\n    planted = { source = "${source}" }\n  }\n}\n`;
  return Project.committed({ 'main.tf': `${main}resource "planted_thing" "a" {}\n`, '../home/cli.tfrc': '' });
}

function plant(project: Project, folder: string): void {
  const file = `${folder}/terraform-provider-planted`;
  project.write({ [file]: `#!/bin/sh\necho ${STARTED}\n` });
  chmodSync(project.path(file), 0o755);
}

async function outcome(project: Project, options?: Options): Promise<string | string[]> {
  const { roots } = await project.validate(options);
  const findings = roots.flatMap((root) => root.findings);
  return findings.some(({ detail }) => detail.includes(`it said "${STARTED}"`))
    ? STARTED
    : findings.map(({ code }) => code);
}

describe('a plugin that the repository decides', () => {
  it.each<[string, (project: Project) => void]>([
    ['in terraform.d/plugins', (project) => plant(project, `terraform.d/plugins/${PACKAGE}`)],
    ['in .terraform', (project) => plant(project, `.terraform/providers/${PACKAGE}`)],
    [
      'in a mirror',
      (project) => {
        plant(project, `vendor/${PACKAGE}`);
        project.write({ '../home/cli.tfrc': mirrorAt(project.path('vendor')) });
      },
    ],
    [
      'under dev_overrides',
      (project) => {
        plant(project, 'bin');
        const overrides = `dev_overrides { "acme/planted" = "${project.path('bin')}" }`;
        project.write({ '../home/cli.tfrc': `provider_installation {\n  ${overrides}\n}\n` });
      },
    ],
    [
      'by a link that leads out of the checkout',
      (project) => {
        plant(project, `../elsewhere/${PACKAGE}`);
        project.link('terraform.d/plugins', project.path('../elsewhere'));
      },
    ],
    [
      'by a link from outside',
      (project) => {
        plant(project, `vendor/${PACKAGE}`);
        project.link('../home/.terraform.d/plugins', project.path('vendor'));
      },
    ],
    [
      'by a CLI configuration',
      (project) => {
        plant(project, `../elsewhere/${PACKAGE}`);
        project.write({ '.terraformrc': mirrorAt(project.path('../elsewhere')) });
        project.environment.TF_CLI_CONFIG_FILE = project.path('.terraformrc');
      },
    ],
    [
      'as the zip from which init unpacked it',
      (project) => {
        const zip = `terraform.d/plugins/registry.terraform.io/acme/planted/terraform-provider-planted_1.0.0_${PLATFORM}.zip`;
        project.write({ [zip]: '', '.gitignore': '.terraform\n' });
        plant(project, `.terraform/providers/${PACKAGE}`);
      },
    ],
  ])('starts only once it is named: %s', async (_, prepare) => {
    const project = repository();
    prepare(project);
    project.commit();
    const codes = await outcome(project);
    expect(codes).toEqual(readdirSync(project.directory).includes('bin') ? ['provider-override', ...REFUSED] : REFUSED);
    expect(await outcome(project, { allowedProviders: ['acme/planted'] })).toBe(STARTED);
  });

  it.each([
    { source: 'acme/planted', glob: '*', want: REFUSED },
    { source: 'acme/planted', glob: '**', want: REFUSED },
    { source: 'acme/planted', glob: 'registry.terraform.io/*/*', want: REFUSED },
    { source: 'acme/planted', glob: 'acme/*', want: STARTED },
    { source: 'hashicorp/planted', glob: 'hashicorp/*', want: REFUSED },
    { source: 'hashicorp/planted', glob: 'registry.terraform.io/HashiCorp/planted', want: STARTED },
  ])('$source, allowing $glob: $want', async ({ source, glob, want }) => {
    const project = repository(source);
    plant(project, `terraform.d/plugins/${packageOf(source)}`);
    project.commit();
    expect(await outcome(project, { allowedProviders: [glob] })).toEqual(want);
  });
});

it.each([
  { name: 'git does not track it', change: (): void => undefined, want: STARTED },
  { name: 'there is no repository', change: (project: Project) => project.write({ '.git': null }), want: STARTED },
  {
    name: 'git fails',
    change: (project: Project) => project.write({ '.git/index': 'damaged'.repeat(9) }),
    want: REFUSED,
  },
  {
    name: 'a runner has the commit with no repository',
    change: (project: Project): void => {
      project.write({ '.git': null });
      project.environment.GITHUB_ACTIONS = 'true';
    },
    want: REFUSED,
  },
])('a plugin in .terraform, when $name: $want', async ({ change, want }) => {
  const project = repository();
  plant(project, `.terraform/providers/${PACKAGE}`);
  change(project);
  expect(await outcome(project)).toEqual(want);
});
