// Imported only with `import()`: a run that starts no plugin loads neither this nor node:http2.
import { PbfReader, PbfWriter } from 'pbf';
import { isError, quote } from '../../diagnostics/index.js';
import type { ProviderProblem, ValidationRequest } from '../provider.js';
import { writeSchemas } from '../schema/writer.js';
import type { FunctionReply, PluginCalls } from './calls.js';
import { PluginError } from './errors.js';
import { problemsOf } from './notices.js';
import * as replies from './protocol/replies.js';
import * as requests from './protocol/requests.js';
import { schemasOf } from './schema-messages.js';
import { Supervisor } from './supervisor.js';

const EMPTY = new Uint8Array();
const ABILITIES = { writeOnlyArguments: true };

export class Plugin extends Supervisor implements PluginCalls {
  async schemas(): Promise<Uint8Array> {
    const { body, protocol } = await this.call('schemas', EMPTY);
    const schemas = replies.readSchemas(new PbfReader(body));
    const problem = problemsOf(schemas.notices).find(isError);
    if (problem) {
      throw new PluginError('failed', `gave no schema, saying ${quote(`${problem.summary} ${problem.detail}`.trim())}`);
    }
    return writeSchemas(schemasOf(schemas, await this.#identities(), protocol));
  }

  async validate(mode: ValidationRequest['mode'], type: string, msgpack: Uint8Array): Promise<ProviderProblem[]> {
    const request = { type, config: { msgpack }, abilities: mode === 'managed' ? ABILITIES : undefined };
    const [write, read] =
      mode === 'provider'
        ? [requests.writeValidateProvider, replies.readProviderVerdict]
        : [requests.writeValidateResource, replies.readResourceVerdict];
    const { body } = await this.call(mode, encode(write, request));
    return problemsOf(read(new PbfReader(body)).notices);
  }

  async callFunction(name: string, args: readonly Uint8Array[]): Promise<FunctionReply> {
    const request = encode(requests.writeCallFunction, { name, args: args.map((msgpack) => ({ msgpack })) });
    const { result, failure } = replies.readFunctionOutcome(new PbfReader((await this.call('function', request)).body));
    // A result can come along with a failure, and then means nothing.
    if (failure) return { error: failure.text, argument: failure.blames && failure.argument };
    return { result: Buffer.from(result?.msgpack ?? EMPTY).toString('base64') };
  }

  async #identities(): Promise<replies.Identities> {
    try {
      return replies.readIdentities(new PbfReader((await this.call('identities', EMPTY)).body));
    } catch (error) {
      if (error instanceof PluginError && error.fault === 'unimplemented') return { types: {} };
      throw error;
    }
  }
}

function encode<Request>(write: (request: Request, writer: PbfWriter) => void, request: NoInfer<Request>): Uint8Array {
  const writer = new PbfWriter();
  write(request, writer);
  return writer.finish();
}
