import type { Cache } from '../../host/index.js';
import { mergeAnswers } from '../answers.js';
import { Blanker } from './blanking.js';
import type { PluginCalls, PluginProgram, PluginService, SandboxRoute } from './calls.js';
import { PluginError } from './errors.js';
import { LivePlugins } from './live-plugins.js';
import type { Plugin } from './plugin.js';
import type { Confinement } from './process.js';
import type { RefusingProxy } from './refusing-proxy.js';

interface LocalServiceOptions {
  readonly cache: Cache;
  readonly timeoutMs: number;
  readonly mostMemory: number;
  readonly sandboxRoutes: readonly SandboxRoute[];
  /** What must not show in anything that a plugin says. */
  readonly tokens: () => readonly string[];
}

/** Keeps a run's plugins in this thread. */
export class LocalService implements PluginService {
  readonly #options: LocalServiceOptions;
  readonly #live: LivePlugins;
  readonly #plugins = new Map<string, Promise<Plugin>>();
  readonly #askedForSchemas = new Set<string>();
  #confinement: Promise<Confinement> | undefined;
  #proxy: RefusingProxy | undefined;
  #isClosed = false;

  constructor(options: LocalServiceOptions) {
    this.#options = options;
    this.#live = new LivePlugins(options.mostMemory);
  }

  ask<Name extends keyof PluginCalls>(
    program: PluginProgram,
    name: Name,
    ...args: Parameters<PluginCalls[Name]>
  ): ReturnType<PluginCalls[Name]>;
  async ask(program: PluginProgram, name: keyof PluginCalls, ...args: unknown[]): Promise<unknown> {
    if (this.#isClosed) throw new PluginError('failed', 'was stopped');
    if (name === 'schemas') this.#askedForSchemas.add(program.buildId);
    const opening = this.#plugins.get(program.buildId) ?? this.#open(program);
    this.#plugins.set(program.buildId, opening);
    const plugin: Record<keyof PluginCalls, (...args: never[]) => Promise<unknown>> = await opening;
    return plugin[name](...(args as never[]));
  }

  async hasSandbox(): Promise<boolean> {
    return 'sandbox' in (await this.#confine());
  }

  gaveSchemas(buildId: string): Promise<boolean> {
    return Promise.resolve(this.#askedForSchemas.has(buildId));
  }

  saveAnswers(buildId: string, lines: string): Promise<void> {
    mergeAnswers(this.#options.cache, buildId, lines);
    return Promise.resolve();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled([...this.#plugins.values()].map(async (plugin) => (await plugin).stop()));
    await this.#confinement?.catch(() => undefined);
    this.#proxy?.close();
  }

  #confine(): Promise<Confinement> {
    return (this.#confinement ??= import('./sandbox/probe.js').then(async ({ findSandbox }) => {
      const sandbox = await findSandbox(this.#options.sandboxRoutes);
      if (sandbox) return { sandbox };
      this.#proxy = await (await import('./refusing-proxy.js')).startRefusingProxy();
      return { proxy: this.#proxy.address };
    }));
  }

  async #open(program: PluginProgram): Promise<Plugin> {
    const [executable, { Plugin }, confinement] = await Promise.all([
      program.executable(),
      import('./plugin.js'),
      this.#confine(),
    ]);
    const { surroundings } = program;
    const { timeoutMs, tokens } = this.#options;
    return new Plugin(
      { executable, surroundings, confinement, timeoutMs, blanker: new Blanker(tokens()), live: this.#live },
      program.needsSchemaCall,
    );
  }
}
