import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { BUILT_IN_PROVIDER, type ProviderNeed } from '../config/index.js';
import { addProblems, noProblems, type Problems } from '../diagnostics/index.js';
import type { Cache, Environment } from '../host/index.js';
import type { Installer, ProviderPackage, RootContext } from '../install/index.js';
import { isAllowed, isNamed, isOfficial } from './allow-list.js';
import { BuiltInProvider } from './built-in/provider.js';
import { CachedPlugin, type Answerer, type FoundSchemas, type PluginQuestion } from './cached-plugin.js';
import { isKnownProvider } from './known/lookup.js';
import {
  ADDED,
  describeFailure,
  INSIDE_CHECKOUT,
  NOT_ALLOWED,
  OFFLINE,
  PLAN_WITHHELD,
  pluginFailed,
  SECRET_WITHHELD,
  TRACKED,
  type Restriction,
} from './messages.js';
import { PluginProvider } from './plugin-provider.js';
import type { BaseInquiry, PluginLedger, PluginService, SandboxRoute } from './plugin/calls.js';
import { pluginBudget } from './plugin/live-plugins.js';
import { LocalService } from './plugin/local-service.js';
import { RemoteService, serve } from './plugin/remote-service.js';
import type { Provider, Unanswered } from './provider.js';
import { chooseShipped } from './schema/shipped-choice.js';
import { shippedVersions } from './shipped.js';

/** As long as Terraform waits for a plugin to start. */
export const PLUGIN_TIMEOUT_MS = 60_000;

export interface ProviderPoolOptions {
  readonly installer: Installer;
  readonly cache: Cache;
  readonly offline: boolean;
  /** Globs of the addresses whose plugins may be started. All may when this is absent. */
  readonly allowedProviders?: readonly string[];
  readonly allowCheckoutPlugins: boolean;
  readonly useShippedSchemas: boolean;
  readonly environment?: Environment;
  readonly sandboxWithSudo?: boolean;
  /** The ways to a sandbox that are tried, in this order. By default, those that the two options above allow. */
  readonly sandboxRoutes?: readonly SandboxRoute[];
  readonly pluginLedger?: PluginLedger;
  /** Set for a pull request. With no sandbox, a provider that it adds then starts only if someone vouches for it. */
  readonly baseUses?: BaseInquiry;
  /** How long a plugin may take to start, and to answer one call. */
  readonly timeoutMs?: number;
  /** From `connect()` of a pool in another thread. This pool then starts no plugin, and uses that one's. */
  readonly pluginPort?: MessagePort;
}

type Asked = PluginQuestion<unknown>;
type Withholding = (asked: Asked) => Promise<Unanswered | undefined>;

/** The providers of all the roots of a run. It must be closed, which stops the plugins and saves their answers. */
export class ProviderPool {
  readonly #options: ProviderPoolOptions;
  readonly #service: PluginService;
  readonly #ports: MessagePort[] = [];
  readonly #builtIn = new BuiltInProvider();
  readonly #builtInWithStore = new BuiltInProvider({ hasDataStore: true });
  readonly #plugins = new Map<string, CachedPlugin>();
  readonly #providers = new Map<string, Provider>();

  constructor(options: ProviderPoolOptions) {
    const { cache, installer, pluginPort, timeoutMs = PLUGIN_TIMEOUT_MS } = options;
    const { pluginLedger: ledger = {}, baseUses } = options;
    const sandboxRoutes = options.sandboxRoutes ?? allowedRoutes(options);
    this.#options = options;
    this.#service = pluginPort
      ? new RemoteService(pluginPort)
      : new LocalService({
          cache,
          timeoutMs,
          mostMemory: pluginBudget(),
          sandboxRoutes,
          ledger,
          baseUses,
          tokens: () => installer.tokens(),
        });
  }

  /** A port to transfer to a worker thread, as its pool's `pluginPort`. Close that pool before this one. */
  connect(): MessagePort {
    const { port1, port2 } = new MessageChannel();
    serve(this.#service, port1);
    this.#ports.push(port1);
    return port2;
  }

  /** By address, the built-in one included. A provider that could not be had is absent, and reported. */
  async resolve(
    needs: readonly ProviderNeed[],
    root: RootContext,
    problems: Problems,
  ): Promise<ReadonlyMap<string, Provider>> {
    // Each need has its own collector, so that the order of problems does not depend on who answers first.
    const outcomes = await Promise.all(
      needs
        .filter(({ address }) => address !== BUILT_IN_PROVIDER)
        .map(async (need) => {
          const own = noProblems();
          return { address: need.address, provider: await this.#resolveOne(need, root, own), own };
        }),
    );
    const providers = new Map<string, Provider>([
      [BUILT_IN_PROVIDER, root.dialect.hasDataStore ? this.#builtInWithStore : this.#builtIn],
    ]);
    for (const { address, provider, own } of outcomes) {
      addProblems(problems, own);
      if (provider) providers.set(address, provider);
    }
    return providers;
  }

  async close(): Promise<void> {
    const plugins = [...this.#plugins.values()];
    this.#plugins.clear();
    await Promise.all(plugins.map((plugin) => plugin.save()));
    await this.#service.close();
    for (const port of this.#ports) port.close();
  }

  async #resolveOne(need: ProviderNeed, root: RootContext, problems: Problems): Promise<Provider | undefined> {
    const { installer, allowedProviders, allowCheckoutPlugins, offline } = this.#options;
    if (!(await isAllowed(need.address, allowedProviders, root.dialect))) {
      // The version is chosen only to find its stored schemas, so a failure to choose one is not reported.
      const source = await installer.selectProvider(need, root, noProblems());
      return this.#withoutPlugin(need, root, source, NOT_ALLOWED, problems);
    }
    const source = await installer.selectProvider(need, root, problems);
    if (problems.unchecked.length > 0) return undefined;
    if (offline) return this.#withoutPlugin(need, root, source, OFFLINE, problems);
    if (source?.insideCheckout && !allowCheckoutPlugins) {
      return this.#withoutPlugin(need, root, source, INSIDE_CHECKOUT, problems);
    }
    if (source?.isTracked && !(await isNamed(need.address, allowedProviders, root.dialect))) {
      return this.#withoutPlugin(need, root, source, TRACKED, problems);
    }
    if (!source) return undefined;
    const { address } = need;
    if (isOfficial(address) || (await isNamed(address, allowedProviders, root.dialect))) {
      return this.#withPlugin(need, source, problems);
    }
    if (!(await this.#service.admits(address, root.rootDirectory))) {
      return this.#withoutPlugin(need, root, source, ADDED, problems);
    }
    return this.#withPlugin(need, source, problems, (asked) => this.#withheld(asked, address, root));
  }

  /** Why a question is kept from a plugin that nobody vouches for, if it is. */
  async #withheld(asked: Asked, address: string, root: RootContext): Promise<Unanswered | undefined> {
    // No sandbox keeps a plugin from repeating, in disguise and about another block, a secret that it was handed.
    if (asked.revealsSecret() && (await this.#service.isAdded(address, root.rootDirectory))) return SECRET_WITHHELD;
    // While they plan, some providers run a command or read a file that an argument names.
    return asked.isPlan && !isKnownProvider(address) && (await this.#service.isExposed()) ? PLAN_WITHHELD : undefined;
  }

  async #withPlugin(
    need: ProviderNeed,
    source: ProviderPackage,
    problems: Problems,
    withhold?: Withholding,
  ): Promise<Provider | undefined> {
    const plugin = this.#pluginOf(source);
    try {
      return this.#providerOf(source, await plugin.prepare(), undefined, withhold);
    } catch (failure) {
      const reason = describeFailure(failure);
      problems.diagnostics.push(pluginFailed(need, source.version, failure));
      problems.unchecked.push({ what: need.address, reason, subject: need.range, failed: true });
      return undefined;
    }
  }

  #withoutPlugin(
    need: ProviderNeed,
    root: RootContext,
    source: ProviderPackage | undefined,
    restriction: Restriction,
    problems: Problems,
  ): Provider | undefined {
    const plugin = source && this.#pluginOf(source);
    const found = plugin?.storedSchemas;
    // Offline, what is remembered may well answer everything.
    const isUnannounced = restriction === OFFLINE && found && plugin.hasRememberedAnswers;
    const refusal: Unanswered = { kind: 'unanswered', reason: restriction.reason, failed: false, isUnannounced };
    const provider =
      source && found ? this.#providerOf(source, found, refusal) : this.#fromShippedSchema(need, root, refusal);
    if (!isUnannounced) problems.diagnostics.push(restriction.report(need, provider));
    // With a schema, only the refused questions go unchecked, and their askers list them.
    if (!provider) {
      problems.unchecked.push({ what: need.address, reason: restriction.reason, subject: need.range, failed: false });
    }
    return provider;
  }

  #fromShippedSchema(need: ProviderNeed, root: RootContext, refusal: Unanswered): Provider | undefined {
    const { address } = need;
    const shipped = this.#shippedVersions(address);
    const choice = chooseShipped([...shipped.keys()], need, this.#options.installer.lockedVersion(address, root));
    const schemas = choice && shipped.get(choice.version)?.();
    const refuse = (): Promise<Unanswered> => Promise.resolve(refusal);
    return schemas && new PluginProvider({ address, ...choice }, { schemas, origin: 'shipped' }, refuse);
  }

  #providerOf(
    source: ProviderPackage,
    found: FoundSchemas,
    refusal: Unanswered | undefined,
    withhold?: Withholding,
  ): Provider {
    const { address, version, buildId } = source;
    const key = JSON.stringify([address, version, buildId, refusal?.reason]);
    const plugin = this.#pluginOf(source);
    const answer: Answerer = withhold
      ? async (asked) => plugin.answer(asked, (await withhold(asked)) ?? refusal)
      : (asked) => plugin.answer(asked, refusal);
    const provider =
      this.#providers.get(key) ??
      new PluginProvider({ address, version, buildId, substituteFor: undefined }, found, answer);
    this.#providers.set(key, provider);
    return provider;
  }

  #pluginOf(source: ProviderPackage): CachedPlugin {
    const known = this.#plugins.get(source.buildId);
    if (known) return known;
    const shipped = this.#shippedVersions(source.address).get(source.version ?? '');
    const plugin = new CachedPlugin(source, shipped?.(), this.#options.cache, this.#service);
    this.#plugins.set(source.buildId, plugin);
    return plugin;
  }

  #shippedVersions(address: string): ReturnType<typeof shippedVersions> {
    return this.#options.useShippedSchemas ? shippedVersions(address) : new Map();
  }
}

function allowedRoutes({ environment, sandboxWithSudo }: ProviderPoolOptions): SandboxRoute[] {
  if (environment?.TFWALK_SANDBOX === 'off') return [];
  return sandboxWithSudo ? ['bwrap', 'unshare', 'sudo'] : ['bwrap', 'unshare'];
}
