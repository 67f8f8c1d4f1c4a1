import pLimit from 'p-limit';
import { messageOf } from '../../diagnostics/index.js';
import { statOf } from '../../host/index.js';
import type { LentFile } from './calls.js';
import { PluginConnection, type PluginMethod } from './connection.js';
import { hasFault, PanicError, PluginError, withinTime } from './errors.js';
import { memoryOf, type LivePlugin, type LivePlugins } from './live-plugins.js';
import { PluginProcess, type Launch } from './process.js';

const CALLS_AT_ONCE = 32;

/** How long a plugin that dropped its connection gets to print why and exit. */
const EXIT_WAIT_MS = 2000;

export interface PluginOptions extends Launch {
  readonly timeoutMs: number;
  readonly live: LivePlugins;
}

/** How often one kind of question may still crash or hang the plugin. Each costs a start, or a whole time limit. */
export interface Patience {
  crashes: number;
  hangs: number;
  /** Once set, the answer to every question of this kind. */
  lost?: PluginError;
}

/** One running process, as a task sees it. */
export interface PluginClient {
  readonly protocol: number;
  lend(files: readonly LentFile[]): void;
  call(call: PluginMethod, request?: Uint8Array): Promise<Buffer>;
}

/** `isAlone` is true when no other task is under way, so that a crash can only be this one's doing. */
export type Task<Result> = (open: () => Promise<PluginClient>, isAlone: boolean) => Promise<Result>;

interface Running {
  readonly client: Promise<PluginClient>;
  process?: PluginProcess;
}

/**
 * Keeps one process of a plugin running. Tasks share it, so a crash cuts off many at once. Those are then tried again
 * one at a time, before any other, and only a task that crashes the plugin on its own fails.
 */
export class Supervisor implements LivePlugin {
  idleSince = Infinity;
  /** Whether the process that runs, or is about to, is asked for its schemas. */
  givesSchemas = false;
  /** Whether a new process must be asked for its schemas before anything else. */
  needsSchemaCall: boolean;
  readonly #programBytes: number;
  readonly #options: PluginOptions;
  readonly #together = pLimit(CALLS_AT_ONCE);
  readonly #alone = pLimit(1);
  readonly #firstTries = new Set<Promise<unknown>>();
  #tasks = 0;
  #retries = 0;
  #running: Running | undefined;
  /** Once set, the answer to every call. */
  #finalError: PluginError | undefined;

  constructor(options: PluginOptions, needsSchemaCall: boolean) {
    this.#options = options;
    this.needsSchemaCall = needsSchemaCall;
    this.#programBytes = statOf(options.executable)?.size ?? 0;
  }

  get memory(): number {
    return memoryOf(this.#programBytes, this.givesSchemas || this.needsSchemaCall);
  }

  /** A task that `mayCrash` is tried alone at once. */
  run<Result>(patience: Patience, task: Task<Result>, mayCrash = (): boolean => false): Promise<Result> {
    this.#tasks++;
    this.idleSince = Infinity;
    return this.#together(async () => {
      while (this.#retries > 0) await this.#alone(() => undefined);
      if (mayCrash()) return this.#tryAlone(patience, task);
      const firstTry = this.#try(patience, task, false);
      this.#firstTries.add(firstTry);
      try {
        return await firstTry;
      } catch (error) {
        if (!hasFault(error, 'crashed')) throw error;
      } finally {
        this.#firstTries.delete(firstTry);
      }
      return this.#tryAlone(patience, task);
    }).finally(() => {
      if (--this.#tasks === 0) this.idleSince = performance.now();
    });
  }

  async rest(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    this.givesSchemas = false;
    this.#options.live.release(this);
    await running?.process?.stop();
  }

  async stop(reason = new PluginError('failed', 'was stopped')): Promise<void> {
    this.#finalError ??= reason;
    await this.rest();
  }

  #tryAlone<Result>(patience: Patience, task: Task<Result>): Promise<Result> {
    this.#retries++;
    return this.#alone(async () => {
      await Promise.allSettled(this.#firstTries);
      return this.#try(patience, task, true).finally(() => this.#retries--);
    });
  }

  async #try<Result>(patience: Patience, task: Task<Result>, isAlone: boolean): Promise<Result> {
    if (patience.lost) throw patience.lost;
    try {
      return await task(() => this.#open(), isAlone);
    } catch (error) {
      if (hasFault(error, 'hung') && --patience.hangs <= 0) patience.lost ??= error;
      if (hasFault(error, 'crashed') && isAlone && --patience.crashes <= 0) {
        patience.lost ??= new PluginError('failed', 'crashed too often, and was not asked again');
      }
      throw error;
    }
  }

  #open(): Promise<PluginClient> {
    if (this.#finalError) return Promise.reject(this.#finalError);
    if (this.#running) return this.#running.client;
    const running: Running = { client: this.#options.live.admit(this).then(() => this.#start(running)) };
    this.#running = running;
    return running.client;
  }

  async #start(running: Running): Promise<PluginClient> {
    const { blanker, timeoutMs } = this.#options;
    try {
      if (this.#finalError) throw this.#finalError;
      const process = (running.process = new PluginProcess(this.#options));
      const connection = new PluginConnection(await withinTime(process.listening(), timeoutMs, 'start'), blanker);
      void process.ended.then(() => {
        connection.close();
      });
      const call: PluginClient['call'] = (name, request = new Uint8Array()) =>
        withinTime(connection.call(name, request), timeoutMs, 'answer').catch((error: unknown) =>
          this.#recover(error, running, process),
        );
      if (this.needsSchemaCall) await call('schemas');
      return {
        protocol: connection.protocol,
        call,
        lend: (files) => {
          process.folder.lend(files);
        },
      };
    } catch (error) {
      const reason = error instanceof PluginError ? error.message : `did not start: ${messageOf(error)}`;
      const failure = new PluginError('unusable', reason);
      await this.stop(failure);
      throw failure;
    }
  }

  /** Ends a process that crashed or hangs, and rejects with the reason. */
  async #recover(error: unknown, running: Running, process: PluginProcess): Promise<never> {
    if (!hasFault(error, 'hung') && !hasFault(error, 'crashed')) throw error;
    // Of several calls that run out of time together, the first is blamed. The others are lost with the process.
    const failure = error.fault === 'hung' && this.#running === running ? error : await crashOf(process);
    const reason = this.#finalError ?? failure;
    if (this.#running === running) await this.rest();
    throw reason;
  }
}

async function crashOf(process: PluginProcess): Promise<PluginError> {
  const ending = await withinTime(process.ended, EXIT_WAIT_MS, 'exit').catch(() => undefined);
  const message = `crashed: it ${ending?.reason ?? 'closed its connection'}`;
  return ending?.panicked ? new PanicError('crashed', message) : new PluginError('crashed', message);
}
