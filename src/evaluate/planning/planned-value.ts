import type { InstanceDraft } from '../../changes/index.js';
import { BUILT_IN_PROVIDER } from '../../config/index.js';
import type { ResourceVertex } from '../../graph/index.js';
import type { AttributeSchema, BlockSchema, NestedBlockSchema } from '../../providers/index.js';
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

/** Of a provider that works some attributes out while it plans, only these are sure to come with the object. */
const COME_WITH_THE_OBJECT = new Set(['id', 'arn']);

/**
 * What can be told of an instance without its provider's plan: a resource's arguments keep their values.
 * The rest is unknown, since a schema does not show which unset arguments get a default.
 */
export function valueFromSchema(vertex: ResourceVertex, config: Value, waits: boolean, canPlan: boolean): Value {
  const schema = trustedSchema(vertex);
  if (!schema) return UNKNOWN;
  const isManaged = vertex.resource.mode === 'managed';
  return planBlock(config, schema, {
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
  return withGapsHidden(kept, schema);
}

function withGapsHidden(block: Value, schema: BlockSchema): Value {
  return mapChildren(block, (value, name) => {
    const attribute = schema.attributes.get(String(name));
    const nested = attribute ? attribute.nested : schema.blocks.get(String(name));
    if (attribute?.writeOnly) return value;
    if (attribute ? value.kind === 'null' : isAbsent(value)) return hidden(value);
    if (nested) return mapBodies(value, nested, withGapsHidden);
    return attribute?.type.kind === 'dynamic' ? value : withNullsHidden(value);
  });
}

/** Changes the one body, or each of the bodies, in the value of a block type or of nested attributes. */
export function mapBodies(
  value: Value,
  { nesting, block }: Pick<NestedBlockSchema, 'nesting' | 'block'>,
  change: (body: Value, schema: BlockSchema) => Value,
): Value {
  return nesting === 'single' || nesting === 'group'
    ? change(value, block)
    : mapChildren(value, (body) => change(body, block));
}

function hidden(value: Value): Value {
  return withMarks(unknownValue(value.type), value.marks);
}

function planBlock(block: Value, schema: BlockSchema, guessing: Guessing): Value {
  return mapChildren(block, (value, step) => {
    const name = String(step);
    const attribute = schema.attributes.get(name);
    if (attribute) return planAttribute(value, name, attribute, guessing);
    const nested = schema.blocks.get(name);
    // A provider may fill in a block that was left out, and its schema does not say so.
    return nested && !isAbsent(value) ? planNested(value, nested, guessing) : hidden(value);
  });
}

function planNested(value: Value, nested: Pick<NestedBlockSchema, 'nesting' | 'block'>, guessing: Guessing): Value {
  return mapBodies(value, nested, (body, schema) => planBlock(body, schema, guessing));
}

function planAttribute(value: Value, name: string, attribute: AttributeSchema, guessing: Guessing): Value {
  if (attribute.writeOnly) return nullValue(value.type);
  if (value.kind !== 'null') {
    if (attribute.nested) return planNested(value, attribute.nested, guessing);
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
