import pLimit from 'p-limit';
import { Blanker } from './blanking.js';
import { Connection, type Call } from './connection.js';
import { PluginError, withinTime } from './errors.js';
import { PluginProcess } from './process.js';

const CALLS_AT_ONCE = 32;
const MOST_STARTS = 5;

/** How long a plugin that dropped its connection gets to print why and exit. */
const LAST_WORDS_MS = 2000;

export interface Reply {
  readonly body: Buffer;
  readonly protocol: number;
}

export interface PluginLimits {
  readonly timeoutMs: number;
  /** What must not show in anything that the plugin says. */
  readonly tokens: readonly string[];
}

interface Running {
  readonly process: PluginProcess;
  readonly connection: Promise<Connection>;
}

/** Keeps one process of a plugin running, so that a question which crashes it costs no other its answer. */
export class Supervisor {
  readonly #executable: string;
  readonly #timeoutMs: number;
  readonly #needsSchemaCall: boolean;
  readonly #blanker: Blanker;
  readonly #queue = pLimit(CALLS_AT_ONCE);
  readonly #processes: PluginProcess[] = [];
  #running: Running | undefined;
  /** Once set, the answer to every call. */
  #finalError: PluginError | undefined;

  constructor(executable: string, { timeoutMs, tokens }: PluginLimits, needsSchemaCall: boolean) {
    this.#blanker = new Blanker(tokens);
    this.#executable = executable;
    this.#timeoutMs = timeoutMs;
    this.#needsSchemaCall = needsSchemaCall;
  }

  /** Resolves when the plugin can take calls. */
  async start(): Promise<void> {
    await this.#current().connection;
  }

  /** After a crash, calls go one at a time: those that were under way are tried again, and the culprit shows. */
  async call(call: Call, request: Uint8Array): Promise<Reply> {
    const reply = await this.#queue(async () => {
      const wasAlone = this.#queue.concurrency === 1;
      try {
        return await this.#attempt(call, request);
      } catch (error) {
        if (wasAlone || !(error instanceof PluginError && error.fault === 'crashed')) throw error;
        this.#queue.concurrency = 1;
        return undefined;
      }
    });
    return reply ?? this.call(call, request);
  }

  async stop(reason = new PluginError('failed', 'was stopped')): Promise<void> {
    this.#finalError ??= reason;
    await Promise.all(this.#processes.map((process) => process.stop()));
  }

  async #attempt(call: Call, request: Uint8Array): Promise<Reply> {
    const running = this.#current();
    const connection = await running.connection;
    try {
      const body = await withinTime(connection.call(call, request), this.#timeoutMs, 'answer');
      return { body, protocol: connection.protocol };
    } catch (error) {
      if (!(error instanceof PluginError)) throw error;
      // Waiting so long again for each further question would hang the run.
      if (error.fault === 'hung') await this.stop(error);
      throw this.#finalError ?? (error.fault === 'crashed' ? await this.#explainCrash(running) : error);
    }
  }

  async #explainCrash(running: Running): Promise<PluginError> {
    const reason = await withinTime(running.process.ended, LAST_WORDS_MS, 'exit').catch(() => 'closed its connection');
    if (this.#running === running) this.#running = undefined;
    await running.process.stop();
    return new PluginError('crashed', `crashed: it ${reason}`);
  }

  #current(): Running {
    if (this.#running === undefined && this.#processes.length >= MOST_STARTS) {
      this.#finalError ??= new PluginError('failed', `crashed ${MOST_STARTS} times, and was not started again`);
    }
    if (this.#finalError) throw this.#finalError;
    if (this.#running) return this.#running;
    const process = new PluginProcess(this.#executable, this.#blanker);
    this.#processes.push(process);
    return (this.#running = { process, connection: this.#connect(process) });
  }

  async #connect(process: PluginProcess): Promise<Connection> {
    try {
      const connection = new Connection(await withinTime(process.handshake, this.#timeoutMs, 'start'), this.#blanker);
      void process.ended.then(() => {
        connection.close();
      });
      if (this.#needsSchemaCall) {
        await withinTime(connection.call('schemas', new Uint8Array()), this.#timeoutMs, 'answer');
      }
      return connection;
    } catch (error) {
      if (error instanceof PluginError) await this.stop(error);
      throw error;
    }
  }
}
