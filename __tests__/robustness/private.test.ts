import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { expectSameForBoth, type SecretSupply } from '../support/privacy.js';
import { findingsOf, Project, type Files } from '../support/project.js';

interface Source extends SecretSupply {
  /** What gives the secret in the root module. */
  readonly expression: string;
}

const SOURCES: Record<string, Source> = {
  'the environment': {
    expression: 'var.pw',
    options: (secret, { environment }) => ({ environment: { ...environment, TF_VAR_pw: secret } }),
  },
  'the variables option': { expression: 'var.pw', options: (secret) => ({ variables: [`pw=${secret}`] }) },
  'an ignored variable file': {
    expression: 'var.pw',
    files: (secret) => ({ 'local.auto.tfvars': `pw = "${secret}"\n` }),
  },
  'an ignored file': { expression: 'file("local.txt")', files: (secret) => ({ 'local.txt': secret }) },
  'an ignored template': { expression: 'templatefile("local.txt", {})', files: (secret) => ({ 'local.txt': secret }) },
  'an ignored configuration file': {
    expression: 'local.hidden',
    files: (secret) => ({ 'local.tf': `locals { hidden = "${secret}" }\n` }),
  },
  'a default in an ignored file': {
    expression: 'var.hidden',
    files: (secret) => ({ 'local.tf': `variable "hidden" { default = "${secret}" }\n` }),
  },
};

/** Each turns the string X into another that tells something of it. */
const DISGUISES = [
  'upper(X)',
  'nonsensitive(sensitive(X))',
  'nonsensitive(base64encode(sensitive(X)))',
  'strrev(X)',
  'substr(X, 0, 3)',
  'md5(X)',
  '"a${X}b"',
  '"%{for c in split("", X)}${c}.%{endfor}"',
  'join("_", split("", X))',
  'format("%s!", X)',
  'format("%s%s", [X, "a"]...)',
  'keys({ (X) = 1 })[0]',
  'one([for k, v in { (X) = 1 } : k])',
  'one(toset([X]))',
  'try(X, "a")',
  'coalesce(null, X)',
  'lookup({ a = X }, "a")',
  'merge({ a = "b" }, { a = X }).a',
  'one([{ a = X }][*].a)',
  'jsondecode(jsonencode({ a = X })).a',
  'yamlencode(X)',
  'one(flatten([[X]]))',
  'values(zipmap(["a"], [X]))[0]',
  'templatefile("echo.tftpl", { a = X })',
  '(strcontains(X, "q") ? "yes" : "no")',
  '"%{if strcontains(X, "q")}yes%{else}no%{endif}"',
  '(can(regex("q", X)) ? "yes" : "no")',
  'try(regex("q", X) == "" ? "a" : "yes", "no")',
  'join("", [for c in ["q", "v", "j", "m"] : c if strcontains(X, c)], ["x"])',
  '{ "true" = "yes", "false" = "no" }[strcontains(X, "q")]',
];

/** Each passes X on through blocks whose names end in N. The second part then gives it again. */
const RELAYS = [
  ['locals { relayN = X }', 'local.relayN'],
  ['resource "terraform_data" "relayN" { input = X }', 'terraform_data.relayN.input'],
  ['resource "terraform_data" "relayN" { for_each = toset([X]) }', 'keys(terraform_data.relayN)[0]'],
  [
    'resource "terraform_data" "relayN" {\n for_each = { (X) = 1 }\n input = each.key\n}',
    'values(terraform_data.relayN)[0].input',
  ],
  ['module "relayN" {\n source = "./echo"\n in = X\n}', 'module.relayN.out'],
  ['module "relayN" {\n source = "./echo"\n for_each = toset([X])\n in = "a"\n}', 'keys(module.relayN)[0]'],
] as const;

const FAILING_VALUES = [
  'tonumber("x${X}")',
  '{ a = 1 }[X]',
  'tomap({ a = 1 })[X]',
  '{ (X) = 1 }.nope',
  'lookup({ a = 1 }, X)',
  'file(X)',
  'templatefile("fail.tftpl", { a = X })',
  'jsondecode("{${X}")',
  'regex("(${X}", "")',
  'cidrhost(X, 1)',
  '{ for n in [1, 2] : X => n }',
  'true ? { (X) = [] } : { (X) = 1 }',
  '[for c in ["q", "v"] : tonumber(c) if c == (strcontains(X, "q") ? "q" : "v")]',
  'provider::terraform::decode_tfvars(X)',
];

const FAILING_BLOCKS = [
  ...FAILING_VALUES.map((value) => `locals { sinkN = ${value} }`),
  'output "sinkN" {\n value = 1\n precondition {\n condition = X == ""\n error_message = X\n}\n}',
  'check "sinkN" {\n assert {\n condition = X == ""\n error_message = "Not ${X}."\n}\n}',
  'resource "terraform_data" "sinkN" {\n for_each = toset([X])\n input = local.none[each.key]\n}',
  'resource "terraform_data" "sinkN" {\n for_each = { (X) = 1 }\n input = [][each.value]\n}',
  'resource "terraform_data" "sinkN" { count = "x${X}" }',
  'resource "terraform_data" "sinkN" { for_each = { a = 1 } }\nlocals { sinkN = terraform_data.sinkN[X] }',
  'resource "terraform_data" "sinkN" { for_each = { a = 1 } }\nimport {\n to = terraform_data.sinkN[X]\n id = "a"\n}',
  'resource "terraform_data" "sinkN" { for_each = { a = 1 } }\nimport {\n for_each = toset([X])\n to = terraform_data.sinkN[each.key]\n id = "a"\n}',
  'resource "terraform_data" "sinkN" { for_each = { a = 1 } }\nresource "terraform_data" "sinkN_" {\n for_each = toset([X])\n lifecycle { replace_triggered_by = [terraform_data.sinkN[each.key]] }\n}',
  'module "sinkN" {\n source = "./strict"\n text = X\n}',
  'module "sinkN" {\n source = "./strict"\n numbers = { (X) = [] }\n}',
  'module "sinkN" {\n source = "./strict"\n for_each = toset([X])\n index = 3\n}',
  'data "terraform_remote_state" "sinkN" { backend = X }\nlocals { sinkN = [][length(X)] }',
];

const FIXTURE: Files = {
  '.gitignore': 'local.*\n',
  'variables.tf':
    'variable "pw" { default = "" }\nlocals { none = {} }\nterraform {\n required_providers {\n terraform = { source = "terraform.io/builtin/terraform" }\n}\n}',
  'terraform.tfvars': '',
  'echo.tftpl': '${a}',
  'fail.tftpl': '${tonumber("x${a}")}',
  'echo/main.tf': 'variable "in" {}\noutput "out" { value = var.in }',
  'strict/main.tf': `variable "text" {
  default = ""
  validation {
    condition     = var.text == ""
    error_message = "Not \${var.text}."
  }
}
variable "numbers" {
  type    = map(number)
  default = {}
}
variable "index" { default = 0 }
output "o" { value = ["a"][var.index] }`,
};

function fill(template: string, expression: string, number: number): string {
  return template.replace(/\bX\b/g, () => expression).replace(/(?<=relay|sink)N/g, String(number));
}

describe('a private value', () => {
  const route = fc.record({
    disguises: fc.array(fc.constantFrom(...DISGUISES), { maxLength: 2 }),
    relay: fc.option(fc.constantFrom(...RELAYS)),
  });

  it.each(Object.keys(SOURCES))('from %s makes no difference to any report, however it is disguised', async (name) => {
    const source = SOURCES[name];
    const project = Project.committed(FIXTURE);
    const routes = fc.array(route, { minLength: FAILING_BLOCKS.length, maxLength: FAILING_BLOCKS.length });
    await fc.assert(
      fc.asyncProperty(routes, async (chosen) => {
        const blocks = chosen.map(({ disguises, relay }, at) => {
          const disguised = disguises.reduce((inner, disguise) => fill(disguise, inner, at), source.expression);
          const relayed = relay ? fill(relay[1], '', at) : disguised;
          return `${fill(relay?.[0] ?? '', disguised, at)}\n${fill(FAILING_BLOCKS[at], relayed, at)}\n`;
        });
        project.write(Object.fromEntries(blocks.map((text, at) => [`case${at}.tf`, text])));
        const report = await expectSameForBoth(project, source);
        expect(findingsOf(report).filter(({ code }) => code === 'syntax-error')).toEqual([]);
        expect(findingsOf(report).length).toBeGreaterThanOrEqual(FAILING_BLOCKS.length - 2);
      }),
      { seed: name.length, numRuns: Number(process.env.TFWALK_PROPERTY_RUNS ?? 3), endOnFailure: true },
    );
  });

  it.each([
    ['a syntax error', 'local.auto.tfvars', 'pw = "SECRET'],
    ['missing quotes', 'local.auto.tfvars', 'pw = SECRET'],
    ['an undeclared variable', 'local.auto.tfvars', 'SECRET = "SECRET"'],
    ['a block', 'local.auto.tfvars', 'SECRET "SECRET" {}'],
    ['a wrong type', 'local.auto.tfvars', 'numbers = { SECRET = "SECRET" }'],
    ['an unknown argument', 'local.tf', 'resource "terraform_data" "SECRET" { SECRET = "SECRET" }'],
    ['a mistake with a fix', 'local.tf', 'variable "SECRET" { type = "string" }'],
  ])('in an ignored file with %s shows nowhere', async (_, name, text) => {
    const project = Project.committed({ ...FIXTURE, 'numbers.tf': 'variable "numbers" { type = map(number) }' });
    const files = (secret: string): Files => ({ [name]: text.replaceAll('SECRET', secret) });
    const findings = findingsOf(await expectSameForBoth(project, { files }));
    expect(findings).toMatchObject([{ location: { path: project.path(name) }, snippet: { code: '' } }]);
  });

  it.each([
    ['a folder', './${upper(var.pw)}', 'invalid-module-source'],
    ['an address', 'git::file:///no/${upper(var.pw)}.git', 'module-unavailable'],
  ])('that names %s for a module shows nowhere', async (_, source, code) => {
    const project = Project.committed({ 'main.tofu': `variable "pw" {}\nmodule "m" { source = "${source}" }` });
    const report = await expectSameForBoth(project, { options: (pw) => ({ variables: [`pw=${pw}`], offline: false }) });
    expect(findingsOf(report).map((finding) => finding.code)).toEqual([code]);
  });

  it.each<[string, string, SecretSupply]>([
    ['get_env', 'get_env("PW")', { options: (PW, { environment }) => ({ environment: { ...environment, PW } }) }],
    ['an ignored file', 'file("local.txt")', { files: (secret) => ({ 'unit/local.txt': secret }) }],
    [
      'an ignored configuration',
      'read_terragrunt_config("local.hcl").locals.pw',
      { files: (secret) => ({ 'unit/local.hcl': `locals { pw = "${secret}" }` }) },
    ],
  ])('that a Terragrunt unit takes from %s shows nowhere', async (_, expression, supply) => {
    const project = Project.committed(FIXTURE);
    const uses = [
      'terraform { source = "../strict" }\ninputs = { text = local.pw }',
      'terraform { source = "../strict" }\ninputs = { numbers = { (local.pw) = [] } }',
      'terraform { source = "../strict" }\ninputs = { index = tonumber(local.pw) }',
      'terraform { source = "../${local.pw}" }',
      'terraform { source = "../strict" }\ndependency "a" { config_path = "../${local.pw}" }',
      ...['locals { a = var.${local.pw} }', 'locals { a = tonumber(\\"${local.pw}\\") }'].map(
        (text) =>
          `terraform { source = "../strict" }\ngenerate "a" {\n path = "a.tf"\n if_exists = "overwrite"\n contents = "${text}\\nlocals { b = local.nope }"\n}`,
      ),
      'terraform { source = "../strict" }\ngenerate "a" {\n path = "${local.pw}.tf"\n if_exists = "overwrite"\n contents = "oops"\n}',
    ];
    for (const use of uses) {
      project.write({ 'unit/terragrunt.hcl': `locals { pw = strrev(${expression}) }\n${use}\n` });
      const options: SecretSupply['options'] = (...given) => ({ paths: ['unit'], ...supply.options?.(...given) });
      const [{ findings, unchecked }] = (await expectSameForBoth(project, { ...supply, options })).roots;
      expect([use, findings.length + unchecked.length > 0]).toEqual([use, true]);
    }
  });

  it("counts for the verdict, and leaves a rule's own words and the messages about other values as they are", async () => {
    const project = new Project({
      'main.tf': `variable "port" {
  type = number
  validation {
    condition     = var.port > 1024
    error_message = "Too low."
  }
}
variable "size" { type = number }
variable "zone" { default = "c" }
output "zone" { value = { a = 1 }[var.zone] }`,
    });
    const findings = findingsOf(await project.validate({ variables: ['port=22', 'size=big'] }));
    expect(
      findings.map(({ detail, snippet }) => [detail, ...snippet.values.map(({ statement }) => statement)]),
    ).toEqual([
      ['Too low.', 'is a private value'],
      ['The given value does not fit the type of variable "size": a number is required, and this string is not one.'],
      ['The object has no key "c". Did you mean "a"?', 'is "c"'],
    ]);
  });

  it('is not what a root holds that git ignores as a whole, and that the user names', async () => {
    const project = Project.committed({ '.gitignore': 'build/' });
    project.write({ 'build/main.tf': 'locals { a = var.gone }' });
    const [finding] = findingsOf(await project.validate({ paths: ['build'] }));
    expect(finding.snippet.code).toBe('locals { a = var.gone }');
  });
});

describe('the value of an undeclared variable', () => {
  it.each([
    ['on its line', 'terraform.tfvars', 'size = 1\npw = "SECRET"\n'],
    ['with a near name', 'terraform.tfvars', 'sise = "SECRET"\n'],
    ['on a line that does not parse', 'terraform.tfvars', 'size = 1\npw = "SECRET\n'],
    ['in a map that does not parse', 'terraform.tfvars', 'size = 1\npw = {\n  a = "SECRET" 1\n}\n'],
    ['beside a mistake in JSON', 'terraform.tfvars.json', '{"size":"a","pw":"SECRET"}'],
  ])('shows nowhere %s, in a root with no sensitive variable', async (_, name, text) => {
    const project = new Project({ 'main.tf': 'variable "size" { type = number }' });
    const files = (secret: string): Files => ({ [name]: text.replaceAll('SECRET', secret) });
    expect(findingsOf(await expectSameForBoth(project, { files }))).not.toEqual([]);
  });
});
