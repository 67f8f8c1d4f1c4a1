// The bundle's one entry. Each face is loaded only when it is used, so none pays for the others.
import type { RunReport } from './findings/findings.js';
import type { Options } from './options/options.js';

export type * from './findings/findings.js';
export type { Options };
export { UsageError } from './options/options.js';

/** Validates the roots that `options` names. Findings are in the report: it rejects only when it cannot run. */
export async function validate(options: Options): Promise<RunReport> {
  return (await import('./commands/validate.js')).validate(options);
}

/** Validates at the locked versions and at the newest allowed ones, and reports what has moved. */
export async function drift(options: Options): Promise<RunReport> {
  return (await import('./commands/drift/drift.js')).drift(options);
}

/** Runs the test files of the roots that `options` names. The report has each run's result in `tests`. */
export async function test(options: Options): Promise<RunReport> {
  return (await import('./commands/test.js')).test(options);
}

/** Runs the GitHub Action in this process. */
export async function action(): Promise<void> {
  const { run } = await import('./action/main.js');
  tuneForShortRun();
  await run();
}

/** Runs a thread that the engine has started, to download or to check roots. It is of no use to other programs. */
export async function worker(): Promise<void> {
  const { workerData } = (await import('node:worker_threads')) as { workerData: object };
  if ('transfersIn' in workerData) await (await import('./install/network/thread.js')).serveTransfers();
  else await (await import('./session/workers/main.js')).run();
}

/** Runs this process's command line. */
export async function cli(): Promise<void> {
  await (await import('./cli/main.js')).run(tuneForShortRun);
}

/**
 * Node 20 has only a slow optimizing compiler, which in a run of a second costs more than it saves, so it is put off.
 * This comes after loading, because a changed flag makes Node compile its own modules from source.
 */
function tuneForShortRun(): void {
  if (!process.version.startsWith('v20.')) return;
  process.getBuiltinModule('v8').setFlagsFromString('--interrupt-budget=700000 --semi-space-growth-factor=16');
}
