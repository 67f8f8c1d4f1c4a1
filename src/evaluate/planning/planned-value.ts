import type { Resource } from '../../config/index.js';
import type { ResourceVertex } from '../../graph/index.js';
import type { InstanceDraft } from '../../plan/index.js';
import type { AttributeSchema, BlockSchema, Nesting } from '../../providers/index.js';
import {
  deepMarks,
  isContainer,
  mapChildren,
  nullValue,
  UNKNOWN,
  unknownValue,
  withMarks,
  type Value,
} from '../../values/index.js';
import { trustedSchema } from '../references/resource-value.js';
import type { Frame } from '../scope/frame.js';
import { untilApply } from '../scope/until-apply.js';
import { isPlannedEarly, isPlannedNull } from './planned-early.js';
import { waitsUntilApply } from './timing.js';

interface Guessing {
  /** Whether an attribute that the provider computes is unknown to a first plan too. */
  readonly computedOnApply: (name: string) => boolean;
  /** Whether an attribute that is not set is known to get no value from the provider. */
  readonly staysNull: (name: string) => boolean;
  /** False where the provider reads the object while planning, and answers with the arguments as it sees fit. */
  readonly keepsArguments: boolean;
}

/**
 * What can be told of an instance without configuring its provider: a resource's arguments keep their values.
 * The rest is unknown, since a schema does not show which unset arguments get a default.
 */
export function valueFromSchema(frame: Frame, vertex: ResourceVertex, draft: InstanceDraft): Value {
  const schema = trustedSchema(vertex);
  if (!schema) return UNKNOWN;
  const { config } = draft;
  const waits = waitsUntilApply(frame, vertex, draft);
  return planBlock(config, schema, {
    computedOnApply: (name) => waits && !isPlannedEarly(vertex, config, name),
    staysNull: (name) => isPlannedNull(vertex, config, name),
    keepsArguments: waits || vertex.resource.mode === 'managed',
  });
}

/** Once the object exists, an ignored argument keeps the value in the state, and so may what is computed from it. */
export function withIgnoredHidden(value: Value, { ignoreChanges }: Resource): Value {
  if (ignoreChanges !== 'all' && ignoreChanges.length === 0) return value;
  const isIgnored = (name: string | number): boolean =>
    ignoreChanges === 'all' || ignoreChanges.some(({ root }) => root === name);
  return mapChildren(value, (part, name) => (isIgnored(name) || part.kind === 'null' ? hidden(part) : part));
}

function hidden(value: Value): Value {
  return withMarks(unknownValue(value.type), value.marks);
}

function planBlock(block: Value, schema: BlockSchema, planning: Guessing): Value {
  return mapChildren(block, (value, step) => {
    const name = String(step);
    const attribute = schema.attributes.get(name);
    if (attribute) return planAttribute(value, name, attribute, planning);
    const nested = schema.blocks.get(name);
    // A provider may fill in a block that was left out, and its schema does not say so.
    return nested && !isAbsent(value) ? planNested(value, nested, planning) : hidden(value);
  });
}

function isAbsent(value: Value): boolean {
  return value.kind === 'null' || (isContainer(value) && value.size === 0);
}

function planNested(value: Value, nested: { nesting: Nesting; block: BlockSchema }, planning: Guessing): Value {
  const { nesting, block } = nested;
  if (nesting === 'single' || nesting === 'group') return planBlock(value, block, planning);
  return mapChildren(value, (item) => planBlock(item, block, planning));
}

function planAttribute(value: Value, name: string, attribute: AttributeSchema, planning: Guessing): Value {
  if (attribute.writeOnly) return nullValue(value.type);
  if (value.kind !== 'null') {
    if (attribute.nested) return planNested(value, attribute.nested, planning);
    if (!planning.keepsArguments) return withMarks(hidden(value), deepMarks(value));
    return attribute.type.kind === 'dynamic' ? value : withNullsHidden(value);
  }
  if (planning.staysNull(name)) return value;
  // The older provider SDK marks `id` optional, though no configuration may set it.
  const providerOnly = attribute.computed && (!attribute.optional || name === 'id');
  return providerOnly && planning.computedOnApply(name) ? untilApply(hidden(value)) : hidden(value);
}

/** Inside an argument made of objects, the provider may fill in what is null. */
function withNullsHidden(value: Value): Value {
  const isFlat = 'element' in value.type && !('attributes' in value.type.element);
  if (isFlat) return value;
  return value.kind === 'null' ? hidden(value) : mapChildren(value, withNullsHidden);
}
