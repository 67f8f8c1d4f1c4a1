import type { ResourceMode } from '../config/index.js';
import type { Severity } from '../diagnostics/index.js';
import type { FileSystem } from '../host/index.js';
import type { Path, UnknownValue, Value } from '../values/index.js';
import type { BlockSchema, FunctionSignature } from './schema/schema.js';

export type SchemaOrigin = 'plugin' | 'cache' | 'shipped' | 'built-in';

/** One version of one provider, shared by all the roots that use it. */
export interface Provider {
  readonly address: string;
  /** The version whose schema this is. */
  readonly version: string | undefined;
  /** Names this very build of the plugin. Undefined where there is none. */
  readonly buildId?: string;
  readonly origin: SchemaOrigin;
  /** When a shipped schema is a substitute for another version: what the root asks for. Findings are then warnings. */
  readonly substituteFor: string | undefined;
  configSchema(): BlockSchema;
  /** Decoded on first use; the same object is returned after that. */
  schema(mode: ResourceMode, type: string): BlockSchema | undefined;
  typeNames(mode: ResourceMode): Iterable<string>;
  /** The attributes of an `import` block's `identity`. */
  identitySchema(type: string): BlockSchema | undefined;
  functionSignature(name: string): FunctionSignature | undefined;
  functionNames(): Iterable<string>;
  /** Runs the provider's own validators. Never rejects. */
  validate(question: ValidationRequest): Promise<readonly ProviderDiagnostic[] | Unanswered>;
  /** Never rejects. The arguments are converted to the parameters' types. */
  callFunction(name: string, args: readonly Value[]): Promise<FunctionAnswer | Unanswered>;
  /** Whether this resource type can be planned, or this data source read, with no service behind it. */
  canPlan(mode: ResourceMode, type: string): boolean;
  /** Whether it plans without the configuration that it may need. It then rejects nothing, and is only for comparisons. */
  readonly plansBlind?: boolean;
  /** Whether planning this type takes seconds and finds no mistake, so that only a comparison has a use for it. */
  isSlowToPlan(type: string): boolean;
  /**
   * Plans one instance of a resource, or reads one of a data source. Never rejects. It gives `failed` only when nothing
   * can be planned: the plugin cannot be had, does not start, or refuses its configuration.
   */
  plan(request: PlanRequest): Promise<Planned | Rejected | Unanswered>;
  /** Whether a `moved` block can turn an object of another type into one of its own. Never rejects. */
  move(request: MoveRequest): Promise<MoveAnswer | Unanswered>;
  /** Whether an object of this type is nothing but its values, so that applying it leaves nothing behind. */
  canApply(type: string): boolean;
  /** Makes the values that a plan left open. Never rejects, and answers only where `canApply`. */
  apply(request: ApplyRequest): Promise<Planned | Rejected | Unanswered>;
}

export interface PlanRequest {
  readonly mode: ResourceMode;
  readonly type: string;
  /** Of the schema's implied type. It may hold unknowns and marks. */
  readonly config: Value;
  /** The arguments of the provider's block, or a null where there is none. Only harmless ones reach the plugin. */
  readonly providerConfig: Value;
  /** Absent for a creation. */
  readonly prior?: PriorObject;
  /** The value is wanted as a plan shows it before the object is made, and not as the state will have it. */
  readonly isYetToBeMade?: boolean;
}

export interface MoveRequest extends Pick<PlanRequest, 'type' | 'providerConfig'> {
  readonly from: {
    readonly provider: string;
    readonly type: string;
    readonly schema: BlockSchema;
    /** It may hold unknowns and marks. No secret in it reaches the plugin. */
    readonly value: Value;
  };
}

/** `summary` is the title of a real plan's error. */
export type MoveAnswer = { readonly kind: 'moved' } | { readonly kind: 'refused'; readonly summary: string };

export interface ApplyRequest extends PlanRequest {
  /** What `plan` gave for the same request. */
  readonly planned: Value;
}

/** An object that exists, so that each of its unknowns stands for a value that is settled. */
export interface PriorObject {
  /** What planning its creation gave. */
  readonly value: Value;
  /** The arguments that it was made with. */
  readonly config: Value;
  /** Whether an unknown of the new configuration stands for the same as one of `value`. Any other is a change. */
  isSame(before: UnknownValue, after: UnknownValue): boolean;
}

export interface Planned {
  readonly kind: 'planned';
  /**
   * With the provider's defaults and what it computes early. It keeps the marks and the very unknowns of the
   * configuration and of the prior object. What the provider leaves open is unknown until apply, and what may depend
   * on something that only we do not know is unknown to us.
   */
  readonly value: Value;
  /** The attributes and block types that an update changes. Empty when it changes nothing, and for a creation. */
  readonly changed: readonly string[];
  /** The changes that force a replacement. The new object's value is then that of a creation. */
  readonly requiresReplace: readonly Path[];
}

/** Errors that a real plan gives too. Those that may come from the stand-in or an unknown are `Unanswered`. */
export interface Rejected {
  readonly kind: 'rejected';
  readonly problems: readonly ProviderDiagnostic[];
}

export interface ValidationRequest {
  readonly mode: ResourceMode | 'provider';
  /** Empty for a provider block. */
  readonly type: string;
  /** Of the schema's implied type. It may hold unknowns and marks. */
  readonly config: Value;
  /** Where a relative file name in the configuration is looked for. */
  readonly rootDirectory: string;
  readonly files: FileSystem;
}

export interface ProviderDiagnostic {
  readonly severity: Severity;
  readonly summary: string;
  readonly detail: string;
  readonly path: Path;
  /** An object that exists with the same arguments does not get this error. */
  readonly isOnlyIfNew?: true;
}

/** The plugin could not be asked: by choice, as when offline, or because it `failed`. */
export interface Unanswered {
  readonly kind: 'unanswered';
  readonly reason: string;
  readonly failed: boolean;
  /** True when asking again might get an answer, as after a time-out. */
  readonly isTransient?: boolean;
  /** True when the plugin panicked on this very question. */
  readonly isPanic?: boolean;
  /** True when no warning has said yet that the plugin is not asked. */
  readonly isUnannounced?: boolean;
}

export type FunctionAnswer =
  | { readonly kind: 'value'; readonly value: Value }
  | { readonly kind: 'error'; readonly message: string; readonly argument: number | undefined };
