// Imported only with `import()`: a run that starts no plugin loads neither this nor node:http2.
import { PbfReader } from 'pbf';
import type { ProviderDiagnostic, ValidationRequest } from '../provider.js';
import { writeSchemas } from '../schema/writer.js';
import type { FunctionReply, LentFile, MoveCall, PlanCall, PlanReply, PluginCalls } from './calls.js';
import type { PluginMethod } from './connection.js';
import { hasFault, PluginError } from './errors.js';
import type { LivePlugins } from './live-plugins.js';
import { ABILITIES, diagnosticsOf, encode, firstErrorOf } from './messages.js';
import { PlanningTurns } from './planning-turns.js';
import * as replies from './protocol/replies.js';
import * as requests from './protocol/requests.js';
import { schemasOf } from './schema-messages.js';
import { Supervisor, type Patience, type PluginClient, type PluginOptions } from './supervisor.js';

/** One build of a plugin. It has one process, and a second for plans where being configured would sway its validators. */
export class Plugin implements PluginCalls {
  readonly #live: LivePlugins;
  readonly #supervisor: Supervisor;
  /** Mostly the same as the other. */
  readonly #planningSupervisor: Supervisor;
  readonly #planning: PlanningTurns;
  /** For all but plans. */
  readonly #patience: Patience = { crashes: 5, hangs: 1 };
  #schemas: Promise<Uint8Array> | undefined;

  constructor(options: PluginOptions, needsSchemaCall: boolean) {
    this.#live = options.live;
    this.#supervisor = new Supervisor(options, needsSchemaCall);
    const needsSecond = options.surroundings !== undefined && !options.surroundings.sharesProcess;
    this.#planningSupervisor = needsSecond ? new Supervisor(options, needsSchemaCall) : this.#supervisor;
    this.#planning = new PlanningTurns(this.#planningSupervisor);
  }

  warmUp(): Promise<void> {
    // If it fails to start, each question is told so.
    if (this.#live.hasRoomFor(this.#supervisor)) this.#open().catch(() => undefined);
    return Promise.resolve();
  }

  schemas(): Promise<Uint8Array> {
    return (this.#schemas ??= this.#readSchemas());
  }

  async validate(
    mode: ValidationRequest['mode'],
    type: string,
    msgpack: Uint8Array,
    files: readonly LentFile[],
  ): Promise<ProviderDiagnostic[]> {
    const request = { type, config: { msgpack }, abilities: mode === 'managed' ? ABILITIES : undefined };
    const [write, read] =
      mode === 'provider'
        ? [requests.writeValidateProvider, replies.readProviderVerdict]
        : [requests.writeValidateResource, replies.readVerdict];
    return diagnosticsOf(read(await this.#call(mode, encode(write, request), files)).notices);
  }

  async callFunction(name: string, args: readonly Uint8Array[]): Promise<FunctionReply> {
    const request = encode(requests.writeCallFunction, { name, args: args.map((msgpack) => ({ msgpack })) });
    const { result, failure } = replies.readFunctionOutcome(await this.#call('function', request));
    // A result can come along with a failure, and then means nothing.
    if (failure) return { error: failure.text, argument: failure.blames && failure.argument };
    return { result: Buffer.from(result?.msgpack ?? []).toString('base64') };
  }

  plan(call: PlanCall): Promise<PlanReply> {
    return this.#planning.plan(call);
  }

  move(call: MoveCall): Promise<ProviderDiagnostic[] | null> {
    return this.#planning.move(call);
  }

  async stop(): Promise<void> {
    await Promise.all([this.#supervisor.stop(), this.#planningSupervisor.stop()]);
  }

  #open(): Promise<PluginClient> {
    return this.#supervisor.run(this.#patience, (open) => open());
  }

  #call(call: PluginMethod, request?: Uint8Array, files: readonly LentFile[] = []): Promise<PbfReader> {
    return this.#supervisor.run(this.#patience, async (open) => {
      const client = await open();
      client.lend(files);
      return new PbfReader(await client.call(call, request));
    });
  }

  async #readSchemas(): Promise<Uint8Array> {
    this.#supervisor.givesSchemas = true;
    const schemas = replies.readSchemas(await this.#call('schemas'));
    const said = firstErrorOf(schemas.notices);
    if (said) throw new PluginError('failed', `gave no schema, saying ${said}`);
    const identities = await this.#call('identities').then(replies.readIdentities, (error: unknown) => {
      if (hasFault(error, 'unimplemented')) return { types: {} };
      throw error;
    });
    const { protocol } = await this.#open();
    const read = schemasOf(schemas, identities, protocol);
    this.#supervisor.needsSchemaCall = this.#planningSupervisor.needsSchemaCall = read.needsSchemaCall;
    return writeSchemas(read);
  }
}
