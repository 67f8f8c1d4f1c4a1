import { mkdirSync, writeFileSync } from 'node:fs';
import { test } from '../commands/index.js';
import { messageOf, quote } from '../diagnostics/index.js';
import type { RunReport } from '../findings/index.js';
import { absolutePath, parentOf } from '../host/index.js';
import { UsageError } from '../options/index.js';
import { renderJunit } from '../report/index.js';
import { printReport } from './commands.js';
import type { ReportFormat } from './flags.js';
import { workingDirectoryOf, type Invocation } from './invocation.js';

/** Runs `test`, writes the JUnit file if one is asked for, prints the report, and gives the exit code. */
export function printTests(invocation: Invocation<ReportFormat>): Promise<number> {
  const { junitXml } = invocation.flags;
  return printReport(async (options) => {
    const report = await test(options);
    if (junitXml !== undefined) writeJunit(report, junitXml, workingDirectoryOf(invocation));
    return report;
  }, invocation);
}

function writeJunit(report: RunReport, name: string, workingDirectory: string): void {
  const path = absolutePath(workingDirectory, name);
  try {
    mkdirSync(parentOf(path), { recursive: true });
    writeFileSync(path, renderJunit(report, workingDirectory));
  } catch (failure) {
    throw new UsageError(`The JUnit file ${quote(name)} could not be written. ${messageOf(failure)}`);
  }
}
