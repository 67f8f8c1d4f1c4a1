import { EXIT } from './invocation.js';
import { runCommandLine } from './program.js';

/** Runs this process's command line, and sets its exit code. */
export async function run(onEngineLoaded?: () => void): Promise<void> {
  const { stdout, stderr } = process;
  for (const stream of [stdout, stderr]) stream.on('error', onWriteError);
  const terminal = { stdout, stderr, workingDirectory: process.cwd(), environment: process.env, onEngineLoaded };
  const exitCode = await runCommandLine(process.argv.slice(2), terminal);
  process.exitCode ??= exitCode;
}

/** A reader that has seen enough, as in `tfwalk validate | head`, does not change the verdict. A full disk does. */
function onWriteError(failure: NodeJS.ErrnoException): void {
  if (failure.code !== 'EPIPE') process.exitCode = EXIT.couldNotCheck;
}
