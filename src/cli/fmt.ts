import { fmt } from '../commands/index.js';
import { printable, printableLine } from '../report/index.js';
import { EXIT, workingDirectoryOf, type Invocation } from './commands.js';

interface FmtFlags {
  readonly recursive?: boolean;
  /** A switch here, while `Flags` has the list that `validate --check` takes. */
  readonly check?: unknown;
  readonly diff?: boolean;
}

/** Runs `fmt`, names each file that it changes or would change, and gives the exit code. */
export function printFormatted(invocation: Invocation): number {
  const { paths, terminal } = invocation;
  const { recursive, check, diff }: FmtFlags = invocation.flags;
  const place = { paths, workingDirectory: workingDirectoryOf(invocation), environment: terminal.environment };
  let exitCode: number = EXIT.passed;
  for (const outcome of fmt({ ...place, recursive, check: check === true })) {
    if (outcome.kind === 'left-alone') {
      terminal.stderr.write(`error: ${printableLine(`${outcome.name} was left alone. ${outcome.reason}`)}\n`);
      exitCode = EXIT.couldNotCheck;
    } else {
      terminal.stdout.write(printable(`${printableLine(outcome.name)}\n${diff ? outcome.diff() : ''}`));
      if (check === true) exitCode = Math.max(exitCode, EXIT.findings);
    }
  }
  return exitCode;
}
