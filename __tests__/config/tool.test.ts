import { describe, expect, it } from 'vitest';
import { detectDialect } from '../../src/config/index.js';
import { MemoryFiles, problemsOf, REPOSITORY, ROOT, type Files } from './harness.js';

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
  ])('is $want given $signs', ({ signs, want }) => {
    expect(detectDialect(new MemoryFiles({ 'main.tf': '', ...signs }), ROOT, REPOSITORY).name).toBe(want);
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
