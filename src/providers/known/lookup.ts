import { OPENTOFU, TERRAFORM } from '../../config/index.js';
import { childAt, isContainer, isWhollyKnown, mapChildren, type Path, type Value } from '../../values/index.js';
import { KNOWN } from './all.js';
import type { KnownProvider, TypedObject, TypeFacts, Whereabouts } from './facts.js';
import { BLIND, type PlanningProfile, type TextForm } from './profile.js';

const BY_PREFIX = new Map(KNOWN.map((provider) => [provider.sources[0]?.split('/')[1], provider]));
const BY_ADDRESS = new Map(
  KNOWN.flatMap((provider) => provider.sources.flatMap(addressesOf).map((address) => [address, provider] as const)),
);
const BY_TYPE = new Map<string, TypeFacts>();
for (const [types, facts] of KNOWN.flatMap((provider) => provider.types ?? [])) {
  for (const type of types.split(/\s+/)) BY_TYPE.set(type, { ...BY_TYPE.get(type), ...facts });
}

/** The attributes that name an object, and that no two objects of one type share. */
export const IDENTIFIERS: ReadonlySet<unknown> = new Set([
  'id',
  'arn',
  'self_link',
  'zone_id',
  'key_id',
  'unique_id',
  'url',
  'hex',
  'result',
]);

/** Of a provider that works some attributes out while it plans, only these are sure to come with the object. */
export const COME_WITH_THE_OBJECT: ReadonlySet<string> = new Set(['id', 'arn']);

/** A provider's settings that cannot change what it finds. */
export const SETTINGS_WITHOUT_BEARING = /tags|label|^features$|^skip_|retr|timeout|batching|registrations$|partner_id/;

/** Those of every provider, since one is often given what another has made. */
export const TEXT_FORMS: readonly TextForm[] = KNOWN.flatMap(({ textForms = [] }) => textForms);

export function isKnownProvider(address: string): boolean {
  return BY_ADDRESS.has(address);
}

/** A fork has the same types as the original, but nothing is known of what it does when it is configured. */
export function planningProfileOf(address: string, version: string | undefined): PlanningProfile {
  return BY_ADDRESS.get(address)?.planning?.(version) ?? BLIND;
}

export function factsOfType(type: string): TypeFacts {
  return BY_TYPE.get(type) ?? {};
}

/** What is lost with an object and is not in the configuration, such as `its files`. */
export function dataHeldBy({
  type,
  stored,
}: {
  type: string;
  stored?: { value: Value } | undefined;
}): string | undefined {
  const { holds, holdsByKind } = factsOfType(type);
  return holds ?? (stored && holdsByKind?.(stored.value));
}

/** Where a configuration of its provider looks for an object. */
export function placesOf(config: Value, object: TypedObject): Readonly<Record<string, Whereabouts>> {
  return providerOfType(object.type)?.placesOf?.(config, object) ?? {};
}

/** The attribute by which an object refuses to be deleted, if it has one set. */
export function protectionOf(type: string, object: Value): Path | undefined {
  const isSet = ([path, wanted]: readonly [Path, string | boolean]): boolean => {
    const value = path.reduce<Value | undefined>(childAt, object);
    return (value?.kind === 'bool' || value?.kind === 'string') && value.value === wanted;
  };
  return providerOfType(type)?.protections?.find(isSet)?.[0];
}

/** An object's value, with what its provider leaves open although its arguments and `config` decide it. */
export function completeObject(type: string, object: { value: Value; arguments: Value }, config: Value): Value {
  const merged = providerOfType(type)?.merged;
  return mapChildren(object.value, (part, name) => {
    const written = childAt(object.arguments, name);
    if (part.kind === 'unknown' && written && isContainer(written) && !isWhollyKnown(written)) return written;
    const source = merged?.get(name);
    const argument = source && childAt(object.arguments, source.argument);
    // With no configuration to go by, the provider has planned as if there were none.
    return argument && (part.kind === 'unknown' || config.kind === 'unknown') ? source.combine(argument, config) : part;
  });
}

/** The argument by which people set an attribute. For most, that is the attribute itself. */
export function argumentBehind(type: string, attribute: string): string {
  return providerOfType(type)?.merged?.get(attribute)?.argument ?? attribute;
}

function providerOfType(type: string): KnownProvider | undefined {
  return BY_PREFIX.get(type.split('_', 1)[0] ?? '');
}

/** OpenTofu also publishes HashiCorp's providers under its own name. */
function addressesOf(source: string): string[] {
  const inOpenTofu = [source, source.replace(/^hashicorp\//, 'opentofu/')];
  return [`${TERRAFORM.registryHost}/${source}`, ...inOpenTofu.map((each) => `${OPENTOFU.registryHost}/${each}`)];
}
