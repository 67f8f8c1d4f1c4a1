import { validate, type Generated } from '../commands/index.js';
import type { RunReport } from '../findings/index.js';
import type { Options } from '../options/index.js';
import {
  loggable,
  printableLine,
  renderJson,
  renderMarkdown,
  renderSarif,
  renderText,
  renderWorkflowCommands,
  withEscapedRunnerCommands,
  withoutRunnerCommands,
} from '../report/index.js';
import { optionsOf, type ReportFormat } from './flags.js';
import { EXIT, workingDirectoryOf, type Invocation } from './invocation.js';
import { showsColour, withProgress, type OutputStream } from './terminal.js';

const RENDERERS = {
  json: renderJson,
  sarif: renderSarif,
  markdown: (report: RunReport): string => withoutRunnerCommands(renderMarkdown(report)),
  github: renderWorkflowCommands,
};

export function printValidation(invocation: Invocation<ReportFormat>): Promise<number> {
  return printReport(validate, invocation);
}

/** Runs `validate` or `drift`, prints the report, and gives the exit code. */
export async function printReport(
  check: (options: Options) => Promise<RunReport>,
  invocation: Invocation<ReportFormat>,
): Promise<number> {
  const { format } = invocation.flags;
  const { stdout, stderr } = invocation.terminal;
  const report = await callEngine(check, invocation);
  stdout.write(format === 'text' ? textFor(stdout, report, invocation) : RENDERERS[format](report));
  // The formats for programs have no place for notes.
  if (format !== 'text' && format !== 'markdown') {
    for (const note of report.notes) stderr.write(loggable(`Note: ${printableLine(note)}\n`));
  }
  return exitCodeOf(report);
}

/** Runs `graph` or `tfvars`. The output is meant for a file, so problems go to standard error. */
export async function printGenerated(
  generate: (options: Options) => Promise<Generated>,
  invocation: Invocation,
): Promise<number> {
  const { stdout, stderr } = invocation.terminal;
  const { text, report } = await callEngine(generate, invocation);
  stdout.write(withEscapedRunnerCommands(text));
  if (report.failureReason !== undefined) stderr.write(textFor(stderr, report, invocation));
  return exitCodeOf(report);
}

function callEngine<Result>(call: (options: Options) => Promise<Result>, invocation: Invocation): Promise<Result> {
  const { paths, flags, terminal } = invocation;
  const place = { paths, workingDirectory: workingDirectoryOf(invocation), environment: terminal.environment };
  terminal.onEngineLoaded?.();
  return withProgress(terminal, (onProgress) => call({ ...optionsOf(flags), ...place, onProgress }));
}

function textFor(stream: OutputStream, report: RunReport, invocation: Invocation): string {
  const colour = invocation.flags.color && showsColour(stream, invocation.terminal.environment);
  return renderText(report, { colour, workingDirectory: workingDirectoryOf(invocation) });
}

function exitCodeOf({ failureReason }: RunReport): number {
  if (failureReason === undefined) return EXIT.passed;
  return failureReason === 'incomplete' ? EXIT.couldNotCheck : EXIT.findings;
}
