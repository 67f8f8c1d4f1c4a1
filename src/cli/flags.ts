import { Option } from 'commander';
import { DIALECT_CHOICES, FAIL_ON_CHOICES, GATE_LEVELS, type Options } from '../options/index.js';
import { CHECK_NAMES, type CheckName } from '../rules/index.js';

const REPORT_FORMATS = ['text', 'json', 'sarif', 'markdown', 'github'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** The flags as commander names them. Most are already named as the engine's options are. */
export interface Flags<Format = string> extends Omit<Options, 'workspace'> {
  readonly format: Format;
  readonly color: boolean;
  readonly chdir?: string;
  readonly workspace?: string[];
  readonly check?: CheckName[];
  readonly varFile?: string[];
  readonly var?: string[];
  readonly allowProvider?: string[];
  readonly cacheDir?: string;
  readonly plan?: string;
  readonly out?: string;
  readonly filter?: string[];
  readonly junitXml?: string;
}

export function optionsOf({ workspace, ...flags }: Flags): Options {
  return {
    ...flags,
    workspaces: workspace,
    checks: flags.check,
    varFileLayers: flags.varFile,
    variables: flags.var,
    allowedProviders: flags.allowProvider,
    cacheDirectory: flags.cacheDir,
    planFile: flags.plan,
    testFilter: flags.filter,
  };
}

/** Terraform writes long flags with one dash, as in `-json` and `-var-file=prod.tfvars`. */
export function withDoubleDashes(args: readonly string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.map((arg, at) => (at < end && /^-[a-z][a-z-]+(?:=|$)/.test(arg) ? `-${arg}` : arg));
}

function repeatable(flags: string, description: string, split = (value: string): string[] => [value]): Option {
  return new Option(flags, `${description} (repeatable)`).argParser((value: string, earlier: string[] | undefined) => [
    ...(earlier ?? []),
    ...split(value),
  ]);
}

function byCommas(list: string): string[] {
  return list.match(/[^\s,]+/g) ?? [];
}

/** For every command. */
export const READING_FLAGS: readonly Option[] = [
  new Option('--dialect <name>', 'whose rules apply').choices(DIALECT_CHOICES).default('auto'),
  new Option('--terraform-version <version>', 'the version that required_version is held against'),
  new Option('--no-color', 'print no colours'),
];

/** For the commands that need modules and providers. */
export const DEPENDENCY_FLAGS: readonly Option[] = [
  new Option(
    '--config <file>',
    'the file that declares deployments (default: .tfwalk.hcl at the top of the repository)',
  ),
  repeatable('--workspace <name>', 'the value of terraform.workspace; each is one deployment'),
  repeatable(
    '--var-file <file>',
    'a variable file, laid over those before it; a glob gives one deployment for each match',
  ),
  repeatable('--var <name=value>', 'a value for every deployment'),
  new Option('--offline', 'use no network and start no plugin'),
  repeatable('--allow-provider <glob>', 'start only the plugins of these providers'),
  new Option('--no-shipped-schemas', 'ask the plugins for schemas that come with tfwalk too'),
  new Option('--cache-dir <folder>', 'where downloads and answers are kept'),
];

/** For the commands that check many roots. */
export const CHECKING_FLAGS: readonly Option[] = [
  new Option('-r, --recursive', 'check every folder with configuration below each path'),
  repeatable('--exclude <glob>', 'folders to leave out'),
  new Option('--shard <i/n>', "check only this job's share of the roots"),
  new Option('--jobs <n>', 'how many threads check roots (default: as many as pay)').argParser(Number),
  new Option('--require-vars', 'a required variable with no value is an error'),
  new Option('--empty-state', 'what fails only on a first plan is an error'),
  new Option('--no-plan-checks', 'report only what terraform validate reports'),
  repeatable('--check <names>', `checks that are off by default: ${CHECK_NAMES.join(', ')}`, byCommas),
  new Option('--minimum-versions', 'also validate at the lowest provider versions that the constraints allow'),
  new Option('--no-tests', 'leave test files out'),
  new Option('--test-directory <folder>', 'the folder of test files, relative to each root (default: "tests")'),
  new Option('--fail-on <severity>', 'what fails the run').choices(FAIL_ON_CHOICES).default('error'),
  repeatable('--ignore <codes>', 'codes to drop, separated by commas', byCommas),
  new Option('--format <format>', 'how to print the report').choices(REPORT_FORMATS).default('text'),
  new Option('--json', 'the same as --format json').implies({ format: 'json' }),
];

export const POLICIES_FLAG = repeatable(
  '--policies <source>',
  'a folder of *.policy.hcl files, or a module source that holds one',
);

export const CHANGE_FLAGS: readonly Option[] = [
  new Option('--changed-since <ref>', 'check only the roots that changes since this git ref can affect'),
  new Option('--staged', 'check only what the changes staged for the next commit can affect').conflicts('changedSince'),
  new Option('--baseline <ref>', 'findings that this git ref has too do not fail the run'),
  new Option('--compare <ref>', 'say what the change creates, replaces and destroys, if this git ref is applied'),
  new Option('--gate <level>', 'with --compare, fail if the change may lose data, or destroy anything').choices(
    GATE_LEVELS,
  ),
  new Option('--fix', 'apply the fixes that cannot change meaning, then report what remains'),
];

export const TEST_FLAGS: readonly Option[] = [
  repeatable('--filter <file>', "run only this test file, named from the root's folder"),
  repeatable('--var-file <file>', 'a variable file, laid over those before it'),
  repeatable('--var <name=value>', 'a value for every run that does not set its own'),
  new Option('--junit-xml <file>', 'also write the results there, as JUnit XML'),
];

/** Those of the other flags that have these names. */
export function flagsNamed(...names: string[]): Option[] {
  return [...CHECKING_FLAGS, ...CHANGE_FLAGS, ...DEPENDENCY_FLAGS].filter((flag) => names.includes(flag.name()));
}
