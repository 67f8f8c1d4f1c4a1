import { getInput, getMultilineInput } from '@actions/core';
import { didYouMean, listOf, quote } from '../diagnostics/index.js';
import type { WorkflowContext } from '../github/index.js';
import { DIALECT_CHOICES, FAIL_ON_CHOICES, GATE_LEVELS, UsageError, type Options } from '../options/index.js';
import { CHECK_NAMES } from '../rules/index.js';

/** The action's inputs, checked, with `auto` resolved for the event. */
export interface ActionInputs {
  /** The inputs that go to the engine as they are. */
  readonly options: Options;
  /** These and the files below are relative to the workspace. */
  readonly paths: readonly string[];
  readonly exclude: readonly string[];
  readonly config: string | undefined;
  readonly planFile: string | undefined;
  readonly sarifFile: string | undefined;
  readonly planDirectory: string | undefined;
  readonly mode: 'validate' | 'drift';
  readonly scope: 'changed' | 'all';
  /** True for the base of the change, or a git ref. */
  readonly baseline: boolean | string;
  /** Likewise. */
  readonly compare: boolean | string;
  readonly approvalLabel: string;
  readonly token: string | undefined;
  /** With the shard, since each shard has its own check run, comment and issue. */
  readonly checkName: string;
  readonly cache: boolean;
  readonly suggestions: boolean;
  readonly comment: boolean;
  readonly driftIssue: boolean;
}

/** What a stranger's pull request may start in a job that has the repository's secrets. */
const TRUSTED_PROVIDERS = ['registry.terraform.io', 'registry.opentofu.org'].flatMap((host) => [
  `${host}/hashicorp/*`,
  `${host}/opentofu/*`,
]);

/** An empty input means its default, so that a workflow can pass on a value that it was not given. */
export function readInputs(context: WorkflowContext): ActionInputs {
  const options = readOptions(context);
  const mode = choice('mode', ['auto', 'validate', 'drift'], 'auto');
  const scope = choice('scope', ['auto', 'changed', 'all'], 'auto');
  const isDrift = mode === 'auto' ? context.eventName === 'schedule' : mode === 'drift';
  const isChangedOnly = scope === 'auto' ? context.pullRequest !== undefined : scope === 'changed';
  const isProposal = context.pullRequest !== undefined || context.eventName === 'merge_group';
  const gate = choice('gate', GATE_LEVELS, 'off');
  const approvalLabel = text('approval-label') ?? 'destroy-approved';
  const name = text('check-name') ?? 'tfwalk';
  return {
    options: { ...options, gate: isProposal ? gate : 'off', approvalLabel: isProposal ? approvalLabel : undefined },
    approvalLabel,
    paths: lines('path') ?? ['.'],
    exclude: lines('exclude') ?? [],
    config: text('config'),
    planFile: text('plan-file'),
    sarifFile: text('sarif-file'),
    planDirectory: text('plan-directory'),
    mode: isDrift ? 'drift' : 'validate',
    scope: isChangedOnly && !isDrift ? 'changed' : 'all',
    baseline: flagOrRef('baseline', false),
    compare: !isDrift && flagOrRef('compare', isProposal && options.planChecks === true),
    token: text('github-token'),
    checkName: options.shard === undefined ? name : `${name} (${options.shard})`,
    cache: flag('cache', true),
    suggestions: flag('suggestions', true),
    comment: flag('comment', false),
    driftIssue: flag('drift-issue', true),
  };
}

function readOptions({ isPrivileged }: WorkflowContext): Options {
  return {
    dialect: choice('dialect', DIALECT_CHOICES, 'auto'),
    terraformVersion: text('terraform-version'),
    workspaces: lines('workspace'),
    varFiles: lines('var-files'),
    variables: lines('variables'),
    requireVars: flag('require-vars', false),
    emptyState: flag('empty-state', false),
    planChecks: flag('plan-checks', true),
    checks: words('checks')?.map((name) => oneOf('checks', name, CHECK_NAMES)),
    policies: lines('policies'),
    minimumVersions: flag('minimum-versions', false),
    tests: flag('tests', true),
    testDirectory: text('test-directory'),
    offline: flag('offline', false),
    allowedProviders: lines('allowed-providers') ?? (isPrivileged ? TRUSTED_PROVIDERS : undefined),
    allowCheckoutPlugins: !isPrivileged,
    privileged: isPrivileged,
    shard: text('shard'),
    failOn: choice('fail-on', FAIL_ON_CHOICES, 'error'),
    ignore: words('ignore'),
  };
}

function flagOrRef(name: string, automatic: boolean): boolean | string {
  const value = text(name) ?? 'auto';
  if (value.toLowerCase() === 'auto') return automatic;
  return /^(true|false)$/i.test(value) ? flag(name, false) : value;
}

function text(name: string): string | undefined {
  return getInput(name) || undefined;
}

function lines(name: string): string[] | undefined {
  const values = getMultilineInput(name).filter((line) => line !== '');
  return values.length > 0 ? values : undefined;
}

function words(name: string): string[] | undefined {
  return text(name)?.match(/[^\s,]+/g) ?? undefined;
}

function flag(name: string, fallback: boolean): boolean {
  return choice(name, ['true', 'false'], fallback ? 'true' : 'false') === 'true';
}

function choice<Choice extends string>(name: string, choices: readonly Choice[], fallback: Choice): Choice {
  return oneOf(name, text(name) ?? fallback, choices);
}

function oneOf<Choice extends string>(name: string, value: string, choices: readonly Choice[]): Choice {
  const chosen = choices.find((candidate) => candidate === value.toLowerCase());
  if (chosen !== undefined) return chosen;
  const allowed = listOf(choices.map(quote), 'or');
  throw new UsageError(
    `The input ${quote(name)} must be ${allowed}, not ${quote(value)}.${didYouMean(value, choices)}`,
  );
}
