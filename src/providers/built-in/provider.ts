import { BUILT_IN_PROVIDER, type Dialect, type ResourceMode } from '../../config/index.js';
import { LimitError } from '../../diagnostics/index.js';
import { terraformProviderFunctions } from '../../functions/index.js';
import { callFunction, FunctionError, types, type Parameter, type Value } from '../../values/index.js';
import { factsOfType } from '../known/lookup.js';
import { cannotPlan, NOT_PLANNED } from '../messages.js';
import type {
  FunctionAnswer,
  MoveRequest,
  PlanRequest,
  Provider,
  ProviderDiagnostic,
  ValidationRequest,
} from '../provider.js';
import { computed, EMPTY_BLOCK, flatBlock, optional, required } from '../schema/builders.js';
import type { BlockSchema, FunctionParameter, FunctionSignature } from '../schema/schema.js';
import { namesSet } from './arguments.js';
import { readOnlyAttribute } from './messages.js';
import { planTerraformData } from './plan-data.js';
import { REMOTE_STATE_SCHEMA, validateRemoteState } from './remote-state.js';

const DATA_SCHEMA = flatBlock({
  id: computed(types.string),
  input: optional(types.dynamic),
  output: computed(types.dynamic),
  triggers_replace: optional(types.dynamic),
});

const DATA_IDENTITY = flatBlock({ id: required(types.string) });

const STORE_SCHEMA = flatBlock({
  input: { ...optional(types.dynamic), writeOnly: true },
  output: computed(types.dynamic),
  replace: optional(types.bool),
  sensitive: optional(types.bool),
  sensitive_output: { ...computed(types.dynamic), sensitive: true },
  version: optional(types.dynamic),
});

const DATA_SCHEMA_WITH_STORE: BlockSchema = {
  ...DATA_SCHEMA,
  blocks: new Map([['store', { nesting: 'single', minItems: 0, maxItems: 0, block: STORE_SCHEMA }]]),
};

/** `terraform.io/builtin/terraform`, which has no plugin. */
export class BuiltInProvider implements Provider {
  readonly address = BUILT_IN_PROVIDER;
  readonly version = undefined;
  readonly origin = 'built-in';
  readonly substituteFor = undefined;

  readonly #schemas: Readonly<Partial<Record<ResourceMode, ReadonlyMap<string, BlockSchema>>>>;

  constructor({ hasDataStore }: Pick<Dialect, 'hasDataStore'> = { hasDataStore: false }) {
    this.#schemas = {
      managed: new Map([['terraform_data', hasDataStore ? DATA_SCHEMA_WITH_STORE : DATA_SCHEMA]]),
      data: new Map([['terraform_remote_state', REMOTE_STATE_SCHEMA]]),
    };
  }

  configSchema(): BlockSchema {
    return EMPTY_BLOCK;
  }

  schema(mode: ResourceMode, type: string): BlockSchema | undefined {
    return this.#schemas[mode]?.get(type);
  }

  typeNames(mode: ResourceMode): Iterable<string> {
    return [...(this.#schemas[mode]?.keys() ?? [])];
  }

  identitySchema(type: string): BlockSchema | undefined {
    return this.schema('managed', type) && DATA_IDENTITY;
  }

  functionSignature(name: string): FunctionSignature | undefined {
    const definition = terraformProviderFunctions.get(name);
    if (definition === undefined) return undefined;
    const returns = name.startsWith('encode_') ? types.string : types.dynamic;
    return { params: definition.params.map(describeParameter), variadic: undefined, returns };
  }

  functionNames(): Iterable<string> {
    return [...terraformProviderFunctions.keys()];
  }

  validate({ mode, config }: ValidationRequest): Promise<readonly ProviderDiagnostic[]> {
    if (mode === 'data') return Promise.resolve(validateRemoteState(config));
    return Promise.resolve(namesSet(config, ['id', 'output']).map(readOnlyAttribute));
  }

  canPlan(mode: ResourceMode): boolean {
    return mode === 'managed';
  }

  isSlowToPlan(): boolean {
    return false;
  }

  plan({ mode, config, prior }: PlanRequest): ReturnType<Provider['plan']> {
    return Promise.resolve(this.canPlan(mode) ? planTerraformData(config, prior) : cannotPlan(NOT_PLANNED));
  }

  move({ type, from }: MoveRequest): ReturnType<Provider['move']> {
    const isKnown = factsOfType(type).takesOver?.type === from.type;
    const summary = 'Unsupported source provider for move operation';
    return Promise.resolve(isKnown ? { kind: 'moved' } : { kind: 'refused', summary });
  }

  canApply(): boolean {
    return false;
  }

  apply(): ReturnType<Provider['apply']> {
    return Promise.resolve(cannotPlan(NOT_PLANNED));
  }

  callFunction(name: string, args: readonly Value[]): Promise<FunctionAnswer> {
    return Promise.resolve(answerCall(name, args));
  }
}

function describeParameter({ name, type, allowNull = false, allowUnknown = false }: Parameter): FunctionParameter {
  return { name, type, allowNull, allowUnknown };
}

function answerCall(name: string, args: readonly Value[]): FunctionAnswer {
  const definition = terraformProviderFunctions.get(name);
  if (definition === undefined) return { kind: 'error', message: 'there is no such function', argument: undefined };
  try {
    return { kind: 'value', value: callFunction(definition, args) };
  } catch (failure) {
    if (failure instanceof FunctionError) {
      return { kind: 'error', message: failure.message, argument: failure.argumentIndex };
    }
    if (failure instanceof LimitError) {
      return { kind: 'error', message: `it needs ${failure.message}`, argument: undefined };
    }
    throw failure;
  }
}
