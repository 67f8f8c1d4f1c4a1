import { bodySchema, type BodySchema } from '../../../hcl/index.js';

const NAMED = ['name'];
const ANY_ARGUMENTS = 'any arguments';

export const UNIT_SETTINGS = [
  ...['download_dir', 'prevent_destroy', 'terraform_binary'],
  ...['terraform_version_constraint', 'terragrunt_version_constraint'],
  ...['iam_role', 'iam_assume_role_duration', 'iam_assume_role_session_name', 'iam_web_identity_token'],
  // Terragrunt 1.0 has dropped these, but we cannot tell which release a repository runs.
  ...['skip', 'retryable_errors', 'retry_max_attempts', 'retry_sleep_interval_sec'],
];

/** Besides `locals`, which an `autoinclude` block may not have. */
const UNIT_BLOCKS = {
  terraform: [],
  remote_state: [],
  dependencies: [],
  exclude: [],
  errors: [],
  engine: [],
  catalog: [],
  include: NAMED,
  dependency: NAMED,
  generate: NAMED,
  feature: NAMED,
};

const UNIT_ARGUMENTS = ['inputs', 'generate', 'remote_state', ...UNIT_SETTINGS];

export const UNIT_SCHEMA = bodySchema({ optional: UNIT_ARGUMENTS, blocks: { locals: [], ...UNIT_BLOCKS } });

/** JSON cannot tell a block from an argument, so `generate` and `remote_state` are always blocks there. */
export const JSON_UNIT_SCHEMA = bodySchema({
  optional: ['inputs', ...UNIT_SETTINGS],
  blocks: { locals: [], ...UNIT_BLOCKS },
});

export const STACK_SCHEMA = bodySchema({ blocks: { locals: [], include: NAMED, unit: NAMED, stack: NAMED } });

/** What another file may add to a stack. */
export const STACK_PART_SCHEMA = bodySchema({ blocks: { unit: NAMED, stack: NAMED } });

const DEPENDENCY_OPTIONS = [
  ...['enabled', 'skip_outputs', 'mock_outputs', 'mock_outputs_allowed_terraform_commands'],
  ...['mock_outputs_merge_with_state', 'mock_outputs_merge_strategy_with_state'],
];

const HOOK = bodySchema({
  required: ['commands', 'execute'],
  optional: ['if', 'run_on_error', 'suppress_stdout', 'working_dir'],
});

const COMPONENT = bodySchema({
  required: ['source', 'path'],
  optional: ['values', 'enabled', 'no_dot_terragrunt_stack', 'no_validation', 'mutable', 'update_source_with_cas'],
  blocks: { autoinclude: [], expansion: [] },
});

/**
 * By block type, or by the type of the outer block and that. What is in any other block that a schema names is accepted
 * unread.
 */
export const BLOCK_SCHEMAS: ReadonlyMap<string, BodySchema | typeof ANY_ARGUMENTS> = new Map(
  Object.entries({
    locals: ANY_ARGUMENTS,
    include: bodySchema({ required: ['path'], optional: ['expose', 'merge_strategy'] }),
    terraform: bodySchema({
      optional: [
        ...['source', 'version', 'include_in_copy', 'exclude_from_copy'],
        ...['copy_terraform_lock_file', 'mutable', 'update_source_with_cas'],
      ],
      blocks: { extra_arguments: NAMED, before_hook: NAMED, after_hook: NAMED, error_hook: NAMED },
    }),
    extra_arguments: bodySchema({
      required: ['commands'],
      optional: ['arguments', 'env_vars', 'required_var_files', 'optional_var_files'],
    }),
    before_hook: HOOK,
    after_hook: HOOK,
    error_hook: bodySchema({
      required: ['commands', 'execute', 'on_errors'],
      optional: ['suppress_stdout', 'working_dir'],
    }),
    remote_state: bodySchema({
      required: ['backend'],
      optional: ['config', 'generate', 'encryption', 'disable_init', 'disable_dependency_optimization'],
    }),
    generate: bodySchema({
      required: ['path', 'if_exists', 'contents'],
      optional: ['disable', 'if_disabled', 'comment_prefix', 'disable_signature', 'hcl_fmt', 'mutable'],
    }),
    // A deep merge may take config_path from another file.
    dependency: bodySchema({ optional: ['config_path', ...DEPENDENCY_OPTIONS], blocks: { expansion: [] } }),
    dependencies: bodySchema({ required: ['paths'] }),
    feature: bodySchema({ optional: ['default'] }),
    exclude: bodySchema({ required: ['if', 'actions'], optional: ['exclude_dependencies', 'no_run'] }),
    errors: bodySchema({ blocks: { retry: NAMED, ignore: NAMED } }),
    retry: bodySchema({ required: ['retryable_errors', 'max_attempts', 'sleep_interval_sec'] }),
    ignore: bodySchema({ required: ['ignorable_errors'], optional: ['message', 'signals'] }),
    unit: COMPONENT,
    stack: COMPONENT,
    'unit autoinclude': bodySchema({ optional: UNIT_ARGUMENTS, blocks: UNIT_BLOCKS }),
    'stack autoinclude': STACK_PART_SCHEMA,
    'autoinclude dependency': bodySchema({
      required: ['config_path'],
      optional: DEPENDENCY_OPTIONS,
      blocks: { expansion: [] },
    }),
  } as const),
);
