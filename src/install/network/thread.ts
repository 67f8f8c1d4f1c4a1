/**
 * Requests run in a thread of their own. In the thread that asks, a download would stand still whenever a configuration is
 * being evaluated. Besides, V8 answers every 32 MB of buffers that await collection with a collection of the whole heap.
 * With the engine's heap, those took half as long as inflating a plugin.
 */
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { BirpcReturn } from 'birpc';
import { messageOf } from '../../diagnostics/index.js';
import { connectThreads, threadEntry, type Environment } from '../../host/index.js';
import { InstallError } from '../errors.js';
import type { TransferOptions, Transfers } from './transfers.js';

/** A thread that is not asked for this long ends, so that nobody has to close it. The next request starts another. */
const IDLE_MS = 5000;
/** A small young generation is collected often, which frees a download's buffers before they add up to anything. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 3 };

export type TransferCalls = Pick<Transfers, 'get' | 'download'>;

interface Listener {
  progress(message: string): void;
}

interface Running {
  readonly worker: Worker;
  readonly calls: BirpcReturn<TransferCalls, Listener>;
}

export async function openTransfers(options: TransferOptions): Promise<TransferCalls> {
  const entry = threadEntry();
  if (entry === undefined) return new (await import('./transfers.js')).Transfers(options);
  const thread = new TransferThread(entry, options);
  return {
    get: (request) => thread.call((calls) => calls.get(request)),
    download: (request, target) => thread.call((calls) => calls.download(request, target)),
  };
}

/** Runs in the thread. Messages wait in its port until it listens. */
export async function serveTransfers(): Promise<void> {
  const { transfersIn: environment } = workerData as { transfersIn: Environment };
  const onProgress = (message: string): void => void listener?.progress.asEvent(message);
  const transfers = new (await import('./transfers.js')).Transfers({ environment, onProgress });
  const listener =
    parentPort &&
    connectThreads<Listener, TransferCalls>(parentPort, {
      get: (request) => transfers.get(request),
      download: (request, target) => transfers.download(request, target),
    });
}

class TransferThread {
  readonly #entry: string;
  readonly #options: TransferOptions;
  #running: Running | undefined;
  #pending = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(entry: string, options: TransferOptions) {
    this.#entry = entry;
    this.#options = options;
  }

  async call<Result>(ask: (calls: TransferCalls) => Promise<Result>): Promise<Result> {
    const { worker, calls } = (this.#running ??= this.#start());
    clearTimeout(this.#idleTimer);
    this.#pending++;
    worker.ref();
    try {
      return await ask(calls);
    } catch (failure) {
      // An error loses its class on the way from another thread.
      throw new InstallError(messageOf(failure));
    } finally {
      if (--this.#pending === 0) this.#rest();
    }
  }

  #start(): Running {
    const { environment, onProgress } = this.#options;
    const options = { workerData: { transfersIn: { ...environment } }, execArgv: [], resourceLimits: RESOURCE_LIMITS };
    const worker = new Worker(this.#entry, options);
    const calls = connectThreads<TransferCalls, Listener>(worker, { progress: (message) => onProgress?.(message) });
    const end = (cause: unknown): void => {
      if (this.#running?.worker === worker) this.#running = undefined;
      calls.$close(new Error(`The thread that downloads has ended: ${messageOf(cause)}. Run again.`));
    };
    return { worker: worker.on('error', end).on('exit', end), calls };
  }

  #rest(): void {
    const worker = this.#running?.worker;
    worker?.unref();
    this.#idleTimer = setTimeout(() => {
      this.#running = undefined;
      void worker?.terminate();
    }, IDLE_MS).unref();
  }
}
