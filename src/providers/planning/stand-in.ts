import {
  childAt,
  holdsSecret,
  isAbsent,
  isMapping,
  isSecret,
  isSequence,
  isWhollyKnown,
  listValue,
  mapValue,
  nullValue,
  objectValue,
  sortedEntries,
  standingFor,
  stringValue,
  types,
  unknownValue,
  withMarks,
  type Value,
} from '../../values/index.js';
import { answerKey } from '../answer-key.js';
import type { StandInProfile } from '../known/profile.js';
import { STAND_IN, STAND_IN_UUID, type ConfiguredCall } from '../plugin/calls.js';
import { encoded } from '../plugin/encoded.js';
import type { TypedValue } from '../plugin/wire-types.js';
import { impliedType } from '../schema/implied-type.js';
import type { BlockSchema } from '../schema/schema.js';
import { emptyOf, settingValue } from './parts.js';
import { Placeholders } from './placeholders.js';

/** A configuration with which a provider plans and reaches nothing: dummy credentials, and the user's harmless settings. */
export class StandIn {
  readonly #config: TypedValue;
  readonly key: string;
  readonly profile: StandInProfile;
  /** For the settings that are unknown or secret, so that neither a guess nor a secret reaches the plugin. */
  readonly placeholders = new Placeholders();
  /** False when it is not even known which default tags or labels there are. */
  readonly knowsLabels: boolean;
  #encoded: Promise<Uint8Array> | undefined;

  constructor(profile: StandInProfile, schema: BlockSchema, written: Value) {
    this.profile = profile;
    const given = new Map<string, Value>();
    for (const [name, value] of Object.entries(profile.fixed)) {
      given.set(name, settingValue(value, schema.attributes.get(name)?.type));
    }
    for (const name of profile.locations) given.set(name, this.#text(locationSetting(written, name)));
    const options = profile.options.map((name) => [name, settingAt(written, [name])] as const);
    for (const [name, value] of options) if (isPlain(value) && !isAbsent(value)) given.set(name, value);
    const [outer, inner] = profile.labels ?? [];
    const writtenLabels = settingAt(written, profile.labels ?? []);
    this.knowsLabels =
      writtenLabels.kind !== 'unknown' && !isSecret(writtenLabels) && options.every(([, value]) => isPlain(value));
    if (outer !== undefined) {
      const labels = this.#labels(writtenLabels);
      const block = objectValue(new Map([[inner ?? '', labels]]));
      if (!isAbsent(labels)) given.set(outer, inner === undefined ? labels : listValue([block], block.type));
    }
    this.#config = { value: bodyOf(schema, given), slot: impliedType(schema) };
    this.key = answerKey('configure', '', [this.#config]);
  }

  async sent(): Promise<ConfiguredCall['standIn']> {
    return { key: this.key, config: await (this.#encoded ??= encoded(this.#config)) };
  }

  /** What the plugin is given for a region, project or zone. */
  location(name: string): Value | undefined {
    return this.profile.locations.includes(name) ? childAt(this.#config.value, name) : undefined;
  }

  isMadeUp(text: string): boolean {
    return holdsMarker(text) || this.profile.madeUp?.test(text) === true;
  }

  #text(setting: Value): Value {
    return isPlain(setting) ? setting : this.placeholders.of(setting);
  }

  /** Labels whose very keys are in doubt are one made-up label, which makes unknown any map that it ends up in. */
  #labels(labels: Value): Value {
    if (!this.knowsLabels) {
      return mapValue(new Map([[STAND_IN, stringValue(STAND_IN)]]), types.string);
    }
    const entries = isMapping(labels) ? sortedEntries(labels) : [];
    return mapValue(new Map(entries.map(([key, label]) => [key, this.#text(label)])), types.string);
  }
}

/** Whether a text holds something that we made up for the plugin. */
export function holdsMarker(text: string): boolean {
  return text.includes(STAND_IN) || text.includes(STAND_IN_UUID);
}

function isPlain(value: Value): boolean {
  return isWhollyKnown(value) && !holdsSecret(value);
}

function locationSetting(written: Value, name: string): Value {
  const setting = settingAt(written, [name]);
  if (setting.type.kind === 'string' && setting.kind !== 'null') return setting;
  const unknown = unknownValue(types.string);
  return setting.kind === 'null' ? standingFor(unknown, { kind: 'input', name: `the environment's ${name}` }) : unknown;
}

/** Goes into the one block that a block type on the way may have. */
function settingAt(value: Value, [name, ...rest]: readonly string[]): Value {
  if (name === undefined || value.kind === 'unknown') return value;
  const [body] = isSequence(value) ? value.items : [value];
  const part = body?.kind === 'unknown' ? body : (childAt(body, name) ?? nullValue());
  return withMarks(settingAt(part, rest), value.marks | (body?.marks ?? 0));
}

/** A block that is required, as azurerm's `features` is, is there even where the user has none. */
function bodyOf(schema: BlockSchema, given: ReadonlyMap<string, Value>): Value {
  const entries = [...impliedType(schema).attributes].map(([name, type]): [string, Value] => {
    const nested = schema.blocks.get(name);
    if (given.has(name) || nested === undefined) return [name, given.get(name) ?? nullValue(type)];
    const isNeeded = nested.minItems > 0;
    return [name, isNeeded ? listValue([bodyOf(nested.block, new Map())], impliedType(nested.block)) : emptyOf(type)];
  });
  return objectValue(new Map(entries));
}
