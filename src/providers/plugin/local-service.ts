import type { Cache } from '../../host/index.js';
import { mergeAnswers } from '../answers.js';
import { Blanker } from './blanking.js';
import type { BaseInquiry, PluginCalls, PluginLedger, PluginProgram, PluginService, SandboxRoute } from './calls.js';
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
  readonly ledger: PluginLedger;
  /** Set for a pull request. */
  readonly baseUses: BaseInquiry | undefined;
  /** What must not show in anything that a plugin says. */
  readonly tokens: () => readonly string[];
}

/** Keeps a run's plugins in this thread. */
export class LocalService implements PluginService {
  readonly #options: LocalServiceOptions;
  readonly #live: LivePlugins;
  readonly #plugins = new Map<string, Promise<Plugin>>();
  readonly #askedForSchemas = new Set<string>();
  #proxy: Promise<RefusingProxy> | undefined;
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

  async isAdded(address: string, rootDirectory: string): Promise<boolean> {
    return (await this.#options.baseUses?.(address, rootDirectory)) === false;
  }

  async isExposed(): Promise<boolean> {
    return this.#options.baseUses !== undefined && !(await this.#sandbox());
  }

  async admits(address: string, rootDirectory: string): Promise<boolean> {
    if (!(await this.isExposed()) || !(await this.isAdded(address, rootDirectory))) return true;
    this.#options.ledger.protection = 'known-providers';
    return false;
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
    (await this.#proxy?.catch(() => undefined))?.close();
  }

  #sandbox(): Promise<SandboxRoute | undefined> {
    const { ledger, sandboxRoutes } = this.#options;
    return (ledger.sandbox ??= import('./sandbox/probe.js').then(({ findSandbox }) => findSandbox(sandboxRoutes)));
  }

  async #confine(): Promise<Confinement> {
    const sandbox = await this.#sandbox();
    if (sandbox) return { sandbox };
    this.#proxy ??= import('./refusing-proxy.js').then(({ startRefusingProxy }) => startRefusingProxy());
    return { proxy: (await this.#proxy).address };
  }

  async #open(program: PluginProgram): Promise<Plugin> {
    const [executable, { Plugin }, confinement] = await Promise.all([
      program.executable(),
      import('./plugin.js'),
      this.#confine(),
    ]);
    const { surroundings } = program;
    const { timeoutMs, tokens, ledger, baseUses } = this.#options;
    ledger.protection = 'sandbox' in confinement ? 'sandbox' : baseUses ? 'known-providers' : 'none';
    return new Plugin(
      { executable, surroundings, confinement, timeoutMs, blanker: new Blanker(tokens()), live: this.#live },
      program.needsSchemaCall,
    );
  }
}
