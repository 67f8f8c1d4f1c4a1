import type { MessagePort } from 'node:worker_threads';
import type { BirpcReturn } from 'birpc';
import { messageOf } from '../../diagnostics/index.js';
import { connectThreads } from '../../host/index.js';
import { InstallError } from '../../install/index.js';
import type { PluginCalls, PluginProgram, PluginService } from './calls.js';
import { PluginError, type PluginFault } from './errors.js';

/** An error loses its class on the way to another thread. */
type ThreadReply<Result> =
  { readonly result: Result } | { readonly fault: PluginFault | 'install'; readonly message: string };

/** What the thread that keeps the plugins does for the others. */
interface Keeper extends Pick<PluginService, 'isAdded' | 'isExposed' | 'admits' | 'gaveSchemas' | 'saveAnswers'> {
  ask(
    program: Omit<PluginProgram, 'executable'>,
    name: keyof PluginCalls,
    args: unknown[],
  ): Promise<ThreadReply<unknown>>;
}

/** What it asks of them in return: the thread that chose a plugin is the one that can fetch it. */
interface Asker {
  executable(buildId: string): Promise<ThreadReply<string>>;
}

/** Answers the `RemoteService` at the other end of a port, until either end is closed. */
export function serve(service: PluginService, port: MessagePort): void {
  const asker = connectThreads<Asker, Keeper>(port, {
    ask: (program, name, args) => {
      const executable = async (): Promise<string> => resultOf(await asker.executable(program.buildId));
      return outcomeOf<unknown>(service.ask({ ...program, executable }, name, ...(args as [])));
    },
    isAdded: (address, rootDirectory) => service.isAdded(address, rootDirectory),
    isExposed: () => service.isExposed(),
    admits: (address, rootDirectory) => service.admits(address, rootDirectory),
    gaveSchemas: (buildId) => service.gaveSchemas(buildId),
    saveAnswers: (buildId, lines) => service.saveAnswers(buildId, lines),
  });
}

/** Passes calls to the thread that keeps the plugins. */
export class RemoteService implements PluginService {
  readonly #port: MessagePort;
  readonly #keeper: BirpcReturn<Keeper, Asker>;
  readonly #programs = new Map<string, PluginProgram>();
  readonly #fetches: Promise<unknown>[] = [];

  constructor(port: MessagePort) {
    this.#port = port;
    this.#keeper = connectThreads<Keeper, Asker>(port, { executable: (buildId) => this.#fetch(buildId) });
  }

  ask<Name extends keyof PluginCalls>(
    program: PluginProgram,
    name: Name,
    ...args: Parameters<PluginCalls[Name]>
  ): ReturnType<PluginCalls[Name]>;
  async ask(program: PluginProgram, name: keyof PluginCalls, ...args: unknown[]): Promise<unknown> {
    const { buildId, needsSchemaCall, surroundings } = program;
    this.#programs.set(buildId, program);
    return resultOf(await this.#keeper.ask({ buildId, needsSchemaCall, surroundings }, name, args));
  }

  isAdded(address: string, rootDirectory: string): Promise<boolean> {
    return this.#keeper.isAdded(address, rootDirectory);
  }

  isExposed(): Promise<boolean> {
    return this.#keeper.isExposed();
  }

  admits(address: string, rootDirectory: string): Promise<boolean> {
    return this.#keeper.admits(address, rootDirectory);
  }

  gaveSchemas(buildId: string): Promise<boolean> {
    return this.#keeper.gaveSchemas(buildId);
  }

  saveAnswers(buildId: string, lines: string): Promise<void> {
    return this.#keeper.saveAnswers(buildId, lines);
  }

  async close(): Promise<void> {
    // Other threads may be waiting for a plugin that this one is fetching.
    await Promise.all(this.#fetches);
    await new Promise(setImmediate);
    this.#port.close();
  }

  #fetch(buildId: string): Promise<ThreadReply<string>> {
    const outcome = outcomeOf(this.#programs.get(buildId)?.executable() ?? Promise.reject(new Error('no such plugin')));
    this.#fetches.push(outcome);
    return outcome;
  }
}

async function outcomeOf<Result>(work: Promise<Result>): Promise<ThreadReply<Result>> {
  try {
    return { result: await work };
  } catch (failure) {
    if (failure instanceof PluginError) return { fault: failure.fault, message: failure.message };
    if (failure instanceof InstallError) return { fault: 'install', message: failure.message };
    return { fault: 'failed', message: `could not be asked: ${messageOf(failure)}` };
  }
}

function resultOf<Result>(outcome: ThreadReply<Result>): Result {
  if ('result' in outcome) return outcome.result;
  throw outcome.fault === 'install'
    ? new InstallError(outcome.message)
    : new PluginError(outcome.fault, outcome.message);
}
