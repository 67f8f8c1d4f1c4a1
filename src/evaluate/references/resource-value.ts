import type { ResourceVertex } from '../../graph/index.js';
import type { Expression, Traversal } from '../../hcl/index.js';
import { impliedType, type BlockSchema } from '../../providers/index.js';
import {
  MARK,
  objectValue,
  standingFor,
  types,
  UNKNOWN,
  unknownValue,
  withDeprecation,
  withMarks,
  type Value,
} from '../../values/index.js';
import type { Frame } from '../scope/frame.js';
import type { Walk } from '../scope/walk.js';
import { readsAttributeOfInstances } from './instance-access.js';

const unknownObjects = new WeakMap<BlockSchema, Value>();

export function readPlannedResource(
  frame: Frame,
  vertex: ResourceVertex,
  traversal: Traversal,
  expression: Expression,
): Value {
  const planned = frame.module.resources.get(vertex.name);
  if (planned?.expansion.known) return planned.value;
  const unknown = unknownInstances(vertex, traversal, expression);
  const term = planned?.value.kind === 'unknown' ? planned.value.standsFor : undefined;
  return withMarks(term ? standingFor(unknown, term) : unknown, ephemeralMark(vertex));
}

/** What `validate` knows of a resource: at most, for one with a single instance, the types of its attributes. */
export function unplannedValue({ dialect }: Walk, vertex: ResourceVertex): Value {
  const { mode, type, repetition } = vertex.resource;
  // The schema of a list is that of its search, not of what it finds.
  const schema = mode === 'list' ? undefined : trustedSchema(vertex);
  const shaped = schema && !repetition && mode !== 'ephemeral' && dialect.knowsShapesInValidate;
  const value = withMarks(shaped ? unknownObject(schema, type) : UNKNOWN, ephemeralMark(vertex));
  return dialect.tracksDeprecatedValues ? deprecatedBy(schema, type, value) : value;
}

/** Marks the value of a block or an attribute if its schema says that it is deprecated. */
export function deprecatedBy(
  schema: Pick<BlockSchema, 'deprecated' | 'deprecationMessage'> | undefined,
  name: string,
  value: Value,
): Value {
  return schema?.deprecated
    ? withDeprecation(value, `${name} is deprecated. ${schema.deprecationMessage}`.trim())
    : value;
}

/** A schema that is only a substitute for another version must not give values a type, or it could cause errors. */
export function trustedSchema({ schemas }: ResourceVertex): BlockSchema | undefined {
  return schemas?.provider?.substituteFor === undefined ? schemas?.layout.schema : undefined;
}

export function ephemeralMark({ resource }: ResourceVertex): number {
  return resource.mode === 'ephemeral' ? MARK.ephemeral : MARK.none;
}

/**
 * A real plan has a tuple or object here, which converts more freely than a list or map would. So the
 * instances get a type only where one attribute is read from them, as in `aws_subnet.a[*].id`.
 */
function unknownInstances(vertex: ResourceVertex, traversal: Traversal, expression: Expression): Value {
  const schema = trustedSchema(vertex);
  const kind = vertex.resource.repetition?.kind;
  if (!schema || (kind !== 'count' && kind !== 'for_each')) return UNKNOWN;
  if (!readsAttributeOfInstances(expression, traversal, kind)) return UNKNOWN;
  return unknownValue((kind === 'count' ? types.list : types.map)(impliedType(schema)));
}

function unknownObject(schema: BlockSchema, owner: string): Value {
  let object = unknownObjects.get(schema);
  if (!object) {
    const entries = new Map<string, Value>();
    for (const [name, type] of impliedType(schema).attributes) {
      const part = schema.attributes.get(name) ?? schema.blocks.get(name)?.block;
      entries.set(name, deprecatedBy(part, `${owner}.${name}`, unknownValue(type)));
    }
    unknownObjects.set(schema, (object = objectValue(entries)));
  }
  return object;
}
