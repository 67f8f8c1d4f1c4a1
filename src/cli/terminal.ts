import type { Environment } from '../host/index.js';
import { printableLine } from '../report/index.js';

export interface OutputStream {
  write(text: string): unknown;
  readonly isTTY?: boolean;
  readonly columns?: number;
}

/** All that a command takes from its process. */
export interface Terminal {
  readonly stdout: OutputStream;
  readonly stderr: OutputStream;
  readonly workingDirectory: string;
  readonly environment: Environment;
  /** Called before the engine runs. `fmt` does not load it. */
  readonly onEngineLoaded?: () => void;
}

const ERASE_LINE = '\r\u001B[K';
const USUAL_COLUMNS = 80;

function isTerminal(stream: OutputStream, environment: Environment): boolean {
  return stream.isTTY === true && environment.TERM !== 'dumb';
}

export function showsColour(stream: OutputStream, environment: Environment): boolean {
  if (environment.NO_COLOR) return false;
  return environment.FORCE_COLOR ? environment.FORCE_COLOR !== '0' : isTerminal(stream, environment);
}

/** On a terminal, keeps one status line while `work` runs, and erases it afterwards. */
export async function withProgress<Result>(
  { stderr, environment }: Terminal,
  work: (onProgress?: (message: string) => void) => Promise<Result>,
): Promise<Result> {
  if (!isTerminal(stderr, environment)) return work();
  // A line that wraps could not be erased.
  const width = (stderr.columns || USUAL_COLUMNS) - 1;
  try {
    return await work((message) => stderr.write(ERASE_LINE + printableLine(message).slice(0, width)));
  } finally {
    stderr.write(ERASE_LINE);
  }
}
