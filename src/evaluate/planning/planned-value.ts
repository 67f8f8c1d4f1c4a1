import type { InstanceDraft } from '../../changes/index.js';
import { BUILT_IN_PROVIDER } from '../../config/index.js';
import type { ResourceVertex } from '../../graph/index.js';
import {
  COME_WITH_THE_OBJECT,
  mapMembers,
  topOf,
  type AttributeSchema,
  type SchemaPlace,
} from '../../providers/index.js';
import {
  deepMarks,
  isAbsent,
  mapChildren,
  nullValue,
  UNKNOWN,
  unknownValue,
  untilApply,
  withMarks,
  type Value,
} from '../../values/index.js';
import { trustedSchema } from '../references/resource-value.js';

interface Guessing {
  /** Whether an attribute that the provider computes is unknown to a first plan too. */
  readonly computedOnApply: (name: string) => boolean;
  /** False where the provider reads the object while planning, and answers with the arguments as it sees fit. */
  readonly keepsArguments: boolean;
}

/**
 * What can be told of an instance without its provider's plan: a resource's arguments keep their values.
 * The rest is unknown, since a schema does not show which unset arguments get a default.
 */
export function valueFromSchema(vertex: ResourceVertex, config: Value, waits: boolean, canPlan: boolean): Value {
  const schema = trustedSchema(vertex);
  if (!schema) return UNKNOWN;
  const isManaged = vertex.resource.mode === 'managed';
  return planMembers(config, topOf(schema), {
    computedOnApply: (name) => waits && (!isManaged || !canPlan || COME_WITH_THE_OBJECT.has(name)),
    keepsArguments: waits || isManaged,
  });
}

/**
 * Leaves of a new object's value what also holds if the object exists. An ignored argument then keeps the value in the
 * state, and a cloud may have filled in what was left null or empty.
 */
export function whateverTheState(value: Value, { resource, provider, schema }: InstanceDraft): Value {
  const { mode, ignoreChanges } = resource;
  if (mode !== 'managed' || !schema) return value;
  const ignored = ignoreChanges === 'all' ? undefined : new Set<unknown>(ignoreChanges.map(({ root }) => root));
  const isOnlyInState = provider?.provider.address === BUILT_IN_PROVIDER;
  if (isOnlyInState && ignored?.size === 0) return value;
  const kept = mapChildren(value, (part, name) => (!ignored || ignored.has(name) ? hidden(part) : part));
  return mapMembers(kept, topOf(schema), withGapsHidden);
}

function withGapsHidden(value: Value, place: SchemaPlace): Value {
  const { attribute, inner } = place;
  if (attribute?.writeOnly) return value;
  if (attribute ? value.kind === 'null' : isAbsent(value)) return hidden(value);
  if (inner) return mapMembers(value, place, withGapsHidden);
  return attribute?.type.kind === 'dynamic' ? value : withNullsHidden(value);
}

function hidden(value: Value): Value {
  return withMarks(unknownValue(value.type), value.marks);
}

function planMembers(bodies: Value, place: SchemaPlace, guessing: Guessing): Value {
  return mapMembers(bodies, place, (value, at) => {
    if (at.attribute) return planAttribute(value, at, at.attribute, guessing);
    // A provider may fill in a block that was left out, and its schema does not say so.
    return at.inner && !isAbsent(value) ? planMembers(value, at, guessing) : hidden(value);
  });
}

function planAttribute(value: Value, place: SchemaPlace, attribute: AttributeSchema, guessing: Guessing): Value {
  const { name, inner } = place;
  if (attribute.writeOnly) return nullValue(value.type);
  if (value.kind !== 'null') {
    if (inner) return planMembers(value, place, guessing);
    if (!guessing.keepsArguments) return withMarks(hidden(value), deepMarks(value));
    return attribute.type.kind === 'dynamic' ? value : withNullsHidden(value);
  }
  // The older provider SDK marks `id` optional, though no configuration may set it.
  const providerOnly = attribute.computed && (!attribute.optional || name === 'id');
  return providerOnly && guessing.computedOnApply(name) ? untilApply(hidden(value)) : hidden(value);
}

/** Inside an argument made of objects, the provider may fill in what is null. */
function withNullsHidden(value: Value): Value {
  const isFlat = 'element' in value.type && !('attributes' in value.type.element);
  if (isFlat) return value;
  return value.kind === 'null' ? hidden(value) : mapChildren(value, withNullsHidden);
}
