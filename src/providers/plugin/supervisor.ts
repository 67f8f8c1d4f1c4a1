import pLimit from 'p-limit';
import { messageOf } from '../../diagnostics/index.js';
import { statOf } from '../../host/index.js';
import { Connection, type Call } from './connection.js';
import { hasFault, PanicError, PluginError, withinTime } from './errors.js';
import { memoryOf, type LivePlugin, type LivePlugins } from './live-plugins.js';
import { PluginProcess, type Launch } from './process.js';

const CALLS_AT_ONCE = 32;

/** How long a plugin that dropped its connection gets to print why and exit. */
const EXIT_WAIT_MS = 2000;

export interface PluginOptions extends Launch {
  readonly timeoutMs: number;
  /** Known only once the schemas are. */
  readonly needsSchemaCall: () => boolean;
  readonly live: LivePlugins;
}

interface SupervisorOptions extends PluginOptions {
  /** After so many, the plugin is not started again. */
  readonly mostCrashes: number;
  readonly mostHangs: number;
}

/** One running process, as a task sees it. */
export interface PluginClient {
  readonly protocol: number;
  call(call: Call, request?: Uint8Array): Promise<Buffer>;
}

/** `isAlone` is true on the second try, when a crash can only be this task's doing. */
type Task<Result> = (open: () => Promise<PluginClient>, isAlone: boolean) => Promise<Result>;

interface Running {
  readonly client: Promise<PluginClient>;
  process?: PluginProcess;
}

/** Keeps one process of a plugin running, and restarts it, so that a question which crashes it fails alone. */
export class Supervisor implements LivePlugin {
  idleSince = Infinity;
  /** Whether the process that runs, or is about to, is asked for its schemas. */
  givesSchemas = false;
  readonly #programBytes: number;
  readonly #options: SupervisorOptions;
  readonly #together = pLimit(CALLS_AT_ONCE);
  readonly #alone = pLimit(1);
  #tasks = 0;
  #retries = 0;
  #crashes = 0;
  #hangs = 0;
  #running: Running | undefined;
  /** Once set, the answer to every call. */
  #finalError: PluginError | undefined;

  constructor(options: SupervisorOptions) {
    this.#options = options;
    this.#programBytes = statOf(options.executable)?.size ?? 0;
  }

  get memory(): number {
    return memoryOf(this.#programBytes, this.givesSchemas || this.#options.needsSchemaCall());
  }

  /** The tasks that a crash cut off are tried again one at a time, before any other, and so the culprit shows. */
  run<Result>(task: Task<Result>): Promise<Result> {
    const open = (): Promise<PluginClient> => this.#open();
    this.#tasks++;
    this.idleSince = Infinity;
    return this.#together(async () => {
      while (this.#retries > 0) await this.#alone(() => undefined);
      try {
        return await task(open, false);
      } catch (error) {
        if (!hasFault(error, 'crashed')) throw error;
        this.#retries++;
        return await this.#alone(() => task(open, true).finally(() => this.#retries--));
      }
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

  #open(): Promise<PluginClient> {
    if (this.#finalError) return Promise.reject(this.#finalError);
    if (this.#running) return this.#running.client;
    const running: Running = { client: this.#options.live.admit(this).then(() => this.#start(running)) };
    this.#running = running;
    return running.client;
  }

  async #start(running: Running): Promise<PluginClient> {
    const { blanker, timeoutMs, needsSchemaCall } = this.#options;
    try {
      if (this.#finalError) throw this.#finalError;
      const process = (running.process = new PluginProcess(this.#options));
      const connection = new Connection(await withinTime(process.handshake, timeoutMs, 'start'), blanker);
      void process.ended.then(() => {
        connection.close();
      });
      const call: PluginClient['call'] = (name, request = new Uint8Array()) =>
        withinTime(connection.call(name, request), timeoutMs, 'answer').catch((error: unknown) =>
          this.#recover(error, running, process),
        );
      if (needsSchemaCall()) await call('schemas');
      return { protocol: connection.protocol, call };
    } catch (error) {
      const reason = error instanceof PluginError ? error.message : `did not start: ${messageOf(error)}`;
      const failure = new PluginError('unusable', reason);
      await this.stop(failure);
      throw failure;
    }
  }

  /** Ends a process that crashed or hangs, and rejects with the reason. */
  async #recover(error: unknown, running: Running, process: PluginProcess): Promise<never> {
    const hangs = hasFault(error, 'hung');
    if (!hangs && !hasFault(error, 'crashed')) throw error;
    const { mostCrashes, mostHangs } = this.#options;
    const failure = hangs ? error : await crashOf(process);
    const reason = this.#finalError ?? failure;
    if (this.#running === running) {
      // Waiting so long again for each further question would hang the run.
      if (hangs && ++this.#hangs >= mostHangs) this.#finalError ??= error;
      if (!hangs && ++this.#crashes >= mostCrashes) {
        this.#finalError ??= new PluginError('failed', `crashed ${mostCrashes} times, and was not started again`);
      }
      await this.rest();
    }
    throw reason;
  }
}

async function crashOf(process: PluginProcess): Promise<PluginError> {
  const ending = await withinTime(process.ended, EXIT_WAIT_MS, 'exit').catch(() => undefined);
  const message = `crashed: it ${ending?.reason ?? 'closed its connection'}`;
  return ending?.panicked ? new PanicError('crashed', message) : new PluginError('crashed', message);
}
