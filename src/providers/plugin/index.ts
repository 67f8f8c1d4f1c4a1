// Imported only with `import()`: a run that starts no plugin loads neither this nor node:http2.
import { isError, quote } from '../../diagnostics/index.js';
import type { Type, Value } from '../../values/index.js';
import type { ProviderProblem, ValidationRequest } from '../provider.js';
import { writeSchemas } from '../stored/writer.js';
import { encodeValue } from '../wire-values.js';
import { PluginError } from './errors.js';
import { writeMessage, type FieldToWrite, type Message } from './protobuf.js';
import { readProblems } from './protocol.js';
import { readSchemas } from './schema-messages.js';
import { Supervisor } from './supervisor.js';

export type { PluginLimits } from './supervisor.js';

// Field numbers, by message.
const DYNAMIC_VALUE = { msgpack: 1 } as const;
const SCHEMAS_RESPONSE = { diagnostics: 4 } as const;
const PROVIDER_REQUEST = { config: 1 } as const;
const PROVIDER_RESPONSE = { diagnostics: 2 } as const;
const RESOURCE_REQUEST = { type: 1, config: 2, capabilities: 3 } as const;
const RESOURCE_RESPONSE = { diagnostics: 1 } as const;
const CLIENT_CAPABILITIES = { writeOnlyAttributes: 2 } as const;
const FUNCTION_REQUEST = { name: 1, argument: 2 } as const;
const FUNCTION_RESPONSE = { result: 1, error: 2 } as const;
const FUNCTION_ERROR = { text: 1, argument: 2 } as const;

const EMPTY = new Uint8Array();

/** Without this, every write-only argument is an error. */
const CAPABILITIES = writeMessage([[CLIENT_CAPABILITIES.writeOnlyAttributes, true]]);

export interface TypedValue {
  readonly value: Value;
  /** The type that the schema gives to its place. */
  readonly slot: Type;
}

/** A function's answer as it can be stored: the result is msgpack, in Base64. */
export type FunctionReply = { readonly result: string } | { readonly error: string; readonly argument?: number };

/** What can be asked of a provider's plugin. It is never configured. Failures reject with a `PluginError`. */
export class Plugin extends Supervisor {
  /** In the stored format. */
  async schemas(): Promise<Buffer> {
    const { message, protocol } = await this.call('schemas', EMPTY);
    const problem = readProblems(message.messages(SCHEMAS_RESPONSE.diagnostics)).find(isError);
    if (problem) {
      throw new PluginError('failed', `gave no schema, saying ${quote(`${problem.summary} ${problem.detail}`.trim())}`);
    }
    return writeSchemas(readSchemas(message, await this.#identities(), protocol));
  }

  async validate(mode: ValidationRequest['mode'], type: string, config: TypedValue): Promise<ProviderProblem[]> {
    if (mode === 'provider') {
      const { message } = await this.call(mode, writeMessage([[PROVIDER_REQUEST.config, dynamicValue(config)]]));
      return readProblems(message.messages(PROVIDER_RESPONSE.diagnostics));
    }
    const request: FieldToWrite[] = [
      [RESOURCE_REQUEST.type, type],
      [RESOURCE_REQUEST.config, dynamicValue(config)],
    ];
    if (mode === 'managed') request.push([RESOURCE_REQUEST.capabilities, CAPABILITIES]);
    const { message } = await this.call(mode, writeMessage(request));
    return readProblems(message.messages(RESOURCE_RESPONSE.diagnostics));
  }

  async callFunction(name: string, args: readonly TypedValue[]): Promise<FunctionReply> {
    const fields = args.map((argument): FieldToWrite => [FUNCTION_REQUEST.argument, dynamicValue(argument)]);
    const { message } = await this.call('function', writeMessage([[FUNCTION_REQUEST.name, name], ...fields]));
    // A result can come along with an error, and then means nothing.
    if (!message.has(FUNCTION_RESPONSE.error)) {
      return { result: message.message(FUNCTION_RESPONSE.result).bytes(DYNAMIC_VALUE.msgpack).toString('base64') };
    }
    const error = message.message(FUNCTION_RESPONSE.error);
    const argument = error.has(FUNCTION_ERROR.argument) ? error.integer(FUNCTION_ERROR.argument) : undefined;
    return { error: error.text(FUNCTION_ERROR.text), argument };
  }

  async #identities(): Promise<Message | undefined> {
    try {
      return (await this.call('identities', EMPTY)).message;
    } catch (error) {
      if (error instanceof PluginError && error.fault === 'unimplemented') return undefined;
      throw error;
    }
  }
}

function dynamicValue({ value, slot }: TypedValue): Uint8Array {
  return writeMessage([[DYNAMIC_VALUE.msgpack, encodeValue(value, slot)]]);
}
