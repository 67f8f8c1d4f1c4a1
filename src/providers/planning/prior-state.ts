import {
  boolValue,
  childAt,
  childValues,
  isWhollyKnown,
  mapChildren,
  nullValue,
  stringValue,
  type UnknownValue,
  type Value,
} from '../../values/index.js';
import type { PriorObject } from '../provider.js';
import { standsForSame } from './differences.js';
import { emptyOf, isAbsent, isBody, memberLike, placeIn, type Place } from './parts.js';
import { Placeholders } from './placeholders.js';
import type { StandIn } from './stand-in.js';

/** An existing object and its new configuration, as a plugin can take them: a state has no unknowns. */
export class PriorState {
  readonly placeholders: Placeholders;
  /** With placeholders. What is still unknown was left to the provider, and is not in the configuration now either. */
  readonly known: Value;
  /** Only what changes is unknown in it. */
  readonly config: Value;
  readonly #top: Place;
  readonly #standIn: StandIn | undefined;

  constructor(prior: PriorObject, config: Value, top: Place, standIn: StandIn | undefined) {
    const isSame = (a: Value, b: Value): boolean => standsForSame(a, b, prior);
    const written = unknownsIn(config);
    this.placeholders = new Placeholders(standIn?.placeholders, isSame);
    this.#top = top;
    this.#standIn = standIn;

    const fillPrior = (value: Value, now: Value | undefined, place: Place, isElement: boolean): Value => {
      if (isWhollyKnown(value)) return value;
      if (value.kind !== 'unknown') {
        const [only] = value.kind === 'set' && value.items.length === 1 && now ? childValues(now) : [];
        return mapChildren(value, (part, step) =>
          fillPrior(part, only ?? childAt(now, step), placeIn(place, step), !isBody(place)),
        );
      }
      // aws leaves `tags_all` open when there are no tags, and a first default tag must still be a change.
      if (
        value === childAt(prior.value, 'tags_all') &&
        standIn?.knowsLabels &&
        isAbsent(childAt(prior.value, 'tags'))
      ) {
        return emptyOf(value.type);
      }
      const isWritten = now === undefined ? written.some((other) => isSame(value, other)) : !isAbsent(now);
      if (!isWritten && !isElement && isLeftToProvider(value, place)) return value;
      const placeholder = this.placeholders.of(value, place.name);
      // With only two values to choose from, the placeholder must not happen to be the new one.
      return now?.kind === 'bool' ? boolValue(!now.value) : placeholder;
    };
    this.known = fillPrior(prior.value, config, top, false);
    this.config = mapPlacedUnknowns(config, top, (unknown, { name }) =>
      this.placeholders.has(unknown) ? this.placeholders.of(unknown, name) : unknown,
    );
  }

  /**
   * The state to send. A null would make some plugins take an ARN or id for one that is yet to come, so these get
   * placeholders, unless the state is to be `bare` for a plugin that checks their form.
   */
  state(bare: boolean): Value {
    return mapPlacedUnknowns(this.known, this.#top, (unknown, { name, attribute }) => {
      const location = childAt(this.known, name) === unknown ? this.#standIn?.location(name) : undefined;
      if (location) return location;
      if (unknown === childAt(this.known, 'id')) return this.#id(unknown);
      const isFilled = unknown.type.kind === 'string' && (name === 'id' || (!bare && attribute?.optional === false));
      if (isFilled) return this.placeholders.of(unknown, name);
      return attribute?.nested ? nullValue(unknown.type) : emptyOf(unknown.type);
    });
  }

  #id(unknown: UnknownValue): Value {
    const id = this.placeholders.of(unknown);
    const prefix = this.#standIn?.profile.idPrefix?.(this.known) ?? '';
    return id.kind === 'string' ? stringValue(prefix + id.value) : emptyOf(unknown.type);
  }
}

/** The configuration, with the prior value of each computed attribute that it does not set. */
export function proposedState(prior: Value | undefined, config: Value, place: Place): Value {
  if (prior === undefined || prior.kind === 'null') return config;
  if (config.kind === 'null') return place.attribute?.computed ? prior : config;
  if (place.inner === undefined) return config;
  return mapChildren(config, (part, step) => {
    const inner = placeIn(place, step);
    const before = config.kind === 'set' ? memberLike(part, childValues(prior), inner) : childAt(prior, step);
    return proposedState(before, part, inner);
  });
}

/** A schema does not say which blocks a provider fills in. One that came of a `dynamic` block stands for something else. */
function isLeftToProvider({ standsFor }: UnknownValue, { attribute }: Place): boolean {
  return attribute ? attribute.computed : standsFor === undefined || standsFor.kind === 'attribute';
}

function mapPlacedUnknowns(value: Value, place: Place, change: (unknown: UnknownValue, place: Place) => Value): Value {
  if (value.kind === 'unknown') return change(value, place);
  return isWhollyKnown(value)
    ? value
    : mapChildren(value, (part, step) => mapPlacedUnknowns(part, placeIn(place, step), change));
}

function unknownsIn(value: Value): Value[] {
  if (value.kind === 'unknown') return [value];
  return isWhollyKnown(value) ? [] : childValues(value).flatMap(unknownsIn);
}
