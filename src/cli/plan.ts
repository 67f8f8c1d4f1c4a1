import { validate } from '../commands/index.js';
import { printReport } from './commands.js';
import type { ReportFormat } from './flags.js';
import { EXIT, type Invocation } from './invocation.js';

/** Runs `plan`: a validation that also writes the JSON plans. */
export async function printPlans(invocation: Invocation<ReportFormat>): Promise<number> {
  let lacksBase = false as boolean;
  const exitCode = await printReport(async (options) => {
    const report = await validate({ ...options, planDirectory: invocation.flags.out });
    lacksBase = report.notPredicted?.some(({ root }) => root === undefined) ?? false;
    return report;
  }, invocation);
  // The first plans that stand in delete nothing, and would pass every policy on that.
  return lacksBase ? EXIT.couldNotCheck : exitCode;
}
