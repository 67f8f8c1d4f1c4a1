import type { ResourceMode } from '../../config/index.js';
import { isMapping, isWhollyKnown, type Value } from '../../values/index.js';
import type { Answerer } from '../cached-plugin.js';
import type { PlanningProfile } from '../known/profile.js';
import { cannotPlan, NOT_PLANNED, READ_NEEDS_KNOWN, UNREADABLE_PLAN } from '../messages.js';
import type { MoveRequest, PlanRequest, Provider } from '../provider.js';
import { EMPTY_BLOCK } from '../schema/builders.js';
import type { StoredSchemas } from '../schema/reader.js';
import { planByRules } from './by-rules.js';
import { planCreation } from './creation.js';
import { planMove } from './move.js';
import { holdsMarker, StandIn } from './stand-in.js';
import { planUpdate } from './update.js';

/** Gets plans from a provider, in the way that its profile says. */
export class Planner {
  readonly #profile: PlanningProfile;
  readonly #schemas: StoredSchemas;
  readonly #answer: Answerer;
  readonly #standIns = new WeakMap<Value, StandIn>();

  constructor(profile: PlanningProfile, schemas: StoredSchemas, answer: Answerer) {
    this.#profile = profile;
    this.#schemas = schemas;
    this.#answer = answer;
  }

  canPlan(mode: ResourceMode, type: string): boolean {
    return mode === 'managed' || (mode === 'data' && Object.hasOwn(this.#profile.dataSources ?? {}, type));
  }

  async plan(request: PlanRequest): ReturnType<Provider['plan']> {
    const { mode, type, config, providerConfig, prior, isYetToBeMade } = request;
    const schema = this.canPlan(mode, type) ? this.#schemas.block(mode, type) : undefined;
    if (!schema || !isMapping(config)) return cannotPlan(NOT_PLANNED);
    const rules = this.#profile.rules?.get(type);
    const isStateMadeUp = prior !== undefined && !isWhollyKnown(prior.value);
    if (rules && (rules.creation || isStateMadeUp)) return planByRules(rules, schema, config, prior);
    try {
      const standIn = this.#standInFor(providerConfig);
      const needed = mode === 'data' ? standIn?.location(this.#profile.dataSources?.[type] ?? '') : undefined;
      if (needed?.kind === 'string' && holdsMarker(needed.value)) return cannotPlan(READ_NEEDS_KNOWN);
      const subject = { mode, type, schema, standIn, profile: this.#profile };
      return await (prior
        ? planUpdate(this.#answer, subject, config, prior)
        : planCreation(this.#answer, subject, config, isYetToBeMade));
    } catch {
      return cannotPlan(UNREADABLE_PLAN);
    }
  }

  move(request: MoveRequest): ReturnType<Provider['move']> {
    return planMove(this.#answer, request, this.#standInFor(request.providerConfig));
  }

  #standInFor(written: Value): StandIn | undefined {
    const { standIn: profile } = this.#profile;
    if (profile === undefined) return undefined;
    const standIn =
      this.#standIns.get(written) ?? new StandIn(profile, this.#schemas.block('provider', '') ?? EMPTY_BLOCK, written);
    this.#standIns.set(written, standIn);
    return standIn;
  }
}
