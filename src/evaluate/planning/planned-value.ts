import type { ResourceVertex } from '../../graph/index.js';
import type { AttributeSchema, BlockSchema, Nesting } from '../../providers/index.js';
import {
  deepMarks,
  isContainer,
  mapChildren,
  MARK,
  nullValue,
  UNKNOWN,
  unknownValue,
  withMarks,
  type Marks,
  type Value,
} from '../../values/index.js';
import { ephemeralMark, trustedSchema } from '../references/resource-value.js';
import type { Frame } from '../scope/frame.js';
import { untilApply } from '../scope/until-apply.js';
import { isPlannedEarly, isPlannedNull } from './planned-early.js';
import { waitsUntilApply } from './timing.js';

interface Planning {
  /** Whether an attribute that the provider computes is unknown to a first plan too. */
  readonly computedOnApply: (name: string) => boolean;
  /** Whether an attribute that is not set is known to get no value from the provider. */
  readonly staysNull: (name: string) => boolean;
  /** False where the provider reads the object while planning, and answers with the arguments as it sees fit. */
  readonly keepsArguments: boolean;
  readonly deprecationMark: Marks;
}

/**
 * What can be told of an instance without configuring its provider: a resource's arguments keep their values.
 * The rest is unknown, since a schema does not show which unset arguments get a default.
 */
export function plannedValue(frame: Frame, vertex: ResourceVertex, config: Value): Value {
  const schema = trustedSchema(vertex);
  const { ignoreChanges } = vertex.resource;
  if (!schema) return withMarks(UNKNOWN, ephemeralMark(vertex));
  const deprecationMark = frame.walk.dialect.tracksDeprecatedValues ? MARK.deprecated : MARK.none;
  const waits = waitsUntilApply(frame, vertex, config);
  // Once the object exists, an ignored argument keeps the value in the state.
  const ignores = !frame.walk.inputs.emptyState && (ignoreChanges === 'all' || ignoreChanges.length > 0);
  const planned = planBlock(config, schema, {
    computedOnApply: (name) => waits && !isPlannedEarly(vertex, config, name),
    staysNull: (name) => !ignores && isPlannedNull(vertex, config, name),
    keepsArguments: waits || vertex.resource.mode === 'managed',
    deprecationMark,
  });
  const isIgnored = (name: string | number): boolean =>
    ignoreChanges === 'all' || ignoreChanges.some(({ root }) => root === name);
  const value = ignores ? mapChildren(planned, (part, name) => (isIgnored(name) ? hidden(part) : part)) : planned;
  return withMarks(value, ephemeralMark(vertex) | (schema.deprecated ? deprecationMark : MARK.none));
}

function hidden(value: Value): Value {
  return withMarks(unknownValue(value.type), value.marks);
}

function planBlock(block: Value, schema: BlockSchema, planning: Planning): Value {
  return mapChildren(block, (value, step) => {
    const name = String(step);
    const attribute = schema.attributes.get(name);
    if (attribute) return planAttribute(value, name, attribute, planning);
    const nested = schema.blocks.get(name);
    // A provider may fill in a block that was left out, and its schema does not say so.
    const planned = nested && !isAbsent(value) ? planNested(value, nested, planning) : hidden(value);
    return withMarks(planned, nested?.block.deprecated ? planning.deprecationMark : MARK.none);
  });
}

function isAbsent(value: Value): boolean {
  return value.kind === 'null' || (isContainer(value) && value.size === 0);
}

function planNested(value: Value, nested: { nesting: Nesting; block: BlockSchema }, planning: Planning): Value {
  const { nesting, block } = nested;
  if (nesting === 'single' || nesting === 'group') return planBlock(value, block, planning);
  // A set would take on its members' marks, and one deprecated attribute is no reason to warn of them all.
  const inner = nesting === 'set' ? { ...planning, deprecationMark: MARK.none } : planning;
  return mapChildren(value, (item) => planBlock(item, block, inner));
}

function planAttribute(value: Value, name: string, attribute: AttributeSchema, planning: Planning): Value {
  const marks = (attribute.sensitive ? MARK.sensitive : 0) | (attribute.deprecated ? planning.deprecationMark : 0);
  if (attribute.writeOnly) return withMarks(nullValue(value.type), marks);
  if (value.kind !== 'null') {
    if (attribute.nested) return withMarks(planNested(value, attribute.nested, planning), marks);
    if (!planning.keepsArguments) return withMarks(hidden(value), marks | deepMarks(value));
    return withMarks(attribute.type.kind === 'dynamic' ? value : withNullsHidden(value), marks);
  }
  if (planning.staysNull(name)) return withMarks(value, marks);
  // The older provider SDK marks `id` optional, though no configuration may set it.
  const providerOnly = attribute.computed && (!attribute.optional || name === 'id');
  return withMarks(providerOnly && planning.computedOnApply(name) ? untilApply(hidden(value)) : hidden(value), marks);
}

/** Inside an argument made of objects, the provider may fill in what is null. */
function withNullsHidden(value: Value): Value {
  const isFlat = 'element' in value.type && !('attributes' in value.type.element);
  if (isFlat) return value;
  return value.kind === 'null' ? hidden(value) : mapChildren(value, withNullsHidden);
}
