// Imported only with `import()`: a run that starts no plugin loads neither this nor node:http2.
import { PbfReader } from 'pbf';
import type { ProviderDiagnostic, ValidationRequest } from '../provider.js';
import { writeSchemas } from '../schema/writer.js';
import type { FunctionReply, PlanCall, PlanReply, PluginCalls } from './calls.js';
import type { Call } from './connection.js';
import { hasFault, PluginError } from './errors.js';
import { ABILITIES, diagnosticsOf, encode, firstErrorOf } from './messages.js';
import { PlanningProcess } from './planning-process.js';
import * as replies from './protocol/replies.js';
import * as requests from './protocol/requests.js';
import { schemasOf } from './schema-messages.js';
import { Supervisor, type PluginOptions } from './supervisor.js';

/** One build of a plugin: a process that is never configured, which validates, and another that plans. */
export class Plugin implements PluginCalls {
  readonly #options: PluginOptions;
  readonly #validating: Supervisor;
  #needsSchemaCall: boolean;
  #schemas: Promise<Uint8Array> | undefined;
  #planning: PlanningProcess | undefined;

  constructor(options: Omit<PluginOptions, 'needsSchemaCall'>, needsSchemaCall: boolean) {
    this.#needsSchemaCall = needsSchemaCall;
    this.#options = { ...options, needsSchemaCall: () => this.#needsSchemaCall };
    this.#validating = new Supervisor({ ...this.#options, mostCrashes: 5, mostHangs: 1 });
  }

  warmUp(): Promise<void> {
    // If it fails to start, each question is told so.
    if (this.#options.live.hasRoomFor(this.#validating)) this.#validating.run((open) => open()).catch(() => undefined);
    return Promise.resolve();
  }

  schemas(): Promise<Uint8Array> {
    return (this.#schemas ??= this.#readSchemas());
  }

  async validate(mode: ValidationRequest['mode'], type: string, msgpack: Uint8Array): Promise<ProviderDiagnostic[]> {
    const request = { type, config: { msgpack }, abilities: mode === 'managed' ? ABILITIES : undefined };
    const [write, read] =
      mode === 'provider'
        ? [requests.writeValidateProvider, replies.readProviderVerdict]
        : [requests.writeValidateResource, replies.readVerdict];
    return diagnosticsOf(read(await this.#call(mode, encode(write, request))).notices);
  }

  async callFunction(name: string, args: readonly Uint8Array[]): Promise<FunctionReply> {
    const request = encode(requests.writeCallFunction, { name, args: args.map((msgpack) => ({ msgpack })) });
    const { result, failure } = replies.readFunctionOutcome(await this.#call('function', request));
    // A result can come along with a failure, and then means nothing.
    if (failure) return { error: failure.text, argument: failure.blames && failure.argument };
    return { result: Buffer.from(result?.msgpack ?? []).toString('base64') };
  }

  plan(call: PlanCall): Promise<PlanReply> {
    return (this.#planning ??= new PlanningProcess(this.#options)).plan(call);
  }

  async stop(): Promise<void> {
    await Promise.all([this.#validating.stop(), this.#planning?.stop()]);
  }

  #call(call: Call, request?: Uint8Array): Promise<PbfReader> {
    return this.#validating.run(async (open) => new PbfReader(await (await open()).call(call, request)));
  }

  async #readSchemas(): Promise<Uint8Array> {
    this.#validating.givesSchemas = true;
    const schemas = replies.readSchemas(await this.#call('schemas'));
    const said = firstErrorOf(schemas.notices);
    if (said) throw new PluginError('failed', `gave no schema, saying ${said}`);
    const identities = await this.#call('identities').then(replies.readIdentities, (error: unknown) => {
      if (hasFault(error, 'unimplemented')) return { types: {} };
      throw error;
    });
    const { protocol } = await this.#validating.run((open) => open());
    const read = schemasOf(schemas, identities, protocol);
    this.#needsSchemaCall = read.needsSchemaCall;
    return writeSchemas(read);
  }
}
