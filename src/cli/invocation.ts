import { absolutePath } from '../host/index.js';
import type { Flags } from './flags.js';
import type { Terminal } from './terminal.js';

export const EXIT = { passed: 0, findings: 1, couldNotCheck: 2 } as const;

/** One call of a command. */
export interface Invocation<Format = string> {
  readonly paths: readonly string[];
  readonly flags: Flags<Format>;
  readonly terminal: Terminal;
}

export function workingDirectoryOf({ flags, terminal }: Invocation): string {
  return absolutePath(terminal.workingDirectory, flags.chdir ?? '.');
}
