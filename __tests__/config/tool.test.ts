import { describe, expect, it } from 'vitest';
import { OPENTOFU } from '../../src/config/index.js';
import { brief, load, problemsOf, type Files } from './harness.js';

describe('the dialect', () => {
  const lock = (host: string): string => `provider "${host}/hashicorp/aws" {}\n`;

  it.each<{ signs: Files; want: string }>([
    { signs: {}, want: 'terraform' },
    { signs: { 'extra.tofu': '' }, want: 'opentofu' },
    { signs: { '.terraform.lock.hcl': lock('registry.opentofu.org') }, want: 'opentofu' },
    {
      signs: { '.terraform.lock.hcl': lock('registry.terraform.io'), '.opentofu-version': '1.11.5' },
      want: 'terraform',
    },
    { signs: { '../.opentofu-version': 'latest\n' }, want: 'opentofu' },
    { signs: { '../.tool-versions': 'nodejs 24\r\nopentofu 1.11.5\r\n' }, want: 'opentofu' },
    { signs: { '../.opentofu-version': '1.11.5', '.terraform-version': '1.15.5' }, want: 'terraform' },
  ])('is $want given $signs', async ({ signs, want }) => {
    expect((await load({ 'main.tf': '', ...signs }, { dialect: undefined })).dialect.name).toBe(want);
  });

  const enabled = 'resource "terraform_data" "a" {\n  lifecycle {\n    enabled = false\n  }\n}\n';
  const assumed = (place: string): string[] => [`${place} warning: Only OpenTofu accepts this`];
  const refused = ['main.tf:3:5 Unsupported argument'];

  it.each<{ name: string; files: Files; version?: string; want: string[] }>([
    { name: 'an argument', files: { 'main.tf': enabled }, want: assumed('main.tf:3:5') },
    { name: 'a block', files: { 'main.tf': 'terraform {\n  encryption {}\n}\n' }, want: assumed('main.tf:2:3') },
    { name: 'a function', files: { 'main.tf': 'locals { a = urldecode("b") }' }, want: assumed('main.tf:1:14') },
    { name: 'a symbol', files: { 'main.tf': 'locals { a = tofu.workspace }' }, want: assumed('main.tf:1:14') },
    {
      name: 'the JSON syntax',
      files: { 'main.tf.json': '{"provider": {"aws": {"alias": "a", "for_each": {}}}}' },
      want: assumed('main.tf.json:1:37'),
    },
    {
      name: 'a called module',
      files: { 'main.tf': 'module "a" { source = "./a" }', 'a/main.tf': enabled },
      want: assumed('a/main.tf:3:5'),
    },
    {
      name: 'a variable behind a source',
      files: {
        'main.tf': 'module "a" { source = local.a }\nlocals { a = var.a }\nvariable "a" { default = "./a" }',
        'a/main.tf': '',
      },
      want: assumed('main.tf:1:23'),
    },
    { name: 'nothing, under a pin', files: { 'main.tf': enabled, '.terraform-version': 'latest' }, want: refused },
    {
      name: 'nothing, beside what only Terraform accepts',
      files: { 'main.tf': `${enabled}output "a" {\n  value = 1\n  type = number\n}` },
      want: refused,
    },
    {
      name: 'nothing, for versions from before OpenTofu',
      files: { 'main.tf': `${enabled}terraform { required_version = "~> 1.5.0" }` },
      want: refused,
    },
    { name: 'nothing, given such a version', files: { 'main.tf': enabled }, version: '1.5.7', want: refused },
  ])('takes $name as a sign of OpenTofu', async ({ files, version, want }) => {
    expect(await problemsOf(files, { dialect: undefined, version })).toEqual(want);
  });
});

describe('a tool that is newer than we know', () => {
  const main = 'resource "terraform_data" "a" {\n  lifecycle {\n    novelty = false\n  }\n}\nvariable "count" {}\n';
  const stillWrong = 'main.tf:6:10 Invalid variable name';

  it.each<{ name: string; files: Files; severity: string }>([
    { name: 'a pin', files: { '.opentofu-version': '1.13.3' }, severity: 'warning: ' },
    { name: 'a constraint', files: { 'b.tofu': 'terraform { required_version = "> 1.13" }' }, severity: 'warning: ' },
    { name: 'a patch release', files: { '.opentofu-version': '1.12.99' }, severity: '' },
    { name: 'an open constraint', files: { 'b.tf': 'terraform { required_version = "> 1.9" }' }, severity: '' },
  ])('judges an unknown argument under $name', async ({ files, severity }) => {
    expect(await problemsOf({ 'main.tf': main, ...files }, { dialect: OPENTOFU })).toEqual([
      `main.tf:3:5 ${severity}Unsupported argument`,
      stillWrong,
    ]);
  });
});

describe('loading', () => {
  it.each([
    { source: '"./a"', want: false },
    { source: 'local.fixed', want: false },
    { source: 'var.source_of_a', want: true },
    { source: '"./${terraform.workspace}"', want: true },
  ])('says whether the source $source depends on inputs', async ({ source, want }) => {
    const main = `module "a" { source = ${source} }\nlocals { fixed = "./a" }\nvariable "source_of_a" { default = "./a" }`;
    const { diagnostics, dependsOnInputs } = await load({ 'main.tf': main, 'a/main.tf': '' }, { dialect: OPENTOFU });
    expect([diagnostics.map(brief), dependsOnInputs]).toEqual([[], want]);
  });
});

describe('required_version', () => {
  const requiring = (constraint: string): string => `terraform { required_version = "${constraint}" }\n`;
  const unsupported = (file: string): string[] => [`${file}:1:13 Unsupported Terraform Core version`];

  it.each<{ name: string; pins: Files; version?: string; want: string[] }>([
    { name: 'need only be satisfiable when no version is known', pins: {}, want: [] },
    { name: 'is held against a given version', pins: {}, version: '1.15.5', want: unsupported('main.tf') },
    {
      name: 'is held against a version file',
      pins: { '../.terraform-version': '\uFEFF1.6.0\r\n' },
      want: unsupported('main.tf'),
    },
    {
      name: 'passes over a version file with no exact version',
      pins: { '.terraform-version': 'latest:^1.6' },
      want: [],
    },
    { name: "passes over the other tool's version file", pins: { '.opentofu-version': '1.11.5' }, want: [] },
    {
      name: 'prefers the given version to a file',
      pins: { '.tool-versions': 'terraform 1.6.0' },
      version: '1.5.7',
      want: [],
    },
  ])('$name', async ({ pins, version, want }) => {
    expect(await problemsOf({ 'main.tf': requiring('~> 1.5.0'), ...pins }, { version })).toEqual(want);
  });

  it('reports the constraint that no version can meet along with the others', async () => {
    const files = {
      'main.tf': `${requiring('< 1.5')}module "a" { source = "./a" }\n`,
      'a/main.tf': requiring('>= 1.5'),
    };
    expect(await problemsOf(files)).toEqual(unsupported('a/main.tf'));
  });
});
