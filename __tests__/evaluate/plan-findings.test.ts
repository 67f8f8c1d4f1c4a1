import { describe, expect, it } from 'vitest';
import { findingsOf, Project } from '../support/project.js';
import { check } from './check.js';

const STAGE = `variable "stage" {
  default = "unset"
  validation {
    condition     = contains(["dev", "prod"], var.stage)
    error_message = "The stage must be dev or prod."
  }
}
`;

describe('variable sets', () => {
  it('leaves the variables of a root unknown when nothing gives values, defaults or not', async () => {
    expect((await check({ 'main.tf': STAGE })).lines).toEqual([]);
  });

  it.each([
    { name: 'an empty variable file', files: { 'terraform.tfvars': '' }, options: {} },
    { name: '--require-vars', files: {}, options: { requireVars: true } },
  ])('applies defaults under $name', async ({ files, options }) => {
    const { lines } = await check({ 'main.tf': STAGE, ...files }, options);
    expect(lines).toEqual(['error main.tf:1 Invalid value for variable']);
  });

  it('does not apply defaults when a variable file cannot be read', async () => {
    const { findings } = await check({ 'main.tf': STAGE, 'terraform.tfvars': 'stage = "dev' });
    expect(findings.map(({ stage }) => stage)).toEqual(['validate']);
  });

  it('walks each matched file as its own set, and names the set', async () => {
    const files = { 'main.tf': STAGE, 'envs/a.tfvars': 'stage = "dev"', 'envs/b.tfvars': '\nstage = "qa"' };
    const { lines, findings } = await check(files, { varFiles: ['envs/*.tfvars'] });
    expect(lines).toEqual(['error envs/b.tfvars:2 Invalid value for variable']);
    expect(findings[0]).toMatchObject({
      stage: 'plan',
      detail: 'The stage must be dev or prod.',
      variableSets: ['envs/b.tfvars'],
      snippet: { values: [{ traversal: 'var.stage', statement: 'is "qa"' }] },
    });
  });

  it('lets a flag win over a file, and a file over the environment', async () => {
    const project = new Project({ 'main.tf': STAGE, 'terraform.tfvars': 'stage = "dev"' });
    project.environment.TF_VAR_stage = 'from-environment';
    expect(findingsOf(await project.validate())).toEqual([]);
    const [finding] = findingsOf(await project.validate({ variables: ['stage=from-flag'] }));
    expect(finding.snippet.values).toEqual([{ traversal: 'var.stage', statement: 'is a private value' }]);
  });

  it('runs no rule on a value that does not convert', async () => {
    const main = STAGE.replace('default = "unset"', 'type = string');
    const { lines } = await check({ 'main.tf': main, 'terraform.tfvars': 'stage = ["dev"]' });
    expect(lines).toEqual(['error terraform.tfvars:1 Invalid value for input variable']);
  });

  it('reports nothing of this under --no-plan-checks', async () => {
    const { lines } = await check({ 'main.tf': STAGE, 'terraform.tfvars': 'stage = "qa"' }, { planChecks: false });
    expect(lines).toEqual([]);
  });

  it('warns of an entry or a flag that no variable declares', async () => {
    const files = { 'main.tf': STAGE, 'terraform.tfvars': 'stage = "dev"\nstgae = 1' };
    const { findings } = await check(files, { variables: ['other=1'] });
    expect(findings.map(({ severity, code }) => `${severity} ${code}`)).toEqual([
      'warning undeclared-variable-value',
      'warning undeclared-variable-value',
    ]);
    expect(findings.map(({ detail }) => detail).join()).toMatch(/Did you mean "stage"/);
  });
});

describe('instances', () => {
  const files = {
    'main.tf': `variable "ports" {}
locals { ports = var.ports }
module "service" {
  source   = "./service"
  for_each = local.ports
  port     = each.value
}
`,
    'service/main.tf': `variable "port" {
  validation {
    condition     = var.port > 1023
    error_message = "Port \${var.port} is privileged."
  }
}
output "next" { value = [][var.port] }
`,
  };

  it('reports once what holds for many instances and sets, and leads to each bad value', async () => {
    const sets = { 'a.tfvars': 'ports = {\n  web = 80\n  ssh = 22\n}', 'b.tfvars': 'ports = { web = 80 }' };
    const service = files['service/main.tf'].replace(/output.*\n/, '');
    const { lines, findings, related } = await check(
      { ...files, ...sets, 'service/main.tf': service },
      { varFiles: ['*.tfvars'] },
    );
    expect(lines).toEqual(['error main.tf:6 Invalid value for variable']);
    expect(findings[0].instances).toEqual(['module.service["ssh"].var.port', 'module.service["web"].var.port']);
    expect(findings[0].variableSets).toEqual(['a.tfvars', 'b.tfvars']);
    expect(related).toEqual([
      'service/main.tf:3 The rule of var.port is here',
      'a.tfvars:3 The value of var.ports is written here',
      'a.tfvars:2 The value of var.ports is written here',
      'b.tfvars:1 The value of var.ports is written here',
    ]);
  });

  it('raises nothing in a block with no instances', async () => {
    const service = 'variable "port" { default = null }\noutput "o" { value = upper(var.port) }';
    expect((await check({ ...files, 'service/main.tf': service, 'terraform.tfvars': 'ports = {}' })).lines).toEqual([]);
  });

  it.each([
    { name: 'a wrong value is a warning', value: '{ size = "ten" }', severities: ['warning'] },
    { name: 'a missing attribute is a warning', value: '{ other = 1 }', severities: ['warning'] },
    { name: 'a null is nothing, since that is how a block is switched off', value: '{ size = null }', severities: [] },
  ])('checks an unknown number of instances once: $name', async ({ value, severities }) => {
    const main =
      'variable "n" {}\nvariable "x" {}\nresource "terraform_data" "a" {\n  count = var.n\n  input = var.x.size + 1\n}';
    const { findings } = await check({ 'main.tf': main, 'terraform.tfvars': `x = ${value}` });
    expect(findings).toMatchObject(severities.map((severity) => ({ severity, instances: ['terraform_data.a[*]'] })));
  });

  it('checks a billion instances once, and says so', async () => {
    const main = 'variable "x" {}\nresource "terraform_data" "a" {\n  count = 1000000000\n  input = upper(var.x)\n}';
    const { lines, report } = await check({ 'main.tf': main, 'terraform.tfvars': 'x = null' });
    expect(lines).toEqual(['warning main.tf:3 Limit exceeded', 'error main.tf:4 Invalid function argument']);
    expect(report.roots[0].unchecked).toMatchObject([{ what: 'Each instance of terraform_data.a', failed: false }]);
  });

  it('warns of a misspelt attribute of instances that it cannot count', async () => {
    const main =
      'variable "n" {}\nresource "terraform_data" "a" { count = var.n }\noutput "o" { value = terraform_data.a[*].outptu }';
    const { findings } = await check({ 'main.tf': main });
    expect(findings).toMatchObject([
      { severity: 'warning', code: 'unsupported-attribute', detail: expect.stringContaining('"output"?') },
    ]);
  });
});

describe('unknown until apply', () => {
  const counted = (count: string) => ({
    'main.tf': `variable "missing" {}
resource "terraform_data" "a" {}
data "terraform_remote_state" "b" { backend = "local" }
locals { both = { later = terraform_data.a.id, hidden = var.missing } }
resource "terraform_data" "c" { count = ${count} }
`,
  });

  it.each(['length(terraform_data.a.id)', 'length(upper(local.both.later))'])('is a finding for %s', async (count) => {
    expect((await check(counted(count))).lines).toEqual(['warning main.tf:5 Invalid count argument']);
    expect((await check(counted(count), { emptyState: true })).lines).toEqual([
      'error main.tf:5 Invalid count argument',
    ]);
  });

  it.each([
    'length(var.missing)',
    'length(local.both.hidden)',
    'length(data.terraform_remote_state.b.outputs)',
    'var.missing ? length(terraform_data.a.id) : 0',
    'length(coalesce(var.missing, terraform_data.a.id))',
    'length(terraform.workspace)',
    'length(file("/etc/hostname"))',
  ])('is no finding for %s, which only we do not know', async (count) => {
    expect((await check(counted(count), { emptyState: true })).lines).toEqual([]);
  });
});

describe('a data source', () => {
  it.each([
    { name: 'may rewrite its arguments when the plan reads it', waits: '', lines: [] },
    { name: 'keeps them while it waits', waits: 'terraform_data.a', lines: ['error main.tf:6 Invalid index'] },
  ])('$name', async ({ waits, lines }) => {
    const main = `resource "terraform_data" "a" {}
data "terraform_remote_state" "b" {
  backend    = "local"
  depends_on = [${waits}]
}
output "o" { value = { s3 = 1 }[data.terraform_remote_state.b.backend] }
`;
    expect((await check({ 'main.tf': main })).lines).toEqual(lines);
  });
});

describe('a file that is not there', () => {
  const reading = (call: string) => ({
    'app/main.tf': `variable "path" {}\noutput "o" { value = ${call} }`,
    'app/terraform.tfvars': 'path = "build/the function.zip"',
  });

  async function checkCommitted(files: Files) {
    const project = Project.committed(files);
    const report = await project.validate({ paths: ['app'] });
    return { lines: project.brief(findingsOf(report)), unchecked: report.roots[0].unchecked };
  }

  it.each([
    { call: 'filemd5(var.path)', rule: '*.zip' },
    { call: 'filemd5(var.path)', rule: 'build/' },
    { call: 'filemd5("a.zip")', rule: '*.zip' },
    { call: 'filemd5(abspath("../build/out/a.zip"))', rule: 'build/*/*.zip' },
    { call: 'tolist(fileset("dist", "**"))[0]', rule: 'dist/' },
    { call: 'tolist(fileset(".", "*.{zip,jar}"))[0]', rule: '*.zip' },
    { call: '[1][fileexists(var.path) ? 0 : 1]', rule: '*.zip' },
  ])('is listed as not checked in $call when git ignores $rule', async ({ call, rule }) => {
    expect(await checkCommitted({ ...reading(call), '.gitignore': rule })).toMatchObject({
      lines: [],
      unchecked: [{ reason: expect.stringContaining('git ignores it'), failed: false }],
    });
  });

  it.each([
    { name: 'git does not ignore it', call: 'filemd5(var.path)', rule: '*.log' },
    { name: 'git ignores the whole root', call: 'filemd5(var.path)', rule: 'app/' },
  ])('is an error when $name', async ({ call, rule }) => {
    const { lines } = await checkCommitted({ ...reading(call), '.gitignore': rule });
    expect(lines).toEqual(['app/main.tf:2 Error in function call']);
  });

  it.each([
    { name: 'terraform.tfvars', titles: [] },
    { name: 'terraform.tfvars.json', titles: [] },
    { name: 'a.auto.tfvars', titles: ['Failed to read variables file'] },
  ])('gets the verdict of the reference tools as a link named $name', async ({ name, titles }) => {
    const project = new Project({ 'main.tf': STAGE });
    project.link(name, 'shared/absent.tfvars');
    expect(findingsOf(await project.validate()).map(({ summary }) => summary)).toEqual(titles);
  });
});

describe('attributes that conversion drops', () => {
  const main = 'variable "disks" { type = map(object({ size = number, kind = optional(string) })) }';

  it('warns of a misspelt optional attribute, on its key', async () => {
    const { lines, findings } = await check({
      'main.tf': main,
      'terraform.tfvars': 'disks = { a = {\nsize = 1\nknid = "hdd"\n} }',
    });
    expect(lines).toEqual(['warning terraform.tfvars:3 Object attribute is ignored']);
    expect(findings[0].fix).toMatchObject({ automatic: false, edits: [{ text: 'kind' }] });
  });

  it('lets an object be wider than the type', async () => {
    const { lines } = await check({ 'main.tf': main, 'terraform.tfvars': 'disks = { a = { size = 1, owner = "x" } }' });
    expect(lines).toEqual([]);
  });
});

describe('sensitive values', () => {
  const SECRET = 'hunter2-hunter2';

  it.each<{ name: string; files: Files }>([
    {
      name: 'a rule that fails on a variable file',
      files: {
        'main.tf': STAGE.replace('default = "unset"', 'sensitive = true'),
        'terraform.tfvars': `stage = "${SECRET}"`,
      },
    },
    {
      name: 'a function that fails on a default',
      files: {
        'main.tf': `variable "s" {\nsensitive = true\ndefault = "${SECRET}"\n}\nlocals { n = tonumber(var.s) }`,
        'terraform.tfvars': '',
      },
    },
    {
      name: 'a key that is missing',
      files: { 'main.tf': `locals { v = { a = 1 }[sensitive("${SECRET}")] }` },
    },
    {
      name: 'a plain value that a module treats as sensitive',
      files: {
        'main.tf': `module "m" {\nsource = "./m"\nstage = "${SECRET}"\n}`,
        'm/main.tf': STAGE.replace('default = "unset"', 'sensitive = true').replace('The stage', '${var.stage}'),
      },
    },
  ])('shows none for $name', async ({ files }) => {
    const { report, findings } = await check(files);
    expect(findings).not.toEqual([]);
    expect(JSON.stringify(report)).not.toContain(SECRET);
  });
});

describe('a terraform_data with no input', () => {
  const READER = 'output "o" { value = upper(terraform_data.a.output) }\n';

  it.each([
    { name: 'the state may hold one', body: 'lifecycle { ignore_changes = [input] }', want: [] },
    { name: 'the input is misspelt', body: 'inptu = "x"', want: ['error main.tf:2 Unsupported argument'] },
    { name: 'the input cannot be read', body: 'input = = 1', want: ['error main.tf:2 Invalid expression'] },
  ])('is not taken to have a null output when $name', async ({ body, want }) => {
    const { lines } = await check({ 'main.tf': `resource "terraform_data" "a" {\n${body}\n}\n${READER}` });
    expect(lines).toEqual(want);
  });
});
