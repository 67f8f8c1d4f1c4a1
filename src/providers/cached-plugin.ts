import type { Cache } from '../host/index.js';
import { InstallError, type ProviderPackage } from '../install/index.js';
import { RememberedAnswers } from './answers.js';
import { planningProfileOf } from './known/lookup.js';
import { describeFailure, describeFailureDiscreetly } from './messages.js';
import type { PluginProgram, PluginService } from './plugin/calls.js';
import { hasFault } from './plugin/errors.js';
import type { SchemaOrigin, Unanswered } from './provider.js';
import { FORMAT_VERSION } from './schema/format.js';
import { StoredSchemas } from './schema/reader.js';

export interface FoundSchemas {
  readonly schemas: StoredSchemas;
  readonly origin: SchemaOrigin;
}

/** One call to a plugin, under the key of its answer. The answer is JSON data. */
export interface PluginQuestion<Answer> {
  readonly key: string;
  ask(service: PluginService, program: PluginProgram): Promise<Answer>;
  revealsSecret(): boolean;
  /** True when the answer depends on more than the question, or is about a private value. */
  readonly thisRunOnly?: boolean;
  /** Even a sound plugin may crash or hang on a plan without its service. */
  readonly isPlan?: boolean;
}

export type Answerer = <Answer>(question: PluginQuestion<Answer>) => Promise<Answer | Unanswered>;

/** One build of a plugin, behind the schemas and answers that the cache has of it. All roots that use it share this. */
export class CachedPlugin {
  readonly #source: ProviderPackage;
  readonly #cache: Cache;
  readonly #service: PluginService;
  readonly #answers: RememberedAnswers;
  readonly #pending = new Map<string, Promise<unknown>>();
  readonly #schemasKey: string;
  #found: FoundSchemas | undefined;
  #preparation: Promise<FoundSchemas> | undefined;

  constructor(source: ProviderPackage, shipped: StoredSchemas | undefined, cache: Cache, service: PluginService) {
    this.#source = source;
    this.#cache = cache;
    this.#service = service;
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
    return (this.#preparation ??= this.#found ? this.#prepareWith(this.#found) : this.#fetchSchemas());
  }

  /** Each distinct question reaches the plugin once. With a `refusal`, only what is remembered is answered. */
  answer<Answer>(question: PluginQuestion<Answer>, refusal: Unanswered | undefined): Promise<Answer | Unanswered> {
    // A key names its kind of call, so an answer under it is of the question's kind.
    const remembered = this.#answers.get(question.key, question.thisRunOnly ?? false) as Answer | undefined;
    if (remembered !== undefined) return Promise.resolve(remembered);
    if (refusal) return Promise.resolve(refusal);
    const pending = this.#pending.get(question.key) ?? this.#ask(question);
    this.#pending.set(question.key, pending);
    return pending as Promise<Answer | Unanswered>;
  }

  async save(): Promise<void> {
    const lines = this.#preparation && this.#found && this.#answers.linesToSave();
    if (lines !== undefined) await this.#service.saveAnswers(this.#source.buildId, lines);
  }

  async #ask<Answer>(question: PluginQuestion<Answer>): Promise<Answer | Unanswered> {
    const { key, thisRunOnly = false } = question;
    try {
      const answer = await question.ask(this.#service, this.#program());
      // Validators quote what they reject, and results come from arguments: of a secret, only "no problem" is kept.
      const isNoProblem = Array.isArray(answer) && answer.length === 0;
      this.#answers.add(key, answer, thisRunOnly || (!isNoProblem && question.revealsSecret()));
      return answer;
    } catch (failure) {
      const reason = question.revealsSecret() ? describeFailureDiscreetly(failure) : describeFailure(failure);
      const isPanic = hasFault(failure, 'unable');
      const failed = !question.isPlan || failure instanceof InstallError || hasFault(failure, 'unusable');
      const unanswered: Unanswered = { kind: 'unanswered', reason, failed, isPanic, isTransient: !isPanic };
      this.#answers.add(key, unanswered, thisRunOnly || !isPanic || question.revealsSecret());
      return unanswered;
    } finally {
      this.#pending.delete(key);
    }
  }

  #cachedSchemas(): FoundSchemas | undefined {
    const bytes = this.#cache.read('schemas', this.#schemasKey);
    return bytes && { schemas: new StoredSchemas(bytes), origin: 'cache' };
  }

  async #fetchSchemas(): Promise<FoundSchemas> {
    const bytes = Buffer.from(await this.#service.ask(this.#program(), 'schemas'));
    this.#cache.write('schemas', this.#schemasKey, bytes);
    return (this.#found = { schemas: new StoredSchemas(bytes), origin: 'plugin' });
  }

  async #prepareWith(found: FoundSchemas): Promise<FoundSchemas> {
    // With nothing remembered, questions are sure to come: the plugin starts while the walk is still gathering them.
    if (this.#answers.isFirstUse) await this.#service.ask(this.#program(), 'warmUp');
    // Another thread may have put them in the cache just now, and a report must not depend on that.
    const isFresh = found.origin === 'cache' && (await this.#service.gaveSchemas(this.#source.buildId));
    return isFresh ? { ...found, origin: 'plugin' } : found;
  }

  #program(): PluginProgram {
    const needsSchemaCall = this.#found?.schemas.needsSchemaCall ?? false;
    const { address, version, buildId } = this.#source;
    const surroundings = planningProfileOf(address, version).standIn?.surroundings;
    return { buildId, needsSchemaCall, surroundings, executable: () => this.#source.executable() };
  }
}
