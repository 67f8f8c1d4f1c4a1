// The bundle's one entry. Each face is loaded only when it is used, so none pays for the others.
import type { RunReport } from './repository/findings.js';
import type { Options } from './repository/options.js';

export type * from './repository/findings.js';
export type { Options };
export { UsageError } from './repository/options.js';

/** Validates the roots that `options` names. Findings are in the report: it rejects only when it cannot run. */
export async function validate(options: Options): Promise<RunReport> {
  return (await import('./repository/index.js')).validate(options);
}

/** Validates at the locked versions and at the newest allowed ones, and reports what has moved. */
export async function drift(options: Options): Promise<RunReport> {
  return (await import('./repository/index.js')).drift(options);
}

/** Runs the GitHub Action in this process. */
export async function action(): Promise<void> {
  await (await import('./action/main.js')).run();
}

/** Runs this process's command line. */
export async function cli(): Promise<void> {
  await (await import('./cli/main.js')).run();
}
