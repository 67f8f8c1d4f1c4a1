import { describe, expect, it } from 'vitest';
import type { Options } from '../../src/options/index.js';
import { Project, type Files } from '../support/project.js';
import { deployed, found, notChecked } from './layouts.js';

const APP = `variable "size" {
  type    = number
  default = 1
}
output "zone" { value = { default = 0, dev = 1, prod = 2 }[terraform.workspace] }
`;

describe('atlantis.yaml', () => {
  const withSteps = (steps: string): string =>
    `projects:\n- &a { dir: app, workflow: w, workspace: dev }\n- <<: *a\n  workspace: prod\nworkflows:\n  w:\n    plan:\n      steps: ${steps}\n`;
  const BOTH = ['app dev @dev: app/dev.tfvars', 'app prod @prod: app/prod.tfvars'];
  const GUESSED = ['app dev: app/dev.tfvars', 'app prod: app/prod.tfvars'];

  it.each<{ name: string; text: string; files?: Files; want: string[]; findings?: string[] }>([
    {
      name: 'extra arguments',
      text: withSteps('[init, plan: { extra_args: ["-var-file", "$WORKSPACE.tfvars"] }]'),
      want: BOTH,
    },
    {
      name: 'a command',
      text: withSteps('[run: "terraform plan -var-file=\'${WORKSPACE}.tfvars\' -out $PLANFILE"]'),
      want: BOTH,
    },
    {
      name: 'a command after one that is commented out or only shown',
      text: withSteps(
        '[run: "# terraform plan -var-file=old.tfvars\\necho terraform plan\\nterraform plan -var-file $WORKSPACE.tfvars # -var-file=no.tfvars"]',
      ),
      want: BOTH,
    },
    {
      name: 'a command that is only commented out',
      text: withSteps(
        '[run: "#terraform plan -var-file=old.tfvars", plan: { extra_args: [-var-file=$WORKSPACE.tfvars] }]',
      ),
      want: BOTH,
    },
    {
      name: "the server's own binary, with its output piped on",
      text: withSteps(
        '[run: "${ATLANTIS_TERRAFORM_DISTRIBUTION}$ATLANTIS_TERRAFORM_VERSION plan -var-file=dev.tfvars 2>&1 | tee -var-file=x"]',
      ),
      want: ['app dev @dev: app/dev.tfvars', 'app prod @prod: app/dev.tfvars'],
    },
    {
      name: 'a script that chooses between commands, by guessing',
      text: withSteps('[run: "if test $X; then terraform plan -var-file=none.tfvars; else terraform plan; fi"]'),
      want: BOTH,
    },
    {
      name: 'a command in another folder, by guessing',
      text: withSteps('[run: "cd other && terraform plan -var-file=none.tfvars"]'),
      want: BOTH,
    },
    {
      name: 'a script that selects the workspace',
      text: withSteps('[run: terraform workspace select prod, run: terraform plan]').replace(/- <<.*\n.*\n/, ''),
      want: ['app prod @prod:'],
    },
    {
      name: 'a variable that a command sets anew, by guessing',
      text: withSteps(
        '[env: { name: F, value: none }, env: { name: F, command: ./name.sh }, plan: { extra_args: [-var-file=$F.tfvars] }]',
      ),
      want: BOTH,
    },
    {
      name: 'an argument with a space, and two in one for a shell',
      text: withSteps('[plan: { extra_args: [-var-file, "my dev.tfvars", "-var-file prod.tfvars"] }]'),
      files: { 'app/my dev.tfvars': '' },
      want: ['dev', 'prod'].map((name) => `app ${name} @${name}: app/my dev.tfvars app/prod.tfvars`),
    },
    {
      name: 'a workflow called "default", which only those that name it use',
      text: 'projects:\n- dir: app\n- { dir: app, workspace: dev, workflow: default }\nworkflows:\n  default:\n    plan:\n      steps: [plan: { extra_args: [-var-file=dev.tfvars] }]\n',
      want: ['app default @default:', 'app dev @dev: app/dev.tfvars'],
    },
    { name: 'projects that are null', text: 'version: 3\nprojects: null\n', want: GUESSED },
    {
      name: 'settings that are null',
      text: 'projects:\n- { dir: app, workspace: ~, name: null }',
      want: ['app default @default:'],
    },
    { name: 'lone carriage returns', text: '# Ours.\rprojects:\r- dir: app\r', want: ['app default @default:'] },
    { name: 'a second document', text: 'projects:\n- dir: app\n---\n', want: ['app default @default:'] },
    {
      name: 'settings that Atlantis refuses',
      text: 'projects:\n- dir: app\n  branch: main\n  terraform_distribution: tofu\n  terraform_version: "~> 1.5"\n- { dir: app, name: b, branch: /(/ }',
      want: ['app default @default:', 'app b @default:'],
      findings: [3, 4, 5, 6].map((line) => `error atlantis.yaml:${line} invalid-atlantis-file`),
    },
    { name: 'a script, by guessing', text: withSteps('[run: ./plan.sh]'), want: BOTH },
    {
      name: "the workspace's own file",
      text: '\uFEFFprojects:\r\n- dir: ./app/\r\n  name: web\r\n  workspace: dev',
      files: { 'app/env/dev.tfvars': '' },
      want: ['app web @dev: app/env/dev.tfvars'],
    },
    {
      name: 'a bad value',
      text: withSteps('[plan: { extra_args: [-var, size=big] }]'),
      want: ['app dev @dev:', 'app prod @prod:'],
      findings: ['error atlantis.yaml:8 wrong-type'],
    },
    {
      name: 'a missing file',
      text: withSteps('[plan: { extra_args: [-var-file=none.tfvars] }]'),
      want: [],
      findings: ['error atlantis.yaml:8 missing-variable-file'],
    },
    {
      name: 'a file that a script makes',
      text: withSteps('[run: ./fetch.sh, plan: { extra_args: [-var-file=made.tfvars] }]'),
      want: ['app dev @dev:', 'app prod @prod:'],
    },
    {
      name: 'projects that are wrong',
      text: 'projects:\n- dir: app\n- dir: gone\n- name: x\n',
      want: ['app default @default:'],
      findings: ['warning atlantis.yaml:3 missing-root', 'error atlantis.yaml:4 invalid-atlantis-file'],
    },
    {
      name: 'no YAML',
      text: 'version: 3\nprojects: "app\n',
      want: GUESSED,
      findings: ['error atlantis.yaml:3 invalid-atlantis-file'],
    },
  ])('is read for $name', async ({ text, files, want, findings = [] }) => {
    const project = new Project({
      'atlantis.yaml': text,
      'app/main.tf': APP,
      'app/dev.tfvars': '',
      'app/prod.tfvars': '',
      ...files,
    });
    const report = await project.validate({ recursive: true });
    expect([deployed(project, report), found(project, report)]).toEqual([want, findings]);
  });

  it('is pointed to as the source of a version that is refused', async () => {
    const project = new Project({
      'atlantis.yaml': 'projects:\n- dir: app\n  terraform_version: v1.5.7\n',
      'app/main.tf': 'terraform { required_version = ">= 1.8" }',
    });
    expect((await project.cli(['validate', 'app'])).stdout).toContain('atlantis.yaml:3: Version 1.5.7 is pinned here');
  });

  it('is named when it is saved as UTF-16', async () => {
    const text = Buffer.from('\uFEFFprojects:\n- dir: app\n', 'utf16le');
    const { roots } = await new Project({ 'atlantis.yaml': text, 'app/main.tf': APP }).validate({ recursive: true });
    expect(roots.flatMap(({ unchecked }) => unchecked.map(({ what, reason }) => `${what}: ${reason}`))).toEqual([
      expect.stringMatching(/^atlantis.yaml: .*UTF-16/),
    ]);
  });

  it.each<{ options: Options; want: string[] }>([
    { options: { compare: 'main' }, want: ['app prod', 'live default'] },
    { options: { compare: 'origin/next/dev' }, want: ['app dev'] },
    { options: { compare: 'main', baseBranch: 'next/dev' }, want: ['app dev'] },
    { options: { compare: 'HEAD' }, want: ['app dev', 'app prod', 'live default'] },
    { options: { compare: 'v1' }, want: ['app dev', 'app prod', 'live default'] },
  ])('has the projects of the base branch compared, for $options', async ({ options, want }) => {
    const main = (size: number): string => `resource "terraform_data" "a" { triggers_replace = ${size} }`;
    const projects = [
      'app, workspace: dev, branch: /dev$/',
      'app, workspace: prod, branch: /^main$/',
      'live, branch: /main/',
    ];
    const project = Project.committed({
      'atlantis.yaml': `projects:\n${projects.map((each) => `- { dir: ${each} }\n`).join('')}`,
      'app/main.tf': main(1),
      'live/main.tf': main(1),
    });
    project.git('tag', 'v1');
    project.git('update-ref', 'refs/remotes/origin/next/dev', 'HEAD');
    project.write({ 'app/main.tf': main(2), 'live/main.tf': main(2) });
    const { roots } = await project.validate({ recursive: true, changedSince: 'main', ...options });
    expect(roots.flatMap(({ root, changes = [] }) => changes.map(({ deployment }) => `${root} ${deployment}`))).toEqual(
      want,
    );
    expect(roots.flatMap(({ skippedDeployments = [] }) => skippedDeployments)).toHaveLength(3 - want.length);
  });

  it.each<{ settings: string[]; options?: Options; want: string[] }>([
    { settings: [''], want: ['terraform', 'error app/main.tf:1 unsupported-version'] },
    { settings: ['terraform_version: v1.9.0'], want: ['terraform'] },
    { settings: ['terraform_distribution: opentofu'], want: ['opentofu'] },
    {
      settings: ['terraform_distribution: opentofu'],
      options: { dialect: 'terraform', terraformVersion: '1.9.0' },
      want: ['terraform'],
    },
    {
      settings: ['terraform_version: 1.9.0', 'terraform_version: 1.7.5'],
      want: ['terraform', 'error app/main.tf:1 unsupported-version'],
    },
  ])('chooses the tool by $settings and $options, over a version file', async ({ settings, options, want }) => {
    const project = new Project({
      'atlantis.yaml': `projects:\n${settings.map((each, at) => `- dir: app\n  name: p${at}\n  ${each}\n`).join('')}`,
      '.terraform-version': '1.5.7',
      'app/main.tf': 'terraform { required_version = ">= 1.8" }',
    });
    const report = await project.validate({ recursive: true, ...options });
    expect([report.roots[0]?.dialect, ...found(project, report)]).toEqual(want);
  });
});

describe('the stack files of Atmos', () => {
  const files = {
    'infra/atmos.yaml': 'base_path: .\nstacks:\n  base_path: orgs\n',
    'infra/components/terraform/app/main.tf': APP,
    'infra/orgs/dev.yaml': '',
    'infra/orgs/prod/eu.yaml': '',
    'infra/notes.yaml': '',
  };

  it.each<{ options: Options; want: string[] }>([
    { options: {}, want: ['infra/orgs/dev.yaml', 'infra/orgs/prod/eu.yaml'] },
    { options: { changedSince: 'main' }, want: ['infra/orgs/prod/eu.yaml'] },
    { options: { changedSince: 'main', paths: ['infra/components'] }, want: ['infra/orgs/prod/eu.yaml'] },
  ])('are named as not checked, for $options', async ({ options, want }) => {
    const project = Project.committed(files);
    project.write({ 'infra/orgs/prod/eu.yaml': 'vars: { size: 2 }', 'infra/notes.yaml': 'a: 1' });
    expect(notChecked(await project.validate({ recursive: true, ...options }))).toEqual(want);
  });
});
