import { appendFileSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setOutput } from '@actions/core';
import { destroys, isIncomplete, type RootReport, type RunReport } from '../findings/index.js';
import { absolutePath, parentOf, relativePath } from '../host/index.js';
import { changesOf, renderJson, renderMarkdown, renderSarif } from '../report/index.js';
import type { Job } from './job.js';
import { orWarn } from './log.js';

/** One byte past 1 MiB and the runner drops the whole summary. Masking secrets can add a few. */
const MOST_SUMMARY_BYTES = 1_000_000;

/** Writes what needs no token: the report files, the step's outputs and the job summary. */
export async function writeResults(job: Job, report: RunReport): Promise<void> {
  const { workspace, inputs } = job;
  const reportFile = await orWarn('write the report file', () => writeReportFile(job, report));
  await setOutputs({
    valid: report.errorCount === 0 && !report.roots.some(isIncomplete),
    'error-count': report.errorCount,
    'warning-count': report.warningCount,
    roots: report.roots
      .filter(({ role }) => role !== undefined)
      .map(({ directory }) => relativePath(workspace, directory)),
    deployments: report.roots.flatMap((root) => matrixOf(root, workspace)),
    'destroy-count': destroyCountOf(report),
    'report-file': reportFile ?? '',
    'failure-reason': report.failureReason ?? '',
  });
  await writeSummary(markdownOf(job, report, MOST_SUMMARY_BYTES));
  const { sarifFile } = inputs;
  if (sarifFile === undefined) return;
  await orWarn('write the SARIF file', () => {
    const path = absolutePath(workspace, sarifFile);
    mkdirSync(parentOf(path), { recursive: true });
    writeFileSync(path, renderSarif(report));
  });
}

/** Workflows let a change through on `0`, so that is said only when all of it was predicted. */
function destroyCountOf(report: RunReport): number | '' {
  const count = changesOf(report).filter(destroys).length;
  return count > 0 || report.notPredicted?.length === 0 ? count : '';
}

/** What a later job needs to run Terraform on each deployment. Its files are named from its root, as `-chdir` wants. */
function matrixOf({ directory, deployments }: RootReport, workspaceDirectory: string): object[] {
  return deployments.map(({ name, varFiles, workspace, guessed }) => ({
    root: relativePath(workspaceDirectory, directory),
    name,
    var_files: varFiles.map((path) => relativePath(directory, path)),
    workspace: workspace ?? '',
    guessed,
  }));
}

/** For a run that ended before it had a report. */
export async function writeCouldNotRun(markdown: string): Promise<void> {
  const nothing = { 'error-count': 0, 'warning-count': 0, roots: [], deployments: [], 'destroy-count': '' };
  await setOutputs({ valid: false, ...nothing, 'failure-reason': 'incomplete' });
  await writeSummary(markdown);
}

/** Links lead to the commit that was validated, so that their lines are those of the excerpts. */
export function markdownOf({ context, checkout, inputs }: Job, report: RunReport, mostBytes: number): string {
  const commit = (checkout.holdsEvent || context.isPrivileged ? checkout.commit : undefined) ?? context.sha;
  const filesUrl = `${context.repositoryUrl}/blob/${commit}`;
  return renderMarkdown(report, { title: inputs.checkName, filesUrl, mostBytes });
}

function writeReportFile({ environment }: Job, report: RunReport): string {
  const path = absolutePath(mkdtempSync(absolutePath(environment.RUNNER_TEMP ?? tmpdir(), 'tfwalk-')), 'report.jsonl');
  writeFileSync(path, renderJson(report));
  return path;
}

async function setOutputs(outputs: Readonly<Record<string, unknown>>): Promise<void> {
  await orWarn('set the outputs', () => {
    for (const [name, value] of Object.entries(outputs)) setOutput(name, value);
  });
}

async function writeSummary(markdown: string): Promise<void> {
  const path = process.env.GITHUB_STEP_SUMMARY;
  if (path === undefined) return;
  await orWarn('write the job summary', () => {
    appendFileSync(path, markdown);
  });
}
