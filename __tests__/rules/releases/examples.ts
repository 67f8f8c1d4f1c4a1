import type { Feature } from '../../../src/config/index.js';

/** A valid root that uses a feature. It may call the empty module in ./empty. */
export interface Example {
  readonly text: string;
  /** The text of that module, if it is not empty after all. */
  readonly called?: string;
  /** The last command that is run on it. The default is `validate`. */
  readonly until?: 'plan';
  /** For one that no release can run to the end here: what those that lack the feature say. */
  readonly refusal?: RegExp;
  /** What the plan must show. */
  readonly effect?: RegExp;
}

const ARGUMENTS = {
  sum: '[1]',
  alltrue: '[true]',
  anytrue: '[true]',
  textdecodebase64: '"YQ==", "UTF-8"',
  textencodebase64: '"a", "UTF-8"',
  nonsensitive: 'sensitive("a")',
  one: '[1]',
  sensitive: '"a"',
  endswith: '"a", "a"',
  startswith: '"a", "a"',
  strcontains: '"a", "a"',
  timecmp: '"2020-01-01T00:00:00Z", "2020-01-01T00:00:00Z"',
  plantimestamp: '',
  issensitive: '"a"',
  templatestring: 'local.text, {}',
  ephemeralasnull: '"a"',
  convert: '"1", number',
  base64gunzip: 'base64gzip("a")',
  cidrcontains: '"10.0.0.0/8", "10.0.0.1"',
  urldecode: '"a"',
};

const BACKEND_ARGUMENTS = {
  assume_role: '{ role_arn = "arn:aws:iam::123456789012:role/a" }',
  assume_role_with_web_identity: '{ role_arn = "arn:aws:iam::123456789012:role/a" }',
  endpoints: '{}',
  use_path_style: 'true',
  allowed_account_ids: '[]',
  forbidden_account_ids: '[]',
  shared_config_files: '[]',
  shared_credentials_files: '[]',
  use_lockfile: 'true',
};

const UNSUPPORTED = /Unsupported (argument|block type)/;

const block = (header: string, ...lines: string[]): string =>
  `${header} {\n${lines.map((line) => `${line.trimEnd().replace(/^/gm, '  ')}\n`).join('')}}\n`;
const local = (expression: string): string => block('locals', 'text = "a"', `value = ${expression}`);
const pet = (...lines: string[]): string => block('resource "random_pet" "a"', ...lines);
const call = (...lines: string[]): string => block('module "a"', 'source = "./empty"', ...lines);
const variable = (...lines: string[]): string => block('variable "a"', ...lines);
const rule = (type: string, condition = 'path.module != ""', message = '"Wrong."'): string =>
  block(type, `condition = ${condition}`, `error_message = ${message}`);
const lifecycle = (...lines: string[]): string => block('lifecycle', ...lines);
const removed = (...lines: string[]): string => block('removed', 'from = random_pet.old', ...lines);
const imported = (...lines: string[]): string => pet() + block('import', 'to = random_pet.a', ...lines);
const state = (...lines: string[]): string => block('data "terraform_remote_state" "a"', 'backend = "local"', ...lines);
const password = (...lines: string[]): string => block('ephemeral "random_password" "a"', 'length = 8', ...lines);
const action = block('action "local_command" "a"', block('config', 'command = "true"'));
const trigger = block('action_trigger', 'events = [after_create]', 'actions = [action.local_command.a]');
// Terraform 1.13 takes both blocks, and never runs the action.
const triggered: Example = { text: action + pet(lifecycle(trigger)), until: 'plan', effect: /1 to invoke/ };
const requiring = (line: string): string => block('terraform', block('required_providers', line));
const guarded = (declaration: string, expression: string): Example => ({
  text: variable(declaration) + block('output "a"', `value = ${expression}`),
  until: 'plan',
});

const OTHERS: Partial<Record<Feature, string | Example>> = {
  'block variable.validation': variable(rule('validation', 'var.a != ""')),
  'argument variable.sensitive': variable('sensitive = true'),
  'argument variable.nullable': variable('nullable = false'),
  'argument variable.ephemeral': variable('ephemeral = true'),
  'argument variable.const': variable('const = true', 'default = 1'),
  'argument variable.deprecated': variable('deprecated = "Gone."'),
  'optional attribute': variable('type = object({ b = optional(string) })'),
  'computed error message': variable(rule('validation', 'var.a != ""', '"Not ${var.a}."')),
  'free error message': variable(rule('validation', 'var.a != ""', '"wrong"')),
  'validation with other references': local('1') + variable(rule('validation', 'var.a != local.text')),
  'argument module.count': call('count = 1'),
  'argument module.for_each': call('for_each = {}'),
  'argument module.depends_on': call('depends_on = []'),
  'argument module.ignore_nested_deprecations': call('ignore_nested_deprecations = true'),
  'block module.lifecycle': call(lifecycle('enabled = true')),
  'computed module source': local('"./empty"') + block('module "a"', 'source = local.value'),
  'block output.precondition': block('output "a"', 'value = 1', rule('precondition')),
  'argument output.type': block('output "a"', 'value = 1', 'type = number'),
  'argument output.deprecated': {
    text: block('output "a"', 'value = 1', 'deprecated = "Gone."'),
    refusal: UNSUPPORTED,
  },
  'argument output.ephemeral': block('output "a"', 'value = 1', 'ephemeral = false'),
  'configuration aliases': {
    text: requiring('random = { source = "hashicorp/random", configuration_aliases = [random.a] }'),
    refusal: /Invalid required_providers object|Variables not allowed/,
  },
  'argument provider.for_each': block('provider "random"', 'alias = "a"', 'for_each = {}'),
  'block terraform.cloud': { text: block('terraform', block('cloud')), refusal: UNSUPPORTED },
  'block terraform.encryption': block('terraform', block('encryption')),
  'block resource.lifecycle.precondition': pet(lifecycle(rule('precondition'))),
  'block resource.lifecycle.postcondition': pet(lifecycle(rule('postcondition'))),
  'argument resource.lifecycle.replace_triggered_by': pet(lifecycle('replace_triggered_by = []')),
  'argument resource.lifecycle.enabled': pet(lifecycle('enabled = true')),
  'block data.lifecycle': state(lifecycle(rule('precondition'))),
  'argument data.lifecycle.enabled': state(lifecycle('enabled = true')),
  'terraform_data resource': block('resource "terraform_data" "a"'),
  'block check': block('check "a"', rule('assert')),
  'block moved': pet() + block('moved', 'from = random_pet.old', 'to = random_pet.a'),
  'move to another type': {
    text: block('resource "terraform_data" "a"') + block('moved', 'from = null_resource.a', 'to = terraform_data.a'),
    until: 'plan',
  },
  'block import': imported('id = "a"'),
  'computed import id': local('1') + imported('id = local.text'),
  'argument import.for_each': imported('id = "a"', 'for_each = {}'),
  'argument import.identity': { text: imported('identity = {}'), refusal: UNSUPPORTED },
  'block removed': removed(),
  'block removed.lifecycle': removed(lifecycle('destroy = false')),
  'block removed.provisioner': removed(
    lifecycle('destroy = true'),
    block('provisioner "local-exec"', 'when = destroy', 'command = "true"'),
  ),
  'block ephemeral': password(),
  'argument ephemeral.lifecycle.enabled': password(lifecycle('enabled = true')),
  'write-only argument': block(
    'resource "aws_ssm_parameter" "a"',
    'name = "a"',
    'type = "String"',
    'value_wo = "a"',
    'value_wo_version = 1',
  ),
  'block action': triggered,
  'block resource.lifecycle.action_trigger': triggered,
  'argument resource.lifecycle.action_trigger.on_failure':
    action +
    pet(
      lifecycle(
        block('action_trigger', 'events = [after_create]', 'actions = [action.local_command.a]', 'on_failure = halt'),
      ),
    ),
  'destroy event': action + pet(lifecycle(trigger.replace('after_create', 'before_destroy'))),
  caller: action.replace('"true"', 'caller.id') + pet(lifecycle(trigger)),
  'argument resource.lifecycle.destroy': pet(lifecycle('destroy = false')),
  'computed prevent_destroy': local('true') + pet(lifecycle('prevent_destroy = local.value')),
  'terraform_data store': block('resource "terraform_data" "a"', block('store')),
  'block language': block('language'),
  'import in a called module': { text: call(), called: imported('id = "a"'), until: 'plan', effect: /import/ },
  'underscore in a namespace': { text: requiring('a = { source = "a_b/c" }'), refusal: /Invalid provider namespace/ },
  'provider function':
    requiring('time = { source = "hashicorp/time" }') + local('provider::time::rfc3339_parse("2020-01-01T00:00:00Z")'),
  'terraform.applying': local('terraform.applying'),
  'tofu.workspace': local('tofu.workspace'),
  'negative element index': local('element(["a"], -1)'),
  'short circuit': guarded('default = null', 'var.a != null && var.a.b'),
};

export const EXAMPLES = new Map<string, Example>([
  ...Object.entries(ARGUMENTS).map(
    ([name, args]) => [`function ${name}`, { text: local(`${name}(${args})`) }] as const,
  ),
  // With no bucket, init stops before it contacts anything.
  ...Object.entries(BACKEND_ARGUMENTS).map(([name, value]) => {
    const text = block('terraform', block('backend "s3"', `${name} = ${value}`));
    return [`argument terraform.s3.${name}`, { text, refusal: UNSUPPORTED }] as const;
  }),
  ...Object.entries(OTHERS).map(
    ([feature, each]) => [feature, typeof each === 'string' ? { text: each } : each] as const,
  ),
]);

/** Guards over `var.a` with a default. Some need `&&` and `||` to stop early, and some only look as if they did. */
export const GUARDS = new Map<string, Example>(
  [
    ['null', 'var.a == null || var.a > 10'],
    ['null', 'null != var.a && !var.a'],
    ['null', 'var.a == null || contains(["b"], var.a)'],
    ['null', '(var.a != null) && true && length(var.a) > 0'],
    ['null', '!(var.a == null) && var.a["b"] == 1'],
    ['null', 'var.a == null || alltrue([for b in var.a : b])'],
    ['null', 'var.a == null || "b${var.a}" == ""'],
    ['null', 'var.a == null || var.a == "b"'],
    ['null', 'var.a == null || can(regex("b", var.a))'],
    ['null', 'var.a != null && try(var.a.b, false)'],
    ['null', 'var.a != null && coalesce(var.a, 1) > 0'],
    ['null', 'var.a != null && (var.a != null ? var.a.b : false)'],
    ['null', 'var.a != null && length(var.a[*]) > 0'],
    ['{ b = true }', 'var.a != null && var.a.b'],
    ['[]', 'length(var.a) > 0 && var.a[0] == 1'],
    ['[]', 'length(var.a) == 0 || contains(var.a, 1)'],
    ['[1]', 'length(var.a) > 0 && var.a[0] == 1'],
    ['{}', 'can(var.a.b) && var.a.b == 1'],
    ['null', 'can(var.a) && var.a != null'],
    ['{ bc = 1 }', 'can(var.a.b) && var.a.bc == 1'],
    ['{}', 'contains(keys(var.a), "b") && var.a["b"] == 1'],
    ['{ c = 1 }', '!contains(keys(var.a), "b") || var.a["c"] == 1'],
  ].map(([fallback = '', expression = '']) => [
    `${expression} with ${fallback}`,
    guarded(`default = ${fallback}`, expression),
  ]),
);
