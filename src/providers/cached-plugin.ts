import type { Cache } from '../host/index.js';
import type { ProviderPackage } from '../install/index.js';
import { RememberedAnswers } from './answers.js';
import { describeFailure, describeFailureDiscreetly } from './messages.js';
import type { PluginCalls } from './plugin/calls.js';
import type { Plugin } from './plugin/plugin.js';
import type { PluginLimits } from './plugin/supervisor.js';
import type { SchemaOrigin, Unanswered } from './provider.js';
import { FORMAT_VERSION } from './schema/format.js';
import { StoredSchemas } from './schema/reader.js';

export interface FoundSchemas {
  readonly schemas: StoredSchemas;
  readonly origin: SchemaOrigin;
}

/** One call to a plugin, under the key of its answer. */
export interface Question<Answer> {
  readonly key: string;
  ask(plugin: PluginCalls): Promise<Answer>;
  holdsSecret(): boolean;
  /** True when the answer depends on more than the question, or is about a private value. */
  readonly isFleeting?: boolean;
}

/** One build of a provider, for all the roots that use it: its schemas, its answers and at most one process. */
export class CachedPlugin {
  readonly #source: ProviderPackage;
  readonly #cache: Cache;
  readonly #limits: PluginLimits;
  readonly #answers: RememberedAnswers;
  readonly #asked = new Map<string, Promise<unknown>>();
  readonly #schemasKey: string;
  #found: FoundSchemas | undefined;
  #preparation: Promise<FoundSchemas> | undefined;
  #plugin: Promise<Plugin> | undefined;

  constructor(source: ProviderPackage, shipped: StoredSchemas | undefined, cache: Cache, limits: PluginLimits) {
    this.#source = source;
    this.#cache = cache;
    this.#limits = limits;
    this.#answers = new RememberedAnswers(cache, source.buildId);
    this.#schemasKey = `${FORMAT_VERSION} ${source.buildId}`;
    this.#found = shipped ? { schemas: shipped, origin: 'shipped' } : this.#cachedSchemas();
  }

  /** The schemas that can be had without the plugin. */
  get storedSchemas(): FoundSchemas | undefined {
    return this.#found;
  }

  get hasRememberedAnswers(): boolean {
    return !this.#answers.isFirstUse;
  }

  /** Gets the schemas, from the plugin if need be. Rejects with an error for `describeFailure`. */
  prepare(): Promise<FoundSchemas> {
    return (this.#preparation ??= this.#found ? this.#startIfUnused(this.#found) : this.#fetchSchemas());
  }

  /** Each distinct question reaches the plugin once. With a `refusal`, only what is remembered is answered. */
  answer<Answer>(question: Question<Answer>, refusal: Unanswered | undefined): Promise<Answer | Unanswered> {
    // A key names its kind of call, so an answer under it is of the question's kind.
    const remembered = question.isFleeting ? undefined : (this.#answers.get(question.key) as Answer | undefined);
    if (remembered !== undefined) return Promise.resolve(remembered);
    if (refusal) return Promise.resolve(refusal);
    const pending = (this.#asked.get(question.key) as Promise<Answer | Unanswered> | undefined) ?? this.#ask(question);
    this.#asked.set(question.key, pending);
    return pending;
  }

  async close(): Promise<void> {
    const plugin = await this.#plugin?.catch(() => undefined);
    if (plugin === undefined) return;
    const stopped = plugin.stop();
    this.#answers.save();
    await stopped;
  }

  async #ask<Answer>(question: Question<Answer>): Promise<Answer | Unanswered> {
    try {
      const answer = await question.ask(await this.#openPlugin());
      if (mayRemember(question, answer)) this.#answers.add(question.key, answer);
      return answer;
    } catch (failure) {
      const describe = question.holdsSecret() ? describeFailureDiscreetly : describeFailure;
      return { kind: 'unanswered', reason: describe(failure), failed: true };
    }
  }

  #cachedSchemas(): FoundSchemas | undefined {
    const bytes = this.#cache.read('schemas', this.#schemasKey);
    return bytes && { schemas: new StoredSchemas(bytes), origin: 'cache' };
  }

  async #fetchSchemas(): Promise<FoundSchemas> {
    const bytes = Buffer.from(await (await this.#openPlugin()).schemas());
    this.#cache.write('schemas', this.#schemasKey, bytes);
    return (this.#found = { schemas: new StoredSchemas(bytes), origin: 'plugin' });
  }

  /** With nothing remembered, questions are sure to come: the plugin starts while the walk is still gathering them. */
  async #startIfUnused(found: FoundSchemas): Promise<FoundSchemas> {
    // If it fails to start, each question is told so.
    if (this.#answers.isFirstUse) (await this.#openPlugin()).start().catch(() => undefined);
    return found;
  }

  #openPlugin(): Promise<Plugin> {
    return (this.#plugin ??= Promise.all([this.#source.executable(), import('./plugin/plugin.js')]).then(
      ([executable, client]) =>
        new client.Plugin(executable, this.#limits, this.#found?.schemas.needsSchemaCall ?? false),
    ));
  }
}

/** Validators quote what they reject, and results come from arguments: of a secret, only "no problem" is kept. */
function mayRemember<Answer>(question: Question<Answer>, answer: Answer): boolean {
  const isNoProblem = Array.isArray(answer) && answer.length === 0;
  return !question.isFleeting && (isNoProblem || !question.holdsSecret());
}
