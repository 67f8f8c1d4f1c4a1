import { debug, error, warning } from '@actions/core';
import { Bases, providersUsedBy, validateRun, withGate } from '../commands/index.js';
import { messageOf } from '../diagnostics/index.js';
import { absolutePath } from '../host/index.js';
import { startRun, UsageError, type Options } from '../options/index.js';
import { markdownText, noteOnUnrunTests, renderText } from '../report/index.js';
import { withApproval } from './approval.js';
import { cacheDirectoryOf, withCache } from './cache.js';
import { findChange, type EventChange } from './change.js';
import { fromCheckout } from './checkout.js';
import { readJob, type Job } from './job.js';
import { orWarn, printUntrusted } from './log.js';
import { writeCouldNotRun, writeResults } from './outputs.js';
import { publishCouldNotRun, publishReport } from './publish.js';

/** Runs the action in this process's environment, and sets its exit code. */
export async function run(): Promise<void> {
  // `setFailed` would take one of the ten places that the runner has for errors.
  process.exitCode = 1;
  let job: Job | undefined;
  try {
    job = await readJob(process.env);
    if (await checkAndReport(job)) process.exitCode = 0;
  } catch (failure) {
    await reportCouldNotRun(job, failure);
  }
}

/** Gives whether the run passed. */
function checkAndReport(job: Job): Promise<boolean> {
  return withCache(job, async () => {
    const isProposed = job.context.pullRequest !== undefined || job.context.isPrivileged;
    const baseUses = isProposed ? providersUsedBy(() => change.base()) : undefined;
    const options: Options = { ...optionsOf(job), baseUses };
    const { settings, host } = startRun(options);
    const bases = new Bases({ settings, host });
    const change: EventChange = await findChange(job, bases);
    const found = await (job.inputs.mode === 'drift'
      ? (await import('../commands/index.js')).drift(options)
      : validateRun({ settings: { ...settings, ...change.options }, host }, bases));
    const pitfalls = pitfallsOf(job);
    const notes = [...pitfalls, ...change.notes, ...found.notes, ...noteOnUnrunTests(found)];
    const gated = withGate({ ...found, notes, notPredicted: change.notPredicted ?? found.notPredicted }, settings);
    const report = await withApproval(job, gated, settings);
    printUntrusted(renderText(report, { colour: !job.environment.NO_COLOR, workingDirectory: job.workspace }));
    for (const pitfall of pitfalls) warning(pitfall, { title: 'tfwalk' });
    await writeResults(job, report);
    await orWarn('publish the findings', () => publishReport(job, change, report));
    return report.failureReason === undefined;
  });
}

function optionsOf(job: Job): Options {
  const { inputs, checkout, workspace, context } = job;
  const rebased = (pattern: string): string => fromCheckout(checkout, workspace, pattern);
  return {
    ...inputs.options,
    untrackedInBase: true,
    baseBranch: context.baseBranch,
    untrackedIsPrivate: true,
    workingDirectory: checkout.directory,
    environment: job.environment,
    paths: inputs.paths.map(rebased),
    exclude: inputs.exclude.map(rebased),
    recursive: true,
    config: inputs.config && absolutePath(workspace, inputs.config),
    trustedDirectory: workspace,
    sandboxWithSudo: job.environment.RUNNER_ENVIRONMENT === 'github-hosted',
    planFile: inputs.mode === 'drift' && inputs.planFile ? absolutePath(workspace, inputs.planFile) : undefined,
    planDirectory: inputs.planDirectory && absolutePath(workspace, inputs.planDirectory),
    cacheDirectory: cacheDirectoryOf(job),
    githubToken: inputs.token,
    githubHost: new URL(context.serverUrl).host,
    repositoryUrl: context.repositoryUrl,
    onProgress: debug,
  };
}

/** Ways in which a workflow checks less than its author believes. */
function pitfallsOf({ context, inputs, target }: Job): string[] {
  const pitfalls: string[] = [];
  if (context.pullRequest !== undefined && target.pullRequest === undefined) {
    pitfalls.push(
      `The pull request itself was not validated: on ${context.eventName} the checkout holds the default branch, unless it is given the pull request's ref.`,
    );
  }
  if (inputs.planFile !== undefined && inputs.mode !== 'drift') {
    pitfalls.push('The plan file was not read, because this is not a drift run. Set "mode" to "drift".');
  }
  if (inputs.planDirectory !== undefined && inputs.mode === 'drift') {
    pitfalls.push('No plan was written, because this is a drift run. Set "mode" to "validate".');
  }
  return pitfalls;
}

async function reportCouldNotRun(job: Job | undefined, failure: unknown): Promise<void> {
  const isMistake = failure instanceof UsageError;
  const message = isMistake ? failure.message : `Internal error: ${messageOf(failure)}`;
  error(message, { title: 'tfwalk could not run' });
  if (!isMistake && failure instanceof Error) debug(failure.stack ?? '');
  const summary = `## ❌ tfwalk could not run\n\n${markdownText(message)}\n`;
  await writeCouldNotRun(summary);
  if (job !== undefined) await publishCouldNotRun(job, summary);
}
