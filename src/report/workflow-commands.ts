import type { RunReport } from '../findings/index.js';
import { annotationsOf, type Annotation } from './annotations.js';
import { verdictOf } from './verdict.js';

/** The report as commands that a GitHub Actions runner turns into annotations, and a closing line. */
export function renderWorkflowCommands(report: RunReport): string {
  return [...annotationsOf(report).map(workflowCommand), `${verdictOf(report)}.`, ''].join('\n');
}

/**
 * The log shows only a command's message, so the message repeats the place.
 * `@actions/core` can print a command but not return one, and the command line does not load it.
 */
export function workflowCommand({ level, title, message, label, span }: Annotation): string {
  const properties = Object.entries({
    file: span?.path,
    line: span?.startLine,
    endLine: span?.endLine,
    col: span?.columns?.start,
    endColumn: span?.columns?.end,
    title,
  }).flatMap(([name, value]) => (value === undefined ? [] : [`${name}=${escapeProperty(String(value))}`]));
  return `::${level} ${properties.join(',')}::${escapeMessage(`${label}: ${message}`)}`;
}

function escapeMessage(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent);
}

function escapeProperty(text: string): string {
  return text.replace(/[%\r\n:,]/g, encodeURIComponent);
}
