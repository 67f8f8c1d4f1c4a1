import {
  boolValue,
  childAt,
  childValues,
  isAbsent,
  isPrimitiveType,
  isWhollyKnown,
  mapChildren,
  nullValue,
  stringValue,
  type UnknownValue,
  type Value,
} from '../../values/index.js';
import { argumentBehind } from '../known/lookup.js';
import type { PriorObject } from '../provider.js';
import { isBody, placeIn, topOf, type SchemaPlace } from '../schema/place.js';
import { isAlike, standsForSame } from './differences.js';
import { emptyOf, memberLike } from './parts.js';
import { Placeholders } from './placeholders.js';
import type { Subject } from './plan-calls.js';
import type { StandIn } from './stand-in.js';

/**
 * One guess can hide a change: a flag may be made up as its default, and most plugins take an unknown for a zero. So the
 * second guess has such flags off, and a placeholder for each new value that a real plan would know.
 */
type Guess = 'first' | 'second';

/** An existing object and its new configuration, as a plugin can take them: a state has no unknowns. */
export class PriorState {
  readonly placeholders: Placeholders;
  /** With placeholders. What is still unknown was left to the provider, and is not in the configuration now either. */
  readonly known: Value;
  /** Only what changes is unknown in it. */
  readonly config: Value;
  /** Whether the other `Guess` would ask anything else. */
  restsOnGuess = false;
  readonly #written: Value;
  readonly #top: SchemaPlace;
  readonly #standIn: StandIn | undefined;

  constructor(prior: PriorObject, config: Value, { type, schema, standIn }: Subject, guess: Guess) {
    const top = topOf(schema);
    const isSame = (a: Value, b: Value): boolean => standsForSame(a, b, prior);
    const written = [config, prior.config].flatMap(unknownsIn);
    this.placeholders = new Placeholders(standIn?.placeholders, isSame);
    this.#written = config;
    this.#top = top;
    this.#standIn = standIn;

    const isSecondGuess = (): boolean => {
      this.restsOnGuess = true;
      return guess === 'second';
    };
    const fillPrior = (value: Value, now: Value | undefined, place: SchemaPlace, isElement: boolean): Value => {
      if (isWhollyKnown(value)) return value;
      if (value.kind !== 'unknown') {
        const [only] = value.kind === 'set' && value.items.length === 1 && now ? childValues(now) : [];
        return mapChildren(value, (part, step) =>
          fillPrior(part, only ?? childAt(now, step), placeIn(place, step), !isBody(place)),
        );
      }
      // aws leaves `tags_all` open when there are no tags, and a first default tag must still be a change.
      const own = value === childAt(prior.value, place.name) ? argumentBehind(type, place.name) : place.name;
      if (own !== place.name && standIn?.knowsLabels && isAbsent(childAt(prior.value, own))) return emptyOf(value.type);
      const isWritten = !isAbsent(now) || written.some((other) => isSame(value, other));
      if (!isWritten && !isElement && isLeftToProvider(value, place)) return value;
      const placeholder = this.placeholders.of(value, place.name);
      // With only two values to choose from, the placeholder must not happen to be the new one.
      if (now?.kind === 'bool') return boolValue(!now.value);
      return placeholder.kind === 'bool' && now?.kind === 'null' && isSecondGuess() ? boolValue(false) : placeholder;
    };
    this.known = fillPrior(prior.value, config, top, false);
    this.config = mapPlacedUnknowns(config, top, (unknown, { name }) => {
      const isSettled = isPrimitiveType(unknown.type) && !unknown.untilApply;
      const isFilled = this.placeholders.has(unknown) || (isSettled && isSecondGuess());
      return isFilled ? this.placeholders.of(unknown, name) : unknown;
    });
  }

  /** Whether an argument is unknown, and stands for what it did. */
  isUnknownAsBefore(name: string | number): boolean {
    const [was, is] = [childAt(this.known, name), childAt(this.config, name)];
    if (!was || !is || childAt(this.#written, name)?.kind !== 'unknown') return false;
    return isAlike(was, is, { isNullLikeZero: false, unknownsMatch: (part) => part.kind === 'unknown' });
  }

  /** What to send, with less and less that is made up, since a plugin may check the form of that. */
  *attempts(): Iterable<{ state: Value; sent: Value }> {
    yield { state: this.#state(false), sent: this.config };
    const bare = this.#state(true);
    yield { state: bare, sent: this.config };
    const leaveOut = (whole: Value): Value =>
      mapChildren(whole, (part, name) => (this.isUnknownAsBefore(name) ? emptyOf(part.type) : part));
    yield { state: leaveOut(bare), sent: leaveOut(this.config) };
  }

  /** A null would make some plugins take an ARN or id for one that is yet to come. When `bare`, only the id is set. */
  #state(bare: boolean): Value {
    return mapPlacedUnknowns(this.known, this.#top, (unknown, { name, attribute }) => {
      const location = childAt(this.known, name) === unknown ? this.#standIn?.location(name) : undefined;
      if (location) return location;
      const isFilled = unknown.type.kind === 'string' && (name === 'id' || (!bare && attribute?.optional === false));
      if (!isFilled) return attribute?.nested ? nullValue(unknown.type) : emptyOf(unknown.type);
      const placeholder = this.placeholders.of(unknown, name);
      // The id can be the very value of another attribute, such as the ARN, which has a form of its own.
      const isOwnId = name === 'id' && unknown === childAt(this.known, name);
      const prefix = isOwnId ? this.#standIn?.profile.idPrefix?.(this.known) : undefined;
      return prefix && placeholder.kind === 'string' ? stringValue(prefix + placeholder.value) : placeholder;
    });
  }
}

/** The configuration, with the prior value of each computed attribute that it does not set. */
export function proposedState(prior: Value | undefined, config: Value, place: SchemaPlace): Value {
  if (prior === undefined || prior.kind === 'null') return config;
  if (config.kind === 'null') return place.attribute?.computed ? prior : config;
  if (place.inner === undefined) return config;
  return mapChildren(config, (part, step) => {
    const inner = placeIn(place, step);
    const before = config.kind === 'set' ? memberLike(part, childValues(prior), inner) : childAt(prior, step);
    return proposedState(before, part, inner);
  });
}

/**
 * A schema does not say which blocks a provider fills in, nor which arguments get a default. Where the provider did not
 * plan the creation, those are unknown parts of the object. What came of a `dynamic` block stands for something else.
 */
function isLeftToProvider({ standsFor }: UnknownValue, { attribute }: SchemaPlace): boolean {
  return standsFor?.kind === 'attribute' || (attribute ? attribute.computed : standsFor === undefined);
}

function mapPlacedUnknowns(
  value: Value,
  place: SchemaPlace,
  change: (unknown: UnknownValue, place: SchemaPlace) => Value,
): Value {
  if (value.kind === 'unknown') return change(value, place);
  return isWhollyKnown(value)
    ? value
    : mapChildren(value, (part, step) => mapPlacedUnknowns(part, placeIn(place, step), change));
}

function unknownsIn(value: Value): Value[] {
  if (value.kind === 'unknown') return [value];
  return isWhollyKnown(value) ? [] : childValues(value).flatMap(unknownsIn);
}
