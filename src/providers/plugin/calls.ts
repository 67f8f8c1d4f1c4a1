import type { Path } from '../../values/index.js';
import type { ProviderDiagnostic, ValidationRequest } from '../provider.js';

/** In everything that we make up for a plugin, so that it shows wherever the plugin repeats it. */
export const STAND_IN = 'tfwalk-stand-in';

/** The same for what must be a UUID. */
export const STAND_IN_UUID = '7f3a1c00-57a2-4d12-8000-000000000000';

/** A function's answer as it can be stored: the result is msgpack, in Base64. */
export type FunctionReply = { readonly result: string } | { readonly error: string; readonly argument?: number };

export interface ConfiguredCall {
  readonly type: string;
  /** The provider's configuration, under a key that is equal when it is. Absent for a provider that needs none. */
  readonly standIn: { readonly key: string; readonly config: Uint8Array } | undefined;
}

/** Asks that an object of another type become one of `type`. */
export interface MoveCall extends ConfiguredCall {
  readonly fromProvider: string;
  readonly fromType: string;
  readonly fromVersion: number;
  /** The object, as a state file holds it. */
  readonly json: string;
}

export interface PlanCall extends ConfiguredCall {
  readonly config: Uint8Array;
  /** Absent to read a data source. */
  readonly change: { readonly prior: Uint8Array | undefined; readonly proposed: Uint8Array } | undefined;
  /** In place of a plan: carry `proposed` out, or open an ephemeral resource. The reply holds what was made. */
  readonly makes?: 'apply' | 'open';
}

export interface PlanReply {
  readonly planned: Uint8Array;
  readonly requiresReplace: readonly Path[];
  readonly errors: readonly ProviderDiagnostic[];
  /** The older SDK does not tell null from an empty value. */
  readonly isLegacy: boolean;
}

/** Where a plugin finds what it is lent, from its working folder. It cannot write there. */
export const LENT_FOLDER = '../lent';

/** A copy of a file, for a validator that looks for one. */
export interface LentFile {
  /** Below `LENT_FOLDER`. */
  readonly path: string;
  readonly content: Uint8Array | 'directory';
}

/** What can be asked of a plugin, in plain data. Values are msgpack. Failures reject with a `PluginError`. */
export interface PluginCalls {
  /** Starts the plugin ahead of its first question, if there is room for it. */
  warmUp(): Promise<void>;
  /** In the stored format. */
  schemas(): Promise<Uint8Array>;
  validate(
    mode: ValidationRequest['mode'],
    type: string,
    config: Uint8Array,
    files: readonly LentFile[],
  ): Promise<ProviderDiagnostic[]>;
  callFunction(name: string, args: readonly Uint8Array[]): Promise<FunctionReply>;
  plan(call: PlanCall): Promise<PlanReply>;
  /** Gives the errors. Null when the plugin is older than such moves. */
  move(call: MoveCall): Promise<ProviderDiagnostic[] | null>;
}

/** What a plugin must find around it in order to take its stand-in configuration. */
export interface PluginSurroundings {
  readonly environment?: Readonly<Record<string, string>>;
  /** The variables that name a service's endpoint, and are set to the refusing proxy. */
  readonly endpoints?: readonly string[];
  /** Scripts by name. They are the only programs on its PATH. */
  readonly programs?: Readonly<Record<string, string>>;
  /** Set where validators are known to say the same once the plugin is configured, so that one process can do all. */
  readonly sharesProcess?: boolean;
}

/** The ways to a sandbox: bubblewrap, `unshare`, and `unshare` under `sudo`. */
export type SandboxRoute = 'bwrap' | 'unshare' | 'sudo';

/** Says whether the base of a pull request uses a provider. `rootDirectory` is where it is most likely to. */
export type BaseInquiry = (address: string, rootDirectory: string) => Promise<boolean>;

/** What the pools of one run find out between them. It starts empty. */
export interface PluginLedger {
  sandbox?: Promise<SandboxRoute | undefined>;
  /** What stood between the job and its plugins. Set once one is started, or is refused for want of a sandbox. */
  protection?: 'sandbox' | 'known-providers' | 'none';
}

export interface PluginProgram {
  readonly buildId: string;
  readonly needsSchemaCall: boolean;
  /** Absent for a plugin that is never configured. */
  readonly surroundings: PluginSurroundings | undefined;
  /** Called once for all threads, since it may be a download. Rejects with an `InstallError`. */
  executable(): Promise<string>;
}

/** The one place where a run's plugins are kept, in this thread or another. */
export interface PluginService {
  ask<Name extends keyof PluginCalls>(
    program: PluginProgram,
    name: Name,
    ...args: Parameters<PluginCalls[Name]>
  ): ReturnType<PluginCalls[Name]>;
  /** Whether a pull request is being checked whose base is not known to use the provider. */
  isAdded(address: string, rootDirectory: string): Promise<boolean>;
  /** Whether a pull request is being checked with no sandbox. */
  isExposed(): Promise<boolean>;
  /** Whether a plugin that nobody vouches for may start: in a sandbox, or where no pull request has added it. */
  admits(address: string, rootDirectory: string): Promise<boolean>;
  /** Whether this run has asked the plugin for its schemas. */
  gaveSchemas(buildId: string): Promise<boolean>;
  /** Adds lines of `RememberedAnswers` to the cache. One thread does it for all, so that none are lost. */
  saveAnswers(buildId: string, lines: string): Promise<void>;
  close(): Promise<void>;
}
