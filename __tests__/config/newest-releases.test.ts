// No binary of Terraform 1.16 or OpenTofu 1.12 was at hand. These verdicts are from their manuals and changelogs, and
// OpenTofu's titles from its source. What the releases before them say is recorded in the archives.
import { describe, expect, it } from 'vitest';
import { compare } from '../changes/compare.js';
import { findingsOf, Project, type Files } from '../support/project.js';

interface Case {
  readonly name: string;
  /** Text alone is that of `main.tf`. */
  readonly files: string | Files;
  readonly want: readonly string[];
  /** The same files under the release before. */
  readonly before?: readonly string[];
  /** And with no release named, where that differs from `want`. */
  readonly unpinned?: readonly string[];
}

async function check(files: Case['files'], dialect: 'terraform' | 'opentofu', terraformVersion?: string) {
  const project = new Project(typeof files === 'string' ? { 'main.tf': files } : files);
  const findings = findingsOf(await project.validate({ dialect, terraformVersion }));
  return project.brief(findings).map((line, at) => (findings[at].severity === 'warning' ? `${line} (warning)` : line));
}

const data = (body: string, name = 'a'): string => `resource "terraform_data" "${name}" {\n${body}\n}\n`;
const lifecycle = (body: string): string => data(`lifecycle {\n${body}\n}`);
const calling = 'module "a" { source = "./a" }\n';
const NEWER = 'Newer than the pinned version';

const TERRAFORM_CASES: Case[] = [
  { name: 'destroy', files: lifecycle('destroy = false'), want: [], before: ['main.tf:3 Unsupported argument'] },
  {
    name: 'destroy from a variable',
    files: `${lifecycle('destroy = var.a')}variable "a" {}`,
    want: ['main.tf:3 Variables not allowed'],
  },
  {
    name: 'destroy in a data source',
    files: 'data "terraform_remote_state" "a" {\nbackend = "local"\nlifecycle { destroy = false }\n}',
    want: ['main.tf:3 Invalid data resource lifecycle argument'],
  },
  {
    name: 'prevent_destroy from a variable',
    files: `${lifecycle('prevent_destroy = var.a')}variable "a" {}`,
    want: ['main.tf:3 Variables not allowed'],
  },
  { name: 'a language block', files: 'language {}', want: ['main.tf:1 Unsupported block type'] },
  {
    name: 'caller outside an action',
    files: data('input = caller.id'),
    want: ['main.tf:2 Invalid "caller" reference'],
  },
  {
    name: 'a store for an ephemeral value',
    files: `${data('store {\ninput = var.a\nversion = 1\n}')}variable "a" { ephemeral = true }\noutput "a" { value = terraform_data.a.store.output }`,
    want: [],
    before: [`main.tf:2 ${NEWER}`],
  },
  {
    name: 'a sensitive store',
    files: `${data('store {\ninput = "a"\nsensitive = true\n}')}output "a" { value = terraform_data.a.store.sensitive_output }`,
    want: ['main.tf:7 Output refers to sensitive values'],
  },
  { name: 'a misspelt store', files: data('store { inptu = 1 }'), want: ['main.tf:2 Unsupported argument'] },
  {
    name: 'a search for null',
    files: 'locals { a = [1][contains([null], null) ? 0 : 1] }',
    want: [],
    before: ['main.tf:1 Invalid function argument'],
    unpinned: ['main.tf:1 Invalid function argument'],
  },
  {
    name: 'a search for null under a constraint',
    files: 'locals { a = contains([], null) }\nterraform { required_version = ">= 1.16" }',
    want: [],
  },
  {
    name: 'an import in a module',
    files: { 'main.tf': calling, 'a/main.tf': `import {\nto = terraform_data.a\nid = "a"\n}\n${data('')}` },
    want: [],
    before: [`a/main.tf:1 ${NEWER} (warning)`],
  },
  {
    name: 'an import in a module, of nothing',
    files: { 'main.tf': calling, 'a/main.tf': 'import {\nto = terraform_data.a\nid = "a"\n}\n' },
    want: ['a/main.tf:2 Configuration for import target does not exist'],
  },
  {
    name: 'a backend in a module',
    files: { 'main.tf': calling, 'a/main.tf': 'terraform {\nbackend "local" {}\n}' },
    want: ['a/main.tf:2 Backend configuration ignored (warning)'],
    before: [],
    unpinned: [],
  },
  {
    name: 'a deprecated output under test',
    files: {
      'main.tf': '',
      'a.tftest.hcl': 'run "a" {\nmodule { source = "./a" }\n}',
      'a/main.tf': 'output "a" {\nvalue = 1\ndeprecated = "Gone."\n}',
    },
    want: [],
    before: ['a/main.tf:3 Root module output deprecated'],
  },
  {
    name: 'a computed source under test',
    files: {
      'main.tf': '',
      'a.tftest.hcl': 'run "a" {\nmodule { source = "./a" }\n}',
      'a/main.tf': 'module "b" { source = local.b }\nlocals { b = "./b" }',
      'a/b/main.tf': '',
    },
    want: [],
    before: ['a/main.tf:1 Variables not allowed'],
  },
];

const guard = (expression: string): string =>
  `${lifecycle(`prevent_destroy = ${expression}`)}variable "a" { default = true }\n`;
const compatible = (constraint: string): string =>
  `language {\ncompatible_with {\nopentofu = "${constraint}"\nother = 1\n}\n}\n`;

const OPENTOFU_CASES: Case[] = [
  { name: 'destroy', files: lifecycle('destroy = false'), want: [], before: ['main.tf:3 Unsupported argument'] },
  {
    name: 'prevent_destroy from a variable',
    files: guard('var.a'),
    want: [],
    before: ['main.tf:3 Variables not allowed'],
  },
  { name: 'a guard that is no flag', files: guard('[var.a]'), want: ['main.tf:3 Invalid value for prevent_destroy'] },
  { name: 'a secret guard', files: guard('sensitive(var.a)'), want: ['main.tf:3 Invalid value for prevent_destroy'] },
  { name: 'a misspelt guard', files: guard('var.b'), want: ['main.tf:3 Reference to undeclared input variable'] },
  {
    name: 'a guard for each instance',
    files: guard('count.index == 0'),
    want: ['main.tf:3 Invalid reference in prevent_destroy'],
  },
  {
    name: 'a guard with nothing to guard',
    files: data('count = 0\nlifecycle { prevent_destroy = tomap(null)["a"] }'),
    want: [],
  },
  { name: 'a store', files: data('store {}'), want: ['main.tf:2 Unsupported block type'] },
  { name: 'a language block', files: compatible('>= 1.12'), want: [], before: ['main.tf:1 Unsupported block type'] },
  {
    name: 'a constraint that says too little',
    files: compatible('>= 1.6'),
    want: ['main.tf:3 Ineffective version constraint (warning)'],
  },
  {
    name: 'a constraint that refuses the release',
    files: compatible('1.12.0'),
    want: ['main.tf:3 Incompatible module'],
    unpinned: [],
  },
  { name: 'an edition', files: 'language {\nedition = tofu2024\nexperiments = []\n}', want: [] },
  {
    name: 'a wrong edition and an experiment',
    files: 'language {\nedition = TF2021\nexperiments = [a]\n}',
    want: ['main.tf:2 Unsupported language edition', 'main.tf:3 Unknown experiment keyword'],
  },
  {
    name: 'a language block in an override',
    files: { 'main.tf': '', 'override.tf': 'language {}' },
    want: ['override.tf:1 Language selections in override file'],
  },
  {
    name: "Terraform's constraint",
    files: 'terraform { required_version = "~> 1.5.0" }',
    want: [],
    before: ['main.tf:1 Unsupported OpenTofu Core version'],
  },
  {
    name: "Terraform's constraint beside its own",
    files: `${compatible('>= 1.12')}terraform { required_version = "~> 1.5.0" }`,
    want: [],
  },
  {
    name: 'a constraint in a .tofu file',
    files: { 'main.tofu': 'terraform { required_version = "~> 1.9.0" }' },
    want: ['main.tofu:1 Incompatible module'],
    unpinned: [],
  },
  {
    name: 'a const variable',
    files: 'variable "a" {\nconst = true\n}',
    want: [],
    before: ['main.tf:2 Unsupported argument'],
  },
  {
    name: 'a const variable that is given a result',
    files: {
      'main.tf': `module "a" {\nsource = "./a"\na = terraform_data.a.id\n}\n${data('')}`,
      'a/main.tf': 'variable "a" { const = true }',
    },
    want: ['main.tf:3 Dynamic value in static context'],
  },
  {
    name: 'a source from a variable that is not const',
    files: {
      'main.tf': 'module "a" { source = var.a }\nvariable "a" {\nconst = false\ndefault = "./a"\n}',
      'a/main.tf': '',
    },
    want: ['main.tf:1 Unable to use variable in static context'],
  },
  {
    name: 'an import by identity',
    files: `import {\nto = terraform_data.a\nidentity = { id = "a" }\n}\n${data('')}`,
    want: [],
  },
  {
    name: 'an import by both',
    files: `import {\nto = terraform_data.a\nidentity = { id = "a" }\nid = "a"\n}\n${data('')}`,
    want: ['main.tf:3 Conflicting import arguments'],
  },
  {
    name: 'an import by neither',
    files: `import {\nto = terraform_data.a\n}\n${data('')}`,
    want: ['main.tf:1 Missing required import argument'],
  },
  {
    name: 'a comparison with null',
    files: 'output "a" { value = [for a in [{ b = sensitive(1) }] : a != null] }',
    want: [],
    before: ['main.tf:1 Output refers to sensitive values'],
  },
  {
    name: 'a comparison of a secret with null',
    files: 'output "a" { value = sensitive({}) == null }',
    want: ['main.tf:1 Output refers to sensitive values'],
  },
  {
    name: 'a merge of several mappings',
    files: 'locals { a = [1][yamldecode("<<: [{a: 1}, {a: 0}]").a] }',
    want: [],
    before: ['main.tf:1 Error in function call'],
  },
  {
    name: 'a trigger on an attribute that does not exist',
    files: lifecycle('replace_triggered_by = [terraform_data.b.nope]') + data('', 'b'),
    want: ['main.tf:3 Unsupported attribute'],
    before: ['main.tf:3 Unsupported attribute (warning)'],
    unpinned: ['main.tf:3 Unsupported attribute (warning)'],
  },
  {
    name: 'WinRM',
    files: data('connection {\ntype = "winrm"\nhost = "a"\n}\nprovisioner "remote-exec" { inline = ["a"] }'),
    want: ['main.tf:3 WinRM connection type is deprecated (warning)'],
    before: [],
    unpinned: [],
  },
  {
    name: 'an underscore in a namespace',
    files: 'terraform {\nrequired_providers {\na = { source = "a_b/c" }\n}\n}',
    want: ['main.tf:3 Invalid provider namespace'],
  },
];

describe.each([
  { dialect: 'terraform', newest: '1.16.7', earlier: '1.15.5', cases: TERRAFORM_CASES },
  { dialect: 'opentofu', newest: '1.12.6', earlier: '1.11.5', cases: OPENTOFU_CASES },
] as const)('$dialect $newest', ({ dialect, newest, earlier, cases }) => {
  it.each(cases)('judges $name', async ({ files, want, before, unpinned = want }) => {
    expect(await check(files, dialect, newest)).toEqual(want);
    expect(await check(files, dialect)).toEqual(unpinned);
    if (before) expect(await check(files, dialect, earlier)).toEqual(before);
  });
});

it('warns of a new feature that required_version does not ask for', async () => {
  const files = `${lifecycle('destroy = false')}terraform { required_version = ">= 1.5" }`;
  expect(await check(files, 'terraform')).toEqual(['main.tf:3 Newer than required_version (warning)']);
});

it.each([
  { entry: 'source = var.a', title: 'Invalid source' },
  { entry: 'version = "~> ${local.b}"', title: 'Invalid version constraint' },
])('takes $entry in a requirement for a feature of Terraform 1.17', async ({ entry, title }) => {
  const files = `terraform {
  required_providers {
    a = { ${entry} }
  }
}
variable "a" {
  const   = true
  default = "acme/a"
}
locals { b = "1.0" }
resource "a_thing" "a" { size = 1 }`;
  const excused = ['main.tf:3 Computed provider requirement (warning)'];
  expect(await check(files, 'terraform')).toEqual(excused);
  expect(await check(files, 'terraform', '1.17.0')).toEqual(excused);
  expect(await check(files, 'terraform', '1.16.7')).toEqual([`main.tf:3 ${title}`]);
  expect(await check(files, 'opentofu')).toEqual([`main.tf:3 ${title}`]);
});

it.each(['a_b', 'a__b-c', '_a', 'a_'])('reads the namespace %s', async (namespace) => {
  const lines = await check(
    `terraform {\nrequired_providers {\na = { source = "example.invalid/${namespace}/c" }\n}\n}`,
    'terraform',
  );
  expect(lines.includes('main.tf:3 Invalid provider namespace')).toBe(/^_|_$/.test(namespace));
});

describe('a comparison', () => {
  const store = (body: string): string => data(`store {\n${body}\n}`);

  it.each([
    { base: 'input = 1', head: 'input = 2', want: ['update terraform_data.a'] },
    { base: 'input = 1\nversion = 1', head: 'input = 2\nversion = 1', want: [] },
    { base: 'input = 1\nversion = 1', head: 'input = 1\nversion = 2', want: ['update terraform_data.a'] },
    {
      base: 'input = 1\nreplace = true',
      head: 'input = 2\nreplace = true',
      want: ['replace terraform_data.a (store)'],
    },
  ])('takes a store from $base to $head', async ({ base, head, want }) => {
    expect((await compare(store(base), store(head))).changes).toEqual(want);
  });

  const kept = (body: string): string => data(`${body}\nlifecycle { destroy = false }`);
  const [forgotten, destroyed] = [['forget terraform_data.a'], ['destroy terraform_data.a']];
  const anew = ['forget terraform_data.a', 'create terraform_data.a'];

  it.each([
    {
      name: 'one instance fewer',
      base: data('count = 2'),
      head: kept('count = 1'),
      terraform: ['forget terraform_data.a[1]'],
    },
    { name: 'a replacement', base: kept('triggers_replace = 1'), head: kept('triggers_replace = 2'), terraform: anew },
    {
      name: 'a replacement with the setting taken off',
      base: kept('triggers_replace = 1'),
      head: data('triggers_replace = 2'),
      terraform: ['replace terraform_data.a (triggers_replace)'],
    },
    { name: 'a deleted block', base: kept(''), head: '', terraform: destroyed, opentofu: forgotten },
    {
      name: 'a removed block that destroys',
      base: kept(''),
      head: 'removed {\nfrom = terraform_data.a\nlifecycle { destroy = true }\n}',
      terraform: destroyed,
    },
  ])('with destroy = false makes what it should of $name', async ({ base, head, terraform, opentofu = terraform }) => {
    expect((await compare(base, head, { dialect: 'terraform' })).changes).toEqual(terraform);
    expect((await compare(base, head, { dialect: 'opentofu' })).changes).toEqual(opentofu);
  });

  it.each([
    { given: 'true', want: ['error prevented-destroy'] },
    { given: 'false', want: [] },
    { given: 'null', want: ['error prevented-destroy'] },
    { given: 'var.a', variable: 'variable "a" {}', want: [] },
    { given: 'var.on', variable: 'variable "on" { default = true }', want: ['warning prevented-destroy'] },
  ])('holds a lost instance against a prevent_destroy that is given $given', async ({ given, variable = '', want }) => {
    const files = (count: number): Files => ({
      'main.tofu': `module "a" {\nsource = "./a"\nguard = ${given}\n}\n${variable}`,
      'a/main.tf': `variable "guard" {}\n${data(`count = ${count}\nlifecycle { prevent_destroy = var.guard }`)}`,
    });
    const { changes, findings } = await compare(files(1), files(0));
    expect(changes).toEqual(['destroy module.a.terraform_data.a[0]']);
    expect(findings.map(({ severity, code }) => `${severity} ${code}`)).toEqual(want);
  });

  it('follows an import in each instance of a called module', async () => {
    const module = `variable "id" {}\nimport {\nto = terraform_data.a\nid = var.id\n}\n${data('')}`;
    const head = {
      'main.tf': 'module "a" {\nsource = "./a"\ncount = 2\nid = "a${count.index}"\n}',
      'a/main.tf': module,
    };
    expect((await compare('', head)).changes).toEqual([
      'import module.a[0].terraform_data.a',
      'import module.a[1].terraform_data.a',
    ]);
  });
});
