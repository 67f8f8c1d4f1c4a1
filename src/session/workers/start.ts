import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Root } from '../../deployments/index.js';
import { threadEntry } from '../../host/index.js';
import type { Assignment, WorkerMessage } from './assignment.js';

/** A thread has to load and warm up the engine, which pays only with this many walks to do. */
const WALKS_PER_THREAD = 40;
/** Each holds its own modules and schemas. */
const MOST_THREADS = 8;

/** How many threads to start beside this one. */
export function workersFor(roots: readonly Root[], jobs: number | undefined): number {
  const walks = roots.reduce((sum, { deployments }) => sum + 1 + Math.max(1, deployments.length), 0);
  const threads = jobs ?? Math.min(availableParallelism(), MOST_THREADS, Math.floor(walks / WALKS_PER_THREAD));
  const workers = Math.min(threads, roots.length) - 1;
  return workers > 0 && threadEntry() !== undefined ? workers : 0;
}

/** Resolves when the worker has ended, however it did: the roots that it leaves without a report are checked again. */
export async function runWorker(assignment: Assignment, onMessage: (message: WorkerMessage) => void): Promise<void> {
  const worker = new Worker(threadEntry() ?? '', {
    workerData: assignment,
    transferList: [assignment.pluginPort],
    execArgv: [],
  });
  await new Promise((resolve) =>
    worker
      .on('message', onMessage)
      .on('error', () => undefined)
      .on('exit', resolve),
  );
}
