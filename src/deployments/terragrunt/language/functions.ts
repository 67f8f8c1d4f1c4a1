import { allowsVersion, compareVersions, parseConstraints, parseVersion, TERRAFORM } from '../../../config/index.js';
import type { Diagnostics } from '../../../diagnostics/index.js';
import {
  builtInFunction,
  createFunctions,
  dependsOnRoot,
  GAPS,
  prepareFunctions,
  type FunctionContext,
} from '../../../functions/index.js';
import type { Call, Callable } from '../../../hcl/index.js';
import { parentOf } from '../../../host/index.js';
import {
  defineFunction,
  FunctionError,
  listValue,
  MARK,
  objectValue,
  standingFor,
  stringValue,
  types,
  unknownValue,
  withMarks,
  type FunctionDefinition,
  type Value,
} from '../../../values/index.js';
import { unknownFunction } from '../messages.js';
import type { EvaluatedFile } from './evaluated-file.js';
import { fileFunctions, type ConfigReader } from './file-functions.js';
import type { Config } from './layers.js';
import { mergeDeeply } from './members.js';
import { mayBeMadeLater, pathFunctions, takingTexts, TEXTS, UNKNOWN_TEXT } from './path-functions.js';
import type { UnitReading } from './reading.js';

interface Caller {
  readonly config: Config;
  readonly file: EvaluatedFile;
  readonly readConfig: ConfigReader;
}

/** Terragrunt has the built-in functions of Terraform 0.15, and these. */
const LATER_BUILT_INS = ['startswith', 'endswith', 'strcontains', 'timecmp'];
const LAST_BUILT_IN_RELEASE = { numbers: [0, 15], prerelease: '' };

const unknownText = takingTexts(Infinity, () => UNKNOWN_TEXT);
const unknownTexts = takingTexts(Infinity, () => unknownValue(TEXTS), TEXTS);

function listing(...words: string[]): FunctionDefinition {
  return takingTexts(0, () => listValue(words.map(stringValue), types.string), TEXTS);
}

/** These would run a program, ask a cloud, or tell how Terragrunt was started. */
const GIVE_UNKNOWN_TEXT = [
  ...['run_cmd', 'sops_decrypt_file', 'get_platform', 'get_working_dir', 'get_terraform_command'],
  ...['get_aws_account_alias', 'get_aws_account_id', 'get_aws_caller_identity_arn', 'get_aws_caller_identity_user_id'],
];
const GIVE_UNKNOWN_LIST = ['get_terraform_cli_args', 'get_default_retryable_errors'];

/** The functions that are the same for every file. */
const FIXED = new Map<string, FunctionDefinition>([
  ...GIVE_UNKNOWN_TEXT.map((name) => [name, unknownText] as const),
  ...GIVE_UNKNOWN_LIST.map((name) => [name, unknownTexts] as const),
  ['get_terragrunt_source_cli_flag', takingTexts(0, () => '')],
  [
    'get_terraform_commands_that_need_vars',
    listing('apply', 'console', 'destroy', 'import', 'plan', 'push', 'refresh'),
  ],
  ['get_terraform_commands_that_need_input', listing('apply', 'import', 'init', 'plan', 'refresh')],
  [
    'get_terraform_commands_that_need_locking',
    listing('apply', 'destroy', 'import', 'plan', 'refresh', 'taint', 'untaint'),
  ],
  ['get_terraform_commands_that_need_parallelism', listing('apply', 'plan', 'destroy')],
  ['constraint_check', takingTexts(2, meetsConstraint, types.bool)],
  [
    'deep_merge',
    defineFunction({
      params: [],
      variadic: { name: 'maps', type: types.dynamic, allowNull: true },
      returns: types.dynamic,
      call: (maps) => maps.filter(({ kind }) => kind !== 'null').reduce(mergeDeeply, objectValue(new Map())),
    }),
  ],
]);

/** Which files a unit reads is known only once it is evaluated. Like a template, they may call any function. */
export function prepareEveryFunction(): Promise<void> {
  return prepareFunctions(['templatefile']);
}

export function findFunction(call: Call, caller: Caller, diagnostics: Diagnostics): Callable | undefined {
  const { config, file, readConfig } = caller;
  const { name } = call;
  const context = builtInContext(call, caller);
  const builtIn = (): Callable | undefined => (isBuiltIn(name) ? builtInFunction(name, context) : undefined);
  // The functions that read files are made anew for each call, so they are tried last.
  const fixed = FIXED.get(name) ?? (dependsOnRoot(name) ? undefined : builtIn());
  if (fixed) return fixed;
  const own: Record<string, () => FunctionDefinition>[] = [
    pathFunctions(config, file),
    fileFunctions(config, readConfig, context, diagnostics),
    { get_env: () => takingTexts(2, (variable, fallback) => fromEnvironment(config.reading, variable, fallback)) },
  ];
  const found = own.find((family) => Object.hasOwn(family, name))?.[name]?.() ?? builtIn();
  if (found) return found;
  const names = [
    ...FIXED.keys(),
    ...own.flatMap((family) => Object.keys(family)),
    ...[...createFunctions(context).keys()].filter(isBuiltIn),
  ];
  diagnostics.push(unknownFunction(call, names));
  return undefined;
}

function isBuiltIn(name: string): boolean {
  const release = TERRAFORM.releases.get(`function ${name}`);
  const since = release === undefined ? undefined : parseVersion(release);
  const isLater = since !== undefined && compareVersions(since, LAST_BUILT_IN_RELEASE) > 0;
  return LATER_BUILT_INS.includes(name) || !(isLater || name.includes('::'));
}

/** Built-in functions start from the folder of the file that calls them, even an included one. */
function builtInContext({ range }: Call, { config: { reading }, file }: Caller): FunctionContext {
  return {
    dialect: 'terraform',
    files: reading.files,
    baseDirectory: parentOf(file.path),
    homeDirectory: reading.homeDirectory,
    onUnreadable: (gap) => reading.unchecked.push({ ...gap, subject: range, failed: false }),
    excuseAbsence: (path) => (mayBeMadeLater(path, reading) ? GAPS.ignored : undefined),
  };
}

/** A variable that is not set here may be set where the unit runs. A default is what it runs with otherwise, unless it is empty. */
function fromEnvironment(
  { variable, takesDefault }: UnitReading,
  name: string | undefined,
  fallback: string | undefined,
): string | Value {
  if (!name) throw new FunctionError('it needs the name of a variable');
  const text = variable?.(name);
  if (text !== undefined) return withMarks(stringValue(text), MARK.private);
  if (variable && fallback && takesDefault?.(name, fallback) !== false) return fallback;
  return standingFor(UNKNOWN_TEXT, { kind: 'input', name: `env.${name}` });
}

function meetsConstraint(versionText = '', constraintText = ''): boolean {
  const [version, constraints] = [parseVersion(versionText), parseConstraints(constraintText, 'module')];
  if (!version || !constraints) throw new FunctionError('it needs a version and a version constraint');
  return allowsVersion(constraints, version);
}
