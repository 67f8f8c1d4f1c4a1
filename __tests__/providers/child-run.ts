import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import type { Bench } from './harness.js';

const SCRIPT = fileURLToPath(new URL('one-run.ts', import.meta.url));

export interface ChildRun {
  readonly child: ChildProcess;
  readonly printed: unknown;
  readonly exited: Promise<unknown>;
}

/** Starts one-run.ts, and resolves once its question is answered. */
export async function runInChild(bench: Bench, address: string, ending: string): Promise<ChildRun> {
  const args = ['--import', 'tsx', SCRIPT, bench.cliConfig, bench.cacheDirectory, bench.root, address, ending];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  const exited = once(child, 'exit');
  const [line] = (await once(child.stdout, 'data')) as [Buffer];
  return { child, printed: JSON.parse(line.toString()), exited };
}
