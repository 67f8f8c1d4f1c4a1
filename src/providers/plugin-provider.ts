import type { ResourceMode } from '../config/index.js';
import { holdsPrivate, mapChildren, types, type Value } from '../values/index.js';
import { answerKey } from './answer-key.js';
import type { Answerer, FoundSchemas } from './cached-plugin.js';
import { planningProfileOf } from './known/lookup.js';
import type { PlanningProfile } from './known/profile.js';
import { cannotPlan, describeFailure, LOOKS_AT_FILES, NOT_PLANNED } from './messages.js';
import { holdsAbsoluteName, withNamedFilesSeen } from './named-files.js';
import { applyPlan } from './planning/apply.js';
import { emptyOf } from './planning/parts.js';
import { Planner } from './planning/planner.js';
import type { FunctionReply, LentFile } from './plugin/calls.js';
import { encoded } from './plugin/encoded.js';
import type {
  ApplyRequest,
  FunctionAnswer,
  MoveRequest,
  PlanRequest,
  Provider,
  ProviderDiagnostic,
  SchemaOrigin,
  Unanswered,
  ValidationRequest,
} from './provider.js';
import { EMPTY_BLOCK } from './schema/builders.js';
import { withEnvironmentArgumentsOptional, withEnvironmentArgumentsUnknown } from './schema/environment-arguments.js';
import { impliedType } from './schema/implied-type.js';
import type { StoredSchemas } from './schema/reader.js';
import type { BlockSchema, FunctionSignature } from './schema/schema.js';
import { configRevealsSecret, revealsSecret } from './secrets.js';
import { shippedVersions } from './shipped.js';

type Identity = Pick<Provider, 'address' | 'version' | 'buildId' | 'substituteFor'>;
type Validation = Promise<readonly ProviderDiagnostic[] | Unanswered>;

interface EarlierValidation {
  readonly schema: BlockSchema;
  readonly type: string;
  readonly result: Validation;
}

/** Any provider but the built-in one: stored schemas, and someone to put questions to. */
export class PluginProvider implements Provider {
  readonly address: string;
  readonly version: string | undefined;
  readonly buildId: string | undefined;
  readonly substituteFor: string | undefined;
  readonly origin: SchemaOrigin;
  readonly plansBlind: boolean;
  readonly #schemas: StoredSchemas;
  readonly #answer: Answerer;
  readonly #profile: PlanningProfile;
  readonly #planner: Planner;
  /** Whether a required argument of the provider block may be left to the environment. */
  readonly #readsEnvironment: boolean;
  #configSchema: BlockSchema | undefined;
  /** Roots that share a module ask about the very same value, which then needs no key. */
  readonly #validations = new WeakMap<Value, EarlierValidation>();

  constructor(
    { address, version, buildId, substituteFor }: Identity,
    { schemas, origin }: FoundSchemas,
    answer: Answerer,
  ) {
    this.address = address;
    this.version = version;
    this.buildId = buildId;
    this.substituteFor = substituteFor;
    this.origin = origin;
    this.#schemas = schemas;
    this.#answer = answer;
    const profile = (this.#profile = planningProfileOf(address, version));
    this.plansBlind = profile.isBlind ?? false;
    this.#planner = new Planner(profile, schemas, answer);
    // The older SDK speaks protocol 5. The providers whose schemas we ship are known to have no such argument.
    this.#readsEnvironment = schemas.protocol === 5 && shippedVersions(address).size === 0;
  }

  configSchema(): BlockSchema {
    const schema = this.#schemas.block('provider', '') ?? EMPTY_BLOCK;
    return (this.#configSchema ??= this.#readsEnvironment ? withEnvironmentArgumentsOptional(schema) : schema);
  }

  schema(mode: ResourceMode, type: string): BlockSchema | undefined {
    return this.#schemas.block(mode, type);
  }

  typeNames(mode: ResourceMode): Iterable<string> {
    return this.#schemas.names(mode);
  }

  identitySchema(type: string): BlockSchema | undefined {
    return this.#schemas.block('identity', type);
  }

  functionSignature(name: string): FunctionSignature | undefined {
    return this.#schemas.functions.get(name);
  }

  functionNames(): Iterable<string> {
    return [...this.#schemas.functions.keys()];
  }

  async validate(asked: ValidationRequest): Validation {
    const labels = asked.mode === 'provider' ? this.#profile.standIn?.labels : undefined;
    // aws takes 120 ms for any provider block, and default tags are what mostly differs from one root to the next.
    const request = labels ? { ...asked, config: emptiedAt(asked.config, labels) } : asked;
    const problems = await this.#validateAsWritten(request);
    if ('kind' in problems || problems.length === 0) return problems;
    return withNamedFilesSeen(problems, request, (config, lent) =>
      this.#validateAsWritten({ ...request, config }, lent),
    );
  }

  async callFunction(name: string, args: readonly Value[]): Promise<FunctionAnswer | Unanswered> {
    if (this.#profile.fileFunctions?.includes(name)) return LOOKS_AT_FILES;
    const signature = this.functionSignature(name);
    const typed = args.map((value, index) => {
      const parameter = signature?.params[index] ?? signature?.variadic;
      return { value, slot: parameter?.type ?? types.dynamic };
    });
    const reply = await this.#answer<FunctionReply>({
      key: answerKey('function', name, typed),
      ask: async (service, program) =>
        service.ask(program, 'callFunction', name, await Promise.all(typed.map(encoded))),
      revealsSecret: () => args.some(revealsSecret),
    });
    if ('kind' in reply) return reply;
    if ('error' in reply) return { kind: 'error', message: reply.error, argument: reply.argument };
    try {
      const { decodeValue } = await import('./plugin/wire-values.js');
      const value = decodeValue(Buffer.from(reply.result, 'base64'), signature?.returns ?? types.dynamic);
      return { kind: 'value', value };
    } catch (failure) {
      return { kind: 'unanswered', reason: describeFailure(failure), failed: true };
    }
  }

  canPlan(mode: ResourceMode, type: string): boolean {
    return this.#planner.canPlan(mode, type);
  }

  isSlowToPlan(type: string): boolean {
    return this.#profile.slowTypes?.test(type) ?? false;
  }

  plan(request: PlanRequest): ReturnType<Provider['plan']> {
    return this.#planner.plan(request);
  }

  move(request: MoveRequest): ReturnType<Provider['move']> {
    return this.#planner.move(request);
  }

  canApply(type: string): boolean {
    return this.#profile.valuesOnly?.test(type) ?? false;
  }

  async apply(request: ApplyRequest): ReturnType<Provider['apply']> {
    const schema = this.canApply(request.type) ? this.schema(request.mode, request.type) : undefined;
    return schema ? applyPlan(this.#answer, schema, this.configSchema(), request) : cannotPlan(NOT_PLANNED);
  }

  #validateAsWritten({ mode, type, config, files }: ValidationRequest, lent: readonly LentFile[] = []): Validation {
    const schema = (mode === 'provider' ? this.#schemas.block(mode, '') : this.schema(mode, type)) ?? EMPTY_BLOCK;
    // This comes first because it looks at files, and each root must be seen to have done so.
    const namesFile = holdsAbsoluteName(config, files);
    const earlier = this.#validations.get(config);
    if (earlier?.schema === schema && earlier.type === type) return earlier.result;
    const value =
      mode === 'provider' && this.#readsEnvironment ? withEnvironmentArgumentsUnknown(config, schema) : config;
    const typed = { value, slot: impliedType(schema) };
    const result = this.#answer<readonly ProviderDiagnostic[]>({
      key: answerKey(mode, type, [typed]),
      ask: async (service, program) => service.ask(program, 'validate', mode, type, await encoded(typed), lent),
      revealsSecret: () => configRevealsSecret(config, schema),
      // Not even the hash of a private value is stored: a short one could be found from it by trial.
      thisRunOnly: namesFile || holdsPrivate(config),
    });
    this.#validations.set(config, { schema, type, result });
    return result;
  }
}

/** With no entries in the map at a path of names, which passes through any list of blocks on the way. */
function emptiedAt(value: Value, path: readonly string[]): Value {
  const [name, ...rest] = path;
  if (name === undefined) return emptyOf(value.type);
  return mapChildren(value, (child, step) => {
    if (typeof step === 'number') return emptiedAt(child, path);
    return step === name ? emptiedAt(child, rest) : child;
  });
}
