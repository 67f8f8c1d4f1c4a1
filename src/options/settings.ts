import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { parseVersion } from '../config/index.js';
import { didYouMean, listOf, quote } from '../diagnostics/index.js';
import { absolutePath, defaultCacheDirectory, findTopLevel } from '../host/index.js';
import type { PolicySet } from '../policies/index.js';
import type { PluginLedger } from '../providers/index.js';
import { CHECK_NAMES, CODES } from '../rules/index.js';
import { DIALECT_CHOICES, FAIL_ON_CHOICES, GATE_LEVELS, UsageError, type Options } from './options.js';
import { parseShard, type Shard } from './shard.js';

type Defaulted =
  | 'workingDirectory'
  | 'environment'
  | 'paths'
  | 'recursive'
  | 'exclude'
  | 'dialect'
  | 'workspaces'
  | 'varFiles'
  | 'varFileLayers'
  | 'checks'
  | 'minimumVersions'
  | 'privileged'
  | 'variables'
  | 'requireVars'
  | 'emptyState'
  | 'planChecks'
  | 'tests'
  | 'testDirectory'
  | 'offline'
  | 'allowCheckoutPlugins'
  | 'shippedSchemas'
  | 'failOn'
  | 'gate'
  | 'ignore'
  | 'cacheDirectory';

/** Options that have been checked, with the defaults filled in and the folders absolute. */
export interface Settings extends Omit<Options, Defaulted | 'shard'>, Required<Pick<Options, Defaulted>> {
  /** The git top level, else the working directory. */
  readonly repositoryDirectory: string;
  readonly shard: Shard | undefined;
  /** Test files are run, and nothing else is checked. */
  readonly onlyTests?: true;
  /** The same in all the sessions and threads of one run, which thus ask the network once between them. */
  readonly runId: string;
  /** What `policies` and .tfwalk.hcl come to, once they have been read. */
  readonly policySets?: readonly PolicySet[] | undefined;
  /** Shared by the sessions of one run. */
  readonly pluginLedger: PluginLedger;
}

const MOST_JOBS = 64;

export function resolveSettings(options: Options): Settings {
  const workingDirectory = absolutePath(options.workingDirectory ?? '.');
  const environment = options.environment ?? process.env;
  const repositoryDirectory = findTopLevel(workingDirectory) ?? workingDirectory;
  checkWorkingDirectory(workingDirectory);
  checkJobs(options.jobs);
  checkVersion(options.terraformVersion);
  options.variables?.forEach(checkVariable);
  options.ignore?.forEach(checkCode);
  return {
    ...options,
    workingDirectory,
    environment,
    runId: randomUUID(),
    pluginLedger: {},
    repositoryDirectory,
    paths: options.paths?.length ? options.paths : ['.'],
    recursive: options.recursive ?? false,
    exclude: options.exclude ?? [],
    dialect: oneOf('dialect', options.dialect ?? 'auto', DIALECT_CHOICES),
    workspaces: [...new Set([options.workspace ?? [], options.workspaces ?? []].flat())],
    varFiles: options.varFiles ?? [],
    varFileLayers: options.varFileLayers ?? [],
    checks: options.checks?.map((name) => oneOf('checks', name, CHECK_NAMES)) ?? [],
    minimumVersions: options.minimumVersions ?? false,
    privileged: options.privileged ?? false,
    variables: options.variables ?? [],
    requireVars: options.requireVars ?? false,
    emptyState: options.emptyState ?? false,
    planChecks: options.planChecks ?? true,
    tests: options.tests ?? true,
    testDirectory: options.testDirectory ?? 'tests',
    offline: options.offline ?? false,
    allowCheckoutPlugins: options.allowCheckoutPlugins ?? true,
    shippedSchemas: options.shippedSchemas ?? true,
    shard: options.shard === undefined ? undefined : parseShard(options.shard),
    failOn: oneOf('failOn', options.failOn ?? 'error', FAIL_ON_CHOICES),
    gate: oneOf('gate', options.gate ?? 'off', GATE_LEVELS),
    ignore: options.ignore ?? [],
    cacheDirectory: absolutePath(workingDirectory, options.cacheDirectory ?? defaultCacheDirectory(environment)),
  };
}

/** Programs written in JavaScript have no compiler to tell them. */
function oneOf<Choice extends string>(option: string, value: Choice, choices: readonly Choice[]): Choice {
  if (choices.includes(value)) return value;
  throw new UsageError(`The option ${option} must be ${listOf(choices.map(quote), 'or')}, not ${quote(value)}.`);
}

function checkWorkingDirectory(directory: string): void {
  if (statSync(directory, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new UsageError(`The working directory ${quote(directory)} is not a folder.`);
}

function checkJobs(jobs: number | undefined): void {
  if (jobs === undefined || (Number.isInteger(jobs) && jobs >= 1 && jobs <= MOST_JOBS)) return;
  throw new UsageError(`The number of jobs must be a whole number from 1 to ${MOST_JOBS}.`);
}

function checkVersion(version: string | undefined): void {
  if (version === undefined || parseVersion(version) !== undefined) return;
  throw new UsageError(`The Terraform version ${quote(version)} is not a version. Write one such as "1.9.8".`);
}

/** The text is not repeated, since it may be a secret that lost its name. */
function checkVariable(text: string, at: number): void {
  if (text.indexOf('=') > 0) return;
  throw new UsageError(`Variable number ${at + 1} has no name. Write each as name=value.`);
}

function checkCode(text: string): void {
  if (CODES.includes(text)) return;
  const advice = didYouMean(text, CODES) || ' A code is what a finding shows in brackets after its title.';
  throw new UsageError(`There is no code ${quote(text)} to ignore.${advice}`);
}
