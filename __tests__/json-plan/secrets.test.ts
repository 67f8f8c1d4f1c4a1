import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Project, type Files } from '../support/project.js';
import { actionsIn, changeAt, changed, planOf } from './helpers.js';

/** One is too short to be searched for in other texts. */
const [SHORT, LONG] = ['qzj', 'qwrtzpxkvnm'];
const USED = 'resource "terraform_data" "a" { input = [upper(var.s), { k = var.s }] }\n';
const DATABASE = (password: string): string =>
  `resource "aws_db_instance" "a" {\n  instance_class = "small"\n  password = ${password}\n}\n`;

interface Supply {
  readonly base?: Files;
  readonly files: Files;
  readonly args?: readonly string[];
}

/** Each way in which a secret comes into a root. The last few rest on the schemas that are shipped. */
const SUPPLIES: Record<string, (secret: string) => Supply> = {
  'a sensitive default': (s) => ({
    files: { 'main.tf': `variable "s" {\nsensitive = true\ndefault = "${s}"\n}\n${USED}` },
  }),
  'an ephemeral default': (s) => ({ files: { 'main.tf': `variable "s" {\nephemeral = true\ndefault = "${s}"\n}\n` } }),
  'a key of a sensitive map': (s) => ({
    files: {
      'main.tf': `variable "s" { sensitive = true }\nresource "terraform_data" "a" { input = var.s }\noutput "o" {\nvalue = var.s\nsensitive = true\n}\n`,
      'terraform.tfvars': `s = { "${s}" = 1 }\n`,
    },
  }),
  'a flag': (s) => ({
    files: { 'main.tf': `variable "s" {}\n${USED}output "o" { value = var.s }\n` },
    args: ['--var', `s=${s}`],
  }),
  'the keys of instances': (s) => ({
    files: {
      'main.tf':
        'variable "s" {}\nmodule "m" {\nsource = "./m"\nfor_each = toset([var.s])\n}\nresource "terraform_data" "a" {\nfor_each = toset([var.s])\ninput = each.key\n}\n',
      'm/main.tf': 'resource "terraform_data" "b" {}\n',
    },
    args: ['--var', `s=${s}`],
  }),
  'the id of an import': (s) => ({
    files: {
      'main.tf': 'variable "s" {}\nimport {\nto = terraform_data.a\nid = var.s\n}\nresource "terraform_data" "a" {}\n',
    },
    args: ['--var', `s=${s}`],
  }),
  'files that git ignores': (s) => ({
    base: { '.gitignore': 'local*\n' },
    files: {
      'main.tf': 'resource "terraform_data" "b" { input = file("local.txt") }\n',
      'local.txt': s,
      'local.tf': `variable "s" {\ndefault = "${s}"\ndescription = "${s}"\n}\n${USED}resource "terraform_data" "c" { input = "${s}" }\n`,
    },
  }),
  'an argument for a sensitive variable of a module with no instance': (s) => ({
    files: {
      'main.tf': `module "m" {\nsource = "./m"\ncount = 0\ns = "${s}"\n}\n`,
      'm/main.tf': 'variable "s" { sensitive = true }\n',
    },
  }),
  'a variable that is marked on its way': (s) => ({
    files: {
      'main.tf': `variable "s" { default = "${s}" }\nlocals { s = base64encode(var.s) }\nresource "terraform_data" "a" { input = sensitive(local.s) }\n`,
    },
  }),
  'a constant of a sensitive output': (s) => ({
    files: { 'main.tf': `output "o" {\nvalue = ["${s}"]\nsensitive = true\n}\n` },
  }),
  'the value before it was marked': (s) => ({
    base: { 'main.tf': `resource "terraform_data" "a" { input = { k = "${s}" } }\noutput "o" { value = "${s}" }\n` },
    files: {
      'main.tf':
        'resource "terraform_data" "a" { input = { k = sensitive("other") } }\noutput "o" {\nvalue = "other"\nsensitive = true\n}\n',
    },
    args: ['--compare', 'HEAD'],
  }),
  'the source and arguments of a module that is not loaded': (s) => ({
    files: { 'main.tf': `module "m" {\nsource = "git::https://user:${s}@example.com/m.git"\ns = "${s}"\n}\n` },
  }),
  'an argument with no schema': (s) => ({ files: { 'main.tf': `resource "acme_thing" "a" { token = "${s}" }\n` } }),
  'a sensitive argument': (s) => ({ files: { 'main.tf': DATABASE(`"${s}"`) } }),
  'a write-only argument': (s) => ({
    files: { 'main.tf': DATABASE(`"${s}"`).replace('password', 'password_wo_version = 1\npassword_wo') },
  }),
  'a part of a sensitive argument, through a module and for_each': (s) => ({
    files: {
      'main.tf': `module "m" {\nsource = "./m"\nusers = { a = "${s}" }\n}\n`,
      'm/main.tf': `variable "users" {}\n${DATABASE('"x-${each.value}"\nfor_each = var.users')}`,
    },
  }),
  'the credentials of a provider': (s) => ({
    files: {
      'main.tf': `variable "s" { default = "${s}" }\nprovider "aws" {\nregion = "eu-west-1"\nsecret_key = "${s}"\naccess_key = var.s\n}\n`,
    },
  }),
};

function planWith({ base = {}, files, args = [] }: Supply): ReturnType<typeof planOf> {
  return planOf(changed(base, files), '--offline', ...args);
}

describe('the secrets of a JSON plan', () => {
  // What does not depend on a secret cannot hold it, in any spelling.
  it.each(Object.entries(SUPPLIES))('gives the same bytes whatever is in %s', async (_, supply) => {
    const [one, other] = [await planWith(supply(SHORT)), await planWith(supply(LONG))];
    expect(one.plan.errored).toBe(false);
    expect(other.text).toBe(one.text);
  });

  it('gives the same bytes whatever is computed from a secret, at either commit', async () => {
    const steps = fc.constantFrom(
      ...[
        'base64encode(jsonencode(X))',
        '[X, "a"]',
        '{ k = X, n = 1 }',
        '{ (jsonencode(X)) = 1 }',
        'toset([jsonencode(X), "a"])',
      ],
      ...[
        '"${terraform.workspace}-${jsonencode(X)}"',
        '[for c in split("", jsonencode(X)) : c]',
        'length(jsonencode(X))',
        'try(X.k, X)',
      ],
    );
    const chains = fc
      .array(steps, { maxLength: 3 })
      .map((chain) => chain.reduce((inner, step) => step.replaceAll('X', () => inner), 'var.s'));
    const main = (argument: string, value: string): string =>
      `variable "s" { sensitive = true }\nresource "terraform_data" "a" { ${argument} = ${value} }\nresource "terraform_data" "b" { input = terraform_data.a.output }\n`;
    const holds = async (argument: string, before: string, after: string): Promise<void> => {
      const run = (secret: string) =>
        planWith({
          base: { 'main.tf': main(argument, before), 'terraform.tfvars': `s = "${secret}"\n` },
          files: { 'main.tf': main(argument, after) },
          args: ['--compare', 'HEAD'],
        });
      expect((await run(LONG)).text).toBe((await run(SHORT)).text);
    };
    const cases = fc.asyncProperty(fc.constantFrom('input', 'triggers_replace'), chains, chains, holds);
    await fc.assert(cases, { seed: 1, numRuns: 10 });
  });

  it('marks what it hides, and shows what lies beside it', async () => {
    const main = `variable "s" {}\nvariable "class" { default = "small" }
provider "aws" { region = "eu-west-1" }
${DATABASE('"hunter2-${var.class}"\n  tags = { Owner = var.s, Team = "web" }').replace('"small"', 'var.class')}`;
    const { plan } = await planWith({ files: { 'main.tf': main }, args: ['--var', 's=someone'] });
    const { after, after_unknown: unknown, after_sensitive: sensitive } = changeAt(plan, 'aws_db_instance.a').change;
    expect([after.password, after.tags, after.instance_class]).toEqual(['(sensitive value)', { Team: 'web' }, 'small']);
    expect([unknown.password, unknown.tags, sensitive.password, sensitive.tags]).toEqual([
      undefined,
      { Owner: true },
      true,
      { Owner: true },
    ]);
    expect(plan.variables).toEqual({ class: { value: 'small' }, s: {} });
    expect(plan.configuration.provider_config.aws.expressions).toEqual({ region: { constant_value: 'eu-west-1' } });
  });

  it('hides no argument because a sensitive output repeats it', async () => {
    const main =
      'resource "terraform_data" "a" { input = "production" }\noutput "all" {\nvalue = [terraform_data.a.input]\nsensitive = true\n}\n';
    const { plan } = await planOf(new Project({ 'main.tf': main }));
    expect([changeAt(plan, 'terraform_data.a').change.after.input, plan.planned_values.outputs]).toEqual([
      'production',
      { all: { sensitive: true } },
    ]);
  });

  it('does not say that a secret is set where it is null', async () => {
    const main = `variable "s" {\ntype = string\nsensitive = true\ndefault = null\n}\n${DATABASE('var.s')}`;
    const { plan } = await planWith({ files: { 'main.tf': main } });
    expect(changeAt(plan, 'aws_db_instance.a').change.after.password ?? null).toBeNull();
  });

  it('keeps instances with hidden keys apart', async () => {
    const main = 'variable "s" {}\nresource "terraform_data" "a" { for_each = toset(split(",", var.s)) }\n';
    const { plan } = await planOf(new Project({ 'main.tf': main }), '--var', 's=ann,bob');
    expect(actionsIn(plan)).toEqual([1, 2].map((n) => `terraform_data.a["(hidden key ${n})"] create`));
  });
});
