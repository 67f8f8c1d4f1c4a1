/**
 * A part of the language that some release lacks. A block or argument is named by the block types that lead to it, and a
 * backend by its type: `block resource.lifecycle.precondition`, `argument terraform.s3.use_lockfile`.
 */
export type Feature = `${'block' | 'argument' | 'function'} ${string}` | Form;

/** The features that are not just a name, as a sentence calls each. */
export const FORMS = {
  'optional attribute': 'optional() in a type',
  'configuration aliases': 'configuration_aliases',
  'computed error message': 'An error_message that is not plain text',
  'free error message': 'An error_message that is not a full sentence',
  'validation with other references': "A variable's validation that reads anything but that variable",
  'computed import id': 'An import whose id is not plain text',
  'move to another type': 'A move to another resource type',
  'computed module source': 'A module whose source or version is not plain text',
  'terraform_data resource': 'The resource type terraform_data',
  'provider function': "A provider's function",
  'terraform.applying': 'terraform.applying',
  'tofu.workspace': 'tofu.workspace',
  'negative element index': 'element() with a negative index',
  'short circuit': 'An && or || that must stop before its right side',
  'write-only argument': 'A write-only argument',
  caller: '"caller" in an action',
  'destroy event': 'An action on before_destroy or after_destroy',
  'terraform_data store': 'The block "store" in terraform_data',
  'import in a called module': 'An import block in a called module',
  'underscore in a namespace': "An underscore in a provider's namespace",
  'computed prevent_destroy': 'A prevent_destroy that is not plain true or false',
} as const;

type Form = keyof typeof FORMS;

/** The first release that has each feature. A feature that only the other tool lists is in no release that we know. */
export type Releases = ReadonlyMap<Feature, string>;

function releases(table: Readonly<Record<string, readonly Feature[]>>): Releases {
  return new Map(Object.entries(table).flatMap(([version, features]) => features.map((feature) => [feature, version])));
}

function functions(...names: string[]): Feature[] {
  return names.map((name) => `function ${name}` as const);
}

function argumentsOf(block: string, ...names: string[]): Feature[] {
  return names.map((name) => `argument ${block}.${name}` as const);
}

/** OpenTofu began as a fork of these releases. */
const BEFORE_THE_FORK = releases({
  '0.13.0': ['block variable.validation', ...argumentsOf('module', 'count', 'for_each', 'depends_on'), 'function sum'],
  '0.14.0': ['argument variable.sensitive', ...functions('alltrue', 'anytrue', 'textdecodebase64', 'textencodebase64')],
  '0.15.0': ['configuration aliases', ...functions('nonsensitive', 'one', 'sensitive')],
  '1.1.0': ['block moved', 'block terraform.cloud', 'argument variable.nullable'],
  '1.2.0': [
    'block resource.lifecycle.precondition',
    'block resource.lifecycle.postcondition',
    'block data.lifecycle',
    'block output.precondition',
    'argument resource.lifecycle.replace_triggered_by',
    'computed error message',
    'free error message',
  ],
  '1.3.0': ['optional attribute', ...functions('endswith', 'startswith', 'timecmp')],
  '1.4.0': ['terraform_data resource'],
  '1.5.0': ['block check', 'block import', ...functions('plantimestamp', 'strcontains')],
  '1.6.0': [
    'computed import id',
    ...argumentsOf('terraform.s3', 'assume_role', 'assume_role_with_web_identity', 'endpoints', 'use_path_style'),
    ...argumentsOf('terraform.s3', 'allowed_account_ids', 'forbidden_account_ids'),
    ...argumentsOf('terraform.s3', 'shared_config_files', 'shared_credentials_files'),
  ],
});

const EPHEMERAL_VALUES: Feature[] = [
  'block ephemeral',
  'argument variable.ephemeral',
  'argument output.ephemeral',
  'function ephemeralasnull',
  'terraform.applying',
];

// __tests__/rules/releases/ holds both tables against what real releases said of an example of each feature.
export const TERRAFORM_RELEASES: Releases = new Map([
  ...BEFORE_THE_FORK,
  ...releases({
    '1.7.0': ['block removed', 'block removed.lifecycle', 'argument import.for_each'],
    '1.8.0': ['provider function', 'function issensitive', 'move to another type'],
    '1.9.0': ['function templatestring', 'validation with other references', 'block removed.provisioner'],
    '1.10.0': [...EPHEMERAL_VALUES, 'argument terraform.s3.use_lockfile', 'negative element index'],
    '1.11.0': ['write-only argument'],
    '1.12.0': ['argument import.identity', 'short circuit'],
    '1.14.0': ['block action', 'block resource.lifecycle.action_trigger'],
    '1.15.0': [
      ...argumentsOf('variable', 'const', 'deprecated'),
      ...argumentsOf('output', 'type', 'deprecated'),
      'argument module.ignore_nested_deprecations',
      'function convert',
      'computed module source',
    ],
    '1.16.0': [
      'argument resource.lifecycle.destroy',
      'argument resource.lifecycle.action_trigger.on_failure',
      'caller',
      'destroy event',
      'terraform_data store',
      'import in a called module',
      'underscore in a namespace',
    ],
  }),
]);

/** The releases of Terraform that lack a feature and yet accept it, to no effect. */
export const SILENTLY_IGNORED = new Map<Feature, string>([['import in a called module', '>= 1.15.0, < 1.15.9']]);

export const OPENTOFU_RELEASES: Releases = new Map([
  ...releases({ '1.6.0': [...BEFORE_THE_FORK.keys()] }),
  ...releases({
    '1.7.0': [
      'block terraform.encryption',
      'block removed',
      'argument import.for_each',
      'provider function',
      ...functions('base64gunzip', 'cidrcontains', 'issensitive', 'templatestring', 'urldecode'),
    ],
    '1.8.0': ['computed module source', 'tofu.workspace'],
    '1.9.0': ['argument provider.for_each', 'validation with other references'],
    '1.10.0': [
      'argument variable.deprecated',
      'argument output.deprecated',
      'block removed.lifecycle',
      'block removed.provisioner',
      'argument terraform.s3.use_lockfile',
      'move to another type',
      'negative element index',
      'short circuit',
    ],
    '1.11.0': [
      ...EPHEMERAL_VALUES,
      'write-only argument',
      'block module.lifecycle',
      ...['resource', 'data', 'ephemeral'].flatMap((block) => argumentsOf(`${block}.lifecycle`, 'enabled')),
    ],
    '1.12.0': [
      'block language',
      'argument resource.lifecycle.destroy',
      'argument import.identity',
      'argument variable.const',
      'computed prevent_destroy',
    ],
  }),
]);
