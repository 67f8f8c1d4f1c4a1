import { fmt } from '../commands/index.js';
import { loggable, printableLine } from '../report/index.js';
import { EXIT, workingDirectoryOf, type Invocation } from './invocation.js';

interface FmtFlags {
  readonly recursive?: boolean;
  /** A switch here, while `Flags` has the list that `validate --check` takes. */
  readonly check?: unknown;
  readonly diff?: boolean;
}

/** Runs `fmt`, names each file that it changes or would change, and gives the exit code. */
export async function printFormatted(invocation: Invocation): Promise<number> {
  const { paths, terminal } = invocation;
  const { recursive, check, diff }: FmtFlags = invocation.flags;
  const place = { paths, workingDirectory: workingDirectoryOf(invocation), environment: terminal.environment };
  let exitCode: number = EXIT.passed;
  for await (const outcome of fmt({ ...place, recursive: recursive === true, check: check === true })) {
    const name = printableLine(outcome.name);
    if (outcome.kind === 'concealed') {
      terminal.stderr.write(loggable(`Note: ${name} was left alone. ${outcome.reason}\n`));
      continue;
    }
    if (outcome.kind === 'left-alone') {
      terminal.stderr.write(loggable(`error: ${name} was left alone. ${printableLine(outcome.reason)}\n`));
      exitCode = EXIT.couldNotCheck;
      continue;
    }
    const patch = diff ? outcome.diff() : '';
    terminal.stdout.write(loggable(`${name}\n${patch ?? ''}`));
    if (patch === undefined) {
      terminal.stderr.write(loggable(`Note: The changes to ${name} are not shown, since git ignores it.\n`));
    }
    if (check === true) exitCode = Math.max(exitCode, EXIT.findings);
  }
  return exitCode;
}
