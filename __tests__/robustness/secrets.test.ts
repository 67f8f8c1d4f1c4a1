import { describe, expect, it } from 'vitest';
import type { Options } from '../../src/options/index.js';
import { renderJson, renderMarkdown, renderSarif, renderText, renderWorkflowCommands } from '../../src/report/index.js';
import { cacheOf } from '../support/privacy.js';
import { findingsOf, Project, type Files } from '../support/project.js';

const SECRET = 'hunter2hunter2';
const PIN = '48151623';
/** Also once a function has changed its case, cut it or encoded it. */
const ANY_TRACE = new RegExp(`hunter2|${PIN}|${Buffer.from(SECRET).toString('base64').slice(0, 8)}`, 'i');

function variable(body = '', name = 's'): string {
  return `variable "${name}" {\n  sensitive = true\n${body}\n}\n`;
}

/** A root whose sensitive variable `s` is given a value in a variable file. */
function given(main: string, value = `"${SECRET}"`, body = ''): Files {
  return { 'main.tf': variable(body) + main, 'terraform.tfvars': `s = ${value}\n` };
}

function failing(expression: string, value?: string): Files {
  return given(`locals {\n  a = ${expression}\n}\n`, value);
}

function rule(condition: string, message = '"No."'): string {
  return `validation {\n  condition = ${condition}\n  error_message = ${message}\n}`;
}

/** The run must find something, since a report with nothing in it proves nothing. */
async function expectNoTrace(project: Project, options: Options = {}): Promise<void> {
  const report = await project.validate({ offline: true, ...options });
  const codes = findingsOf(report).map(({ code }) => code);
  expect(codes.filter((code) => code !== 'provider-offline')).not.toEqual([]);
  expect(codes).not.toContain('internal-error');
  const text = renderText(report, { colour: false, workingDirectory: project.directory });
  const rendered = [renderJson, renderMarkdown, renderSarif, renderWorkflowCommands].map((render) => render(report));
  for (const output of [text, JSON.stringify(report), ...rendered, cacheOf(project)]) {
    expect(output.split('\n').filter((line) => ANY_TRACE.test(line))).toEqual([]);
  }
}

const SECRET_KEY = `{ ${SECRET} = "x" }`;

describe('a sensitive value shows nowhere', () => {
  it.each([
    'tonumber(var.s)',
    'tobool(upper(var.s))',
    'base64encode(var.s) + 1',
    '{ a = 1 }[upper(var.s)]',
    'tomap({ a = 1 })[upper(var.s)]',
    'lookup({ a = 1 }, upper(var.s))',
    'regex("^x", upper(var.s))',
    'regex("(${upper(var.s)}", "a")',
    'file(upper(var.s))',
    'templatefile(upper(var.s), {})',
    'jsondecode(upper(var.s))',
    'yamldecode("a: !!int ${upper(var.s)}")',
    'cidrhost(upper(var.s), 1)',
    'format("%d", upper(var.s))',
    'timeadd(upper(var.s), "1h")',
    'parseint(upper(var.s), 2)',
    'index(["a"], upper(var.s))',
    '{ for x in [1, 2] : upper(var.s) => x }',
    '[for x in split(",", upper(var.s)) : tonumber(x)]',
    '[for k, v in { (upper(var.s)) = 1 } : {}[k]]',
    '"%{ for x in split(",", upper(var.s)) }${tonumber(x)}%{ endfor }"',
    'true ? { (upper(var.s)) = [] } : { (upper(var.s)) = 1 }',
    'tomap({ (upper(var.s)) = [], b = 1 })',
    '{ (upper(var.s)) = 1 }.HUNTER3HUNTER3',
    '{ (upper(var.s)) = 1 }["HUNTER3HUNTER3"]',
    'max(split(",", upper(var.s))...)',
    'convert({ (upper(var.s)) = "a" }, map(number))',
    'try(tonumber(upper(var.s)))',
    'provider::terraform::decode_tfvars(upper(var.s))',
    `sensitive("${SECRET}") + 1`,
    `sensitive(${PIN}).a`,
    `[sensitive(${SECRET_KEY}), var.missing]`,
    `[sensitive("${SECRET}"), = ]`,
    `tonumber(sensitive(<<-EOT\n    ${SECRET}\n    EOT\n  ))`,
  ])('when %s fails', (expression) => expectNoTrace(new Project(failing(expression))));

  it.each<[string, Files]>([
    ['is of the wrong type', given('', `"${SECRET}"`, 'type = number')],
    ['is a number of the wrong type', given('', PIN, 'type = list(string)')],
    ['is a heredoc of the wrong type', given('', `<<EOT\n${SECRET}\nand more\nEOT`, 'type = number')],
    ['is a key in a map of the wrong type', given('', SECRET_KEY, 'type = map(number)')],
    ['is an index', failing('[1][var.s + 0]', PIN)],
    ['is a key beside a missing one', failing('var.s.hunter3hunter3', SECRET_KEY)],
    [
      'is a key that conversion drops',
      given('', `{ ${SECRET} = 1 }`, 'type = object({ hunter3hunter3 = optional(number) })'),
    ],
    ['breaks a rule', given('', `"${SECRET}"`, rule('var.s == ""'))],
    ['is in the message of a rule', given('', `"${SECRET}"`, rule('var.s == ""', '"Not ${upper(var.s)}."'))],
    ['is a count', given('resource "terraform_data" "a" { count = -var.s }', PIN)],
    ['is a key of for_each', given('resource "terraform_data" "a" { for_each = toset([upper(var.s)]) }')],
    [
      'is a value of for_each',
      given('resource "terraform_data" "a" {\n for_each = { a = upper(var.s) }\n input = tonumber(each.value)\n}'),
    ],
    [
      'is an instance key in a reference',
      given('resource "terraform_data" "a" { for_each = { a = 1 } }\nlocals { a = terraform_data.a[upper(var.s)] }'),
    ],
    [
      'is an instance key in an import',
      given(
        'resource "terraform_data" "a" { for_each = { a = 1 } }\nimport {\n to = terraform_data.a[upper(var.s)]\n id = "a"\n}',
      ),
    ],
    [
      'is in the message of a condition',
      given('output "o" {\n value = 1\n precondition {\n condition = var.s == ""\n error_message = upper(var.s)\n}\n}'),
    ],
    ['is a module source', { ...given(''), 'main.tofu': `${variable()}module "m" { source = "./\${upper(var.s)}" }` }],
    ['is used in a template', { ...failing('templatefile("t", { a = upper(var.s) })'), t: '${tonumber(a)}' }],
    ['is a template', failing('templatestring(var.s, {})', `"$\${${SECRET}}"`)],
    ['is a default of the wrong type', { 'main.tf': variable(`type = number\ndefault = "${SECRET}"`) }],
    ['is a key in a default of the wrong type', { 'main.tf': variable(`type = map(number)\ndefault = ${SECRET_KEY}`) }],
    ['is a default before a syntax error', { 'main.tf': variable(`default = "${SECRET}" oops`) }],
    ['is a default with no closing quote', { 'main.tf': variable(`default = "${SECRET}`) }],
    ['is a default with a bad escape', { 'main.tf': variable(`default = "${SECRET}\\q"`) }],
    ['is a default with no quotes', { 'main.tf': variable(`default = ${SECRET}`) }],
    ['is a default in an open heredoc', { 'main.tf': variable(`default = <<EOT\n${SECRET}`) }],
    ['is a default that is set twice', { 'main.tf': variable(`default = "a"\ndefault = "${SECRET}"`) }],
    ['is a misspelt default', { 'main.tf': variable(`defualt = "${SECRET}"`) }],
    ['is a default in a one-line block', { 'main.tf': `variable "s" { sensitive = true, default = "${SECRET}" }` }],
    [
      'is a default that is overridden',
      { 'main.tf': variable('type = number'), 'override.tf': `variable "s" { default = "${SECRET}" }` },
    ],
    [
      'is a default in minified JSON',
      { 'main.tf.json': `{"variable":{"s":{"sensitive":true,"default":"${SECRET}"}},"oops":{}}` },
    ],
    ['is a default in broken JSON', { 'main.tf.json': `{"variable":{"s":{"sensitive":true,"default":"${SECRET}",}}}` }],
    ['has no closing quote in a variable file', given('', `"${SECRET}`)],
    ['has no quotes in a variable file', given('', SECRET)],
    ['has a template in a variable file', given('', `"a\${${SECRET}}"`)],
    ['is set twice in a variable file', given('', `"a"\ns = "${SECRET}"`)],
    ['is in a broken map in a variable file', given('', `{\n  ${SECRET} = 1 1\n}`)],
    ['is under a misspelt name', { 'main.tf': variable('', 'password'), 'terraform.tfvars': `pasword = "${SECRET}"` }],
    ['is in a broken JSON variable file', { 'main.tf': variable(), 'terraform.tfvars.json': `{"s": ${SECRET}}` }],
    [
      'is beside a mistake in a JSON variable file',
      {
        'main.tf': `${variable()}variable "n" { type = number }`,
        'terraform.tfvars.json': `{"n":"x","s":"${SECRET}"}`,
      },
    ],
    [
      'is passed to a module',
      { 'main.tf': `module "m" {\n source = "./m"\n s = "${SECRET}"\n}`, 'm/main.tf': variable(rule('var.s == ""')) },
    ],
    [
      'is passed to a module through a local',
      {
        'main.tf': `locals { s = "${SECRET}" }\nmodule "m" {\n source = "./m"\n s = local.s\n}`,
        'm/main.tf': variable(rule('var.s == ""')),
      },
    ],
    [
      'is passed to a module under a misspelt name',
      { 'main.tf': `module "m" {\n source = "./m"\n pasword = "${SECRET}"\n}`, 'm/main.tf': variable('', 'password') },
    ],
    ['is an output', { 'main.tf': `output "o" {\n sensitive = true\n value = "${SECRET}" + 1\n}` }],
    [
      'is ephemeral',
      { 'main.tf': 'variable "s" {\n ephemeral = true\n type = number\n}', 'terraform.tfvars': `s = "${SECRET}"` },
    ],
    [
      'is an argument that a provider calls sensitive',
      { 'main.tf': `resource "aws_db_instance" "a" {\n instance_class = "a"\n password = ["${SECRET}"]\n}` },
    ],
    [
      'is such an argument, misspelt',
      { 'main.tf': `resource "aws_db_instance" "a" {\n instance_class = "a"\n pasword = "${SECRET}"\n}` },
    ],
    [
      'is such an argument before a syntax error',
      { 'main.tf': `resource "aws_db_instance" "a" {\n password = "${SECRET}" oops\n}` },
    ],
    ['is far along a long line', given(`locals { a = ["${SECRET}",${' '.repeat(490)}var.x] }`)],
    ['is in a test', { 'main.tf': variable(), 'a.tftest.hcl': `variables {\n s = "${SECRET}" oops\n}` }],
  ])('when it %s', (_, files) => expectNoTrace(new Project(files)));

  it.each([
    ['number', SECRET],
    ['list(string)', `["${SECRET}`],
    ['list(string)', SECRET],
    ['map(number)', SECRET_KEY],
  ])('when a %s is given as %s by a flag or the environment', async (type, text) => {
    const project = new Project({ 'main.tf': variable(`type = ${type}`) });
    await expectNoTrace(project, { variables: [`s=${text}`] });
    project.environment.TF_VAR_s = text;
    await expectNoTrace(project);
  });
});

describe('a name in the code is no secret', () => {
  const code = (trigger: string): string =>
    `${variable()}resource "terraform_data" "ci_${SECRET}_writer" {\n  for_each = toset(["${SECRET}"])\n  input = var.s\n  triggers_replace = "${trigger}"\n}\n`;

  it('so it stays in an address and in a message, where a key with the same word is blanked', async () => {
    const project = Project.committed({ 'main.tf': code('a'), 'terraform.tfvars': `s = "${SECRET}"\n` });
    project.write({ 'main.tf': code('b') });
    const report = await project.validate({ compare: 'HEAD' });
    const address = `terraform_data.ci_${SECRET}_writer["(sensitive)"]`;
    expect(report.roots[0]?.changes?.map((change) => change.address)).toEqual([address]);
    project.write({ 'more.tf': `output "o" { value = terraform_data.ci_${SECRET}_writer.id }\n` });
    const details = findingsOf(await project.validate()).map(({ detail }) => detail);
    expect(details).toEqual([expect.stringContaining(`terraform_data.ci_${SECRET}_writer`)]);
  });
});
