import { describe, expect, it } from 'vitest';
import { compare } from '../changes/compare.js';
import { findingsOf, Project, type Files } from '../support/project.js';

async function check(files: Files) {
  const project = Project.committed(files);
  const report = await project.validate({ recursive: true });
  const unchecked = report.roots.flatMap((root) => root.unchecked).map(({ what, reason }) => `${what}: ${reason}`);
  return { lines: project.brief(findingsOf(report)), findings: findingsOf(report), unchecked };
}

describe('a file that is saved in an unusual way', () => {
  const hidden = 'Comment hides the lines after it';

  it.each<{ name: string; files: Files; want: string[]; says?: string }>([
    {
      name: 'CR after a comment',
      files: { 'main.tf': '# a\rlocals { a = b }\r' },
      want: [`main.tf:1 ${hidden}`],
      says: 'carriage return',
    },
    {
      name: 'one CR in a comment',
      files: { 'main.tf': '\nlocals {} // a\rlocals {}\n' },
      want: [`main.tf:2 ${hidden}`],
    },
    {
      name: 'CR in a variable file',
      files: { 'main.tf': '', 'terraform.tfvars': '# a\rb = 1' },
      want: [`terraform.tfvars:1 ${hidden}`],
    },
    { name: 'CR that hides nothing', files: { 'main.tf': '# a\r\r\nlocals {}\r\n# b\r' }, want: [] },
    {
      name: 'CR in a heredoc',
      files: { 'main.tf': 'locals {\n  a = <<E\nx\ry\nE\n}\n' },
      want: ['main.tf:3 Invalid character'],
      says: 'CRLF',
    },
    { name: 'CR in a template', files: { 'main.tf': 'locals { a = templatefile("t", {}) }', t: 'x\ry' }, want: [] },
    {
      name: 'a mark before JSON',
      files: { 'main.tf.json': '\uFEFF{}' },
      want: ['main.tf.json:1 Invalid start of value'],
      says: 'byte order mark',
    },
    {
      name: 'a mark before JSON values',
      files: { 'main.tf': '', 'terraform.tfvars.json': '\uFEFF{}' },
      want: ['terraform.tfvars.json:1 Invalid start of value'],
    },
    ...Object.entries({ '.terraform-version': '\uFEFF1.6.4\r\n', '.tool-versions': 'terraform 1.6.4\n' }).map(
      ([name, text]) => ({
        name: `UTF-16 in ${name}`,
        files: { 'main.tf': '', [name]: Buffer.from(text, 'utf16le') },
        want: [`${name}:1 Invalid character encoding`],
        says: 'UTF-16',
      }),
    ),
  ])('gets its verdict: $name', async ({ files, want, says = '' }) => {
    const { lines, findings } = await check(files);
    expect(lines).toEqual(want);
    expect(findings[0]?.detail ?? '').toContain(says);
  });

  it.each(['terraform { required_version = "1.14.5" }', 'removed { from = a_b.c }'])(
    'names the version file that %s is at odds with',
    async (code) => {
      const project = new Project({ '.tool-versions': 'nodejs 24\nterraform 1.6.4\n', 'main.tf': code });
      expect((await project.cli(['validate'])).stdout).toContain('.tool-versions:2: Version 1.6.4 is pinned here');
    },
  );
});

const encrypted = (data: string): string => `ENC[AES256_GCM,data:${data},iv:a,tag:a,type:str]`;
const CONCEALED: { form: string; says: string; content: (data: string) => string | Buffer }[] = [
  {
    form: 'SOPS as JSON',
    says: 'SOPS',
    content: (data) => JSON.stringify({ data: encrypted(data), sops: { version: '3.9.0' } }),
  },
  { form: 'SOPS as YAML', says: 'SOPS', content: (data) => `a: ${encrypted(data)}\r\nsops:\r\n    version: 3.9.0\r\n` },
  { form: 'SOPS as dotenv', says: 'SOPS', content: (data) => `a=${encrypted(data)}\nsops_version=3.9.0\n` },
  { form: 'git-crypt', says: 'git-crypt', content: (data) => Buffer.from(`\0GITCRYPT\0\xff${data}`, 'latin1') },
  {
    form: 'Git LFS',
    says: 'LFS',
    content: (data) => `version https://git-lfs.github.com/spec/v1\noid sha256:${data}\nsize 9\n`,
  },
];

describe.each(CONCEALED)('a file that holds $form', ({ says, content }) => {
  const using = (expression: string): string => `resource "terraform_data" "a" { triggers_replace = ${expression} }\n`;
  const variable = `variable "a" { default = {} }\n${using('var.a.b')}`;

  it.each([
    { name: 'secrets.auto.tfvars', main: variable },
    { name: 'terraform.tfvars.json', main: variable },
    { name: 'data.json', main: using('jsondecode(file("data.json")).b') },
    { name: 'data.tftpl', main: using('templatefile("data.tftpl", {})') },
  ])('is unknown as $name, and an edit to it may change what reads it', async ({ name, main }) => {
    const base = { 'main.tf': main, [name]: content('aa') };
    expect(await check(base)).toMatchObject({ lines: [], unchecked: [expect.stringContaining(says)] });
    expect((await compare(base, { 'main.tf': `${main}\n` })).changes).toEqual([]);
    expect((await compare(base, { [name]: content('bb') })).changes).toEqual([
      'unknown, at worst replace terraform_data.a',
    ]);
  });

  it('may declare anything as code', async () => {
    const result = await check({ 'main.tf': using('local.a'), 'secrets.tf': content('aa') });
    expect(result).toMatchObject({ lines: [], unchecked: [expect.stringMatching(`^secrets.tf: .*${says}`)] });
  });
});

it('reads code that only quotes an encrypted document', async () => {
  const main = `locals {\n  a = <<E\nb: ${encrypted('a')}\nsops:\n    version: 3.9.0\nE\n  c = local.nope\n}\n`;
  expect(await check({ 'main.tf': main })).toMatchObject({
    lines: ['main.tf:7 Reference to undeclared local value'],
    unchecked: [],
  });
});

describe('an absent configuration file that git ignores', () => {
  const uses = ['local.region', 'var.size', 'terraform_data.made.id'];
  const main = `locals {\n${uses.map((use, at) => `  value${at} = ${use}\n`).join('')}}\n`;
  const errors = [
    'app/main.tf:2 Reference to undeclared local value',
    'app/main.tf:3 Reference to undeclared input variable',
    'app/main.tf:4 Reference to undeclared resource',
  ];

  it.each([
    { rule: 'app/generated_locals.tf', excused: 'local.region', left: errors.slice(1) },
    { rule: 'variables.tf', excused: 'var.size', left: [errors[0], errors[2]] },
    { rule: '*/cidr_blocks.tf\r\n', excused: 'local.region, var.size and terraform_data.made', left: [] },
    { rule: '*.gen.tf', excused: 'local.region, var.size and terraform_data.made', left: [] },
    { rule: 'generated_*', excused: 'local.region, var.size and terraform_data.made', left: [] },
  ])('may declare $excused under $rule', async ({ rule, excused, left }) => {
    expect(await check({ '.gitignore': rule, 'app/main.tf': main })).toMatchObject({
      lines: left,
      unchecked: [expect.stringContaining(`${excused}: Not declared here`)],
    });
  });

  it.each([
    '*_override.tf',
    'backend.tf',
    'provider.tf',
    'secrets.tf',
    'generated.tf',
    'app/test.tf',
    'app/mine-*.tf',
    'other/locals.tf',
    'locals.tf\n!app/locals.tf',
  ])('excuses nothing under %j', async (rule) => {
    expect(await check({ '.gitignore': rule, 'app/main.tf': main })).toMatchObject({ lines: errors, unchecked: [] });
  });

  it('excuses nothing once it is made', async () => {
    expect((await check({ '.gitignore': '*.gen.tf', 'app/main.tf': main, 'app/a.gen.tf': '' })).lines).toEqual(errors);
  });

  it('is not named where nothing is missing', async () => {
    expect(await check({ '.gitignore': 'locals.tf', 'main.tf': 'locals {}' })).toMatchObject({
      lines: [],
      unchecked: [],
    });
  });

  it('leaves a warning on what looks misspelt', async () => {
    const { findings } = await check({
      '.gitignore': 'locals.tf',
      'main.tf': 'locals {\n  region = 1\n  a = local.regoin\n}',
    });
    expect(findings).toMatchObject([
      { severity: 'warning', code: 'undeclared-local', detail: expect.stringContaining('"region"') },
    ]);
  });
});

it('gives an absent file that validate needs one verdict, though a data source may write it', async () => {
  const main = 'data "external" "a" { program = ["a"] }\noutput "a" { value = [file("a.zip"), data.external.a.id] }\n';
  const { findings, unchecked } = await check({ 'main.tf': main });
  expect(findings.filter(({ code }) => code === 'invalid-function-argument')).toHaveLength(1);
  expect(unchecked.filter((item) => item.startsWith('A file'))).toEqual([]);
});

it('keeps the names of ignored files out of the addresses that fileset makes', async () => {
  const main = 'resource "terraform_data" "a" { for_each = fileset("keys", "*") }\n';
  const { changes } = await compare({ '.gitignore': 'keys/', 'main.tf': '' }, { 'main.tf': main, 'keys/customer': '' });
  expect(changes).toEqual([expect.stringMatching(/^create terraform_data\.a(?!.*customer)/)]);
});
