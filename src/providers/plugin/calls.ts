import type { ProviderProblem, ValidationRequest } from '../provider.js';

/** A function's answer as it can be stored: the result is msgpack, in Base64. */
export type FunctionReply = { readonly result: string } | { readonly error: string; readonly argument?: number };

/** What can be asked of a plugin, in plain data. Values are msgpack. Failures reject with a `PluginError`. */
export interface PluginCalls {
  /** Resolves when the plugin can take calls. */
  start(): Promise<void>;
  /** In the stored format. */
  schemas(): Promise<Uint8Array>;
  validate(mode: ValidationRequest['mode'], type: string, config: Uint8Array): Promise<ProviderProblem[]>;
  callFunction(name: string, args: readonly Uint8Array[]): Promise<FunctionReply>;
}
