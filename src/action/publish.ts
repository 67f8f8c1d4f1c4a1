import { info } from '@actions/core';
import type { RunReport } from '../findings/index.js';
import {
  MOST_REPORT_BYTES,
  publishCheckRun,
  publishComment,
  publishDriftIssue,
  type CheckRun,
  type GitHubClient,
} from '../github/index.js';
import { relativePath } from '../host/index.js';
import { annotationsOf, needsCare, verdictOf, workflowCommand, type Annotation } from '../report/index.js';
import type { EventChange } from './change.js';
import { HeadLines } from './head-lines.js';
import type { Job } from './job.js';
import { markdownOf } from './outputs.js';
import { Permissions } from './permissions.js';
import { suggestFixes } from './suggest-fixes.js';

const LEVELS = ['error', 'warning', 'notice'];

/** Shows a report on GitHub. What a check run does not take is annotated through workflow commands. */
export async function publishReport(job: Job, change: EventChange, report: RunReport): Promise<void> {
  const headLines = new HeadLines(job, report.repositoryDirectory);
  const unshown = new Set(await headLines.annotations(annotationsOf(report)));
  const { client } = job;
  if (client !== undefined) {
    const permissions = new Permissions();
    const summary = markdownOf(job, report, MOST_REPORT_BYTES);
    const passed = report.failureReason === undefined;
    const outcome = { passed, title: verdictOf(report), summary, annotations: [...unshown] };
    await showCheckRun(job, outcome, permissions, (shown) => {
      for (const annotation of shown) unshown.delete(annotation);
    });
    await publishPosts({ job, client, report, summary, headLines }, permissions);
    permissions.explainRefusals(job.context);
  }
  await annotateByCommands(report, change, [...unshown]);
}

/** A required check that never appears blocks a pull request without saying why. */
export async function publishCouldNotRun(job: Job, summary: string): Promise<void> {
  const outcome = { passed: false, title: 'Could not run', summary, annotations: [] };
  await showCheckRun(job, outcome, new Permissions(), () => undefined);
}

async function showCheckRun(
  { client, inputs, target, context }: Job,
  outcome: Omit<CheckRun, 'name' | 'headSha' | 'detailsUrl'>,
  permissions: Permissions,
  onShown: (annotations: readonly Annotation[]) => void,
): Promise<void> {
  if (client === undefined || target.sha === undefined) return;
  const run = { name: inputs.checkName, headSha: target.sha, detailsUrl: context.runUrl, ...outcome };
  await permissions.attempt('a check run with every annotation', () => publishCheckRun(client, run, onShown));
}

interface Publication {
  readonly job: Job;
  readonly client: GitHubClient;
  readonly report: RunReport;
  readonly summary: string;
  readonly headLines: HeadLines;
}

/** The review, the comment and the issue: what people are notified of. */
async function publishPosts(publication: Publication, permissions: Permissions): Promise<void> {
  const { job, client, report, summary, headLines } = publication;
  const { inputs, context, target } = job;
  const { checkName } = inputs;
  const { pullRequest } = target;
  const markdown = `${summary}\n<sub>Kept up to date by tfwalk. [Latest run](${context.runUrl})</sub>\n`;
  if (pullRequest !== undefined && inputs.suggestions) {
    await permissions.attempt('one-click suggestions', () =>
      suggestFixes({ job, client, pullRequest, headLines }, report),
    );
  }
  if (pullRequest !== undefined && inputs.comment) {
    const isSame = report.roots.every(
      ({ changes = [], outputChanges = [] }) => changes.length + outputChanges.length === 0,
    );
    const isClean = report.failureReason === undefined && isSame && !needsCare(report);
    await permissions.attempt('the pull request comment', () =>
      publishComment(client, { pullNumber: pullRequest.number, checkName, markdown, isClean }),
    );
  }
  // The issue speaks for the default branch. A try on another branch must not close it.
  if (inputs.mode === 'drift' && inputs.driftIssue && context.isDefaultBranch && target.sha === context.sha) {
    await permissions.attempt('the drift issue', () =>
      publishDriftIssue(client, {
        checkName,
        report,
        markdown,
        runUrl: context.runUrl,
        isOffline: inputs.options.offline === true,
      }),
    );
  }
}

/** The runner keeps only the first ten of each level, so new findings and changed files go first. */
async function annotateByCommands(
  report: RunReport,
  change: EventChange,
  annotations: readonly Annotation[],
): Promise<void> {
  if (annotations.length === 0) return;
  const changed = new Set((await change.changedPaths()).map((path) => relativePath(report.repositoryDirectory, path)));
  const rank = ({ level, span, isOld }: Annotation): number =>
    4 * LEVELS.indexOf(level) + (isOld ? 2 : 0) + (span && changed.has(span.path) ? 0 : 1);
  for (const annotation of annotations.toSorted((a, b) => rank(a) - rank(b))) info(workflowCommand(annotation));
}
