import type { ResourceReference } from '../../config/index.js';
import type { ResourceVertex } from '../../graph/index.js';
import type { Traversal } from '../../hcl/index.js';
import { impliedType, type BlockSchema } from '../../providers/index.js';
import { MARK, objectValue, types, UNKNOWN, unknownValue, withMarks, type Value } from '../../values/index.js';
import type { Frame } from '../scope/frame.js';
import type { Walk } from '../scope/walk.js';
import { readsAttributeOfInstances } from './instance-access.js';

const unknownObjects = new WeakMap<BlockSchema, Value>();

/** A resource as a whole: one object, or all its instances. */
export function readResource(frame: Frame, reference: ResourceReference, traversal: Traversal): Value {
  const { walk, module } = frame;
  const vertex = walk.graph.find(module.node, 'resource', reference.address);
  if (!vertex) return UNKNOWN;
  noteDeprecation(frame, vertex, reference);
  if (!walk.planning) return unplannedValue(walk, vertex, vertex.resource.repetition === undefined);
  const planned = module.resources.get(reference.address);
  if (planned?.expansion.known) return planned.value;
  return withMarks(unknownInstances(frame, vertex, traversal), ephemeralMark(vertex));
}

/** What `validate` knows of a resource: at most, for one with a single instance, the types of its attributes. */
export function unplannedValue(walk: Walk, vertex: ResourceVertex, single: boolean): Value {
  const schema = trustedSchema(vertex);
  const shaped = schema && single && vertex.resource.mode !== 'ephemeral' && walk.dialect.knowsShapesInValidate;
  const deprecated = schema?.deprecated && walk.dialect.tracksDeprecatedValues;
  return withMarks(
    shaped ? unknownObject(schema) : UNKNOWN,
    ephemeralMark(vertex) | (deprecated ? MARK.deprecated : 0),
  );
}

/** A schema that only stands in for another version must not give values a type, or it could cause errors. */
export function trustedSchema({ schemas }: ResourceVertex): BlockSchema | undefined {
  return schemas?.provider?.standsInFor === undefined ? schemas?.layout.schema : undefined;
}

export function ephemeralMark({ resource }: ResourceVertex): number {
  return resource.mode === 'ephemeral' ? MARK.ephemeral : MARK.none;
}

/**
 * A real plan has a tuple or object here, which converts more freely than a list or map would. So the
 * instances get a type only where one attribute is read from them, as in `aws_subnet.a[*].id`.
 */
function unknownInstances(frame: Frame, vertex: ResourceVertex, traversal: Traversal): Value {
  const schema = trustedSchema(vertex);
  const kind = vertex.resource.repetition?.kind;
  if (!schema || (kind !== 'count' && kind !== 'for_each')) return UNKNOWN;
  if (!readsAttributeOfInstances(frame.expression, traversal, kind)) return UNKNOWN;
  return unknownValue((kind === 'count' ? types.list : types.map)(impliedType(schema)));
}

function unknownObject(schema: BlockSchema): Value {
  let object = unknownObjects.get(schema);
  if (!object) {
    const entries = new Map<string, Value>();
    for (const [name, type] of impliedType(schema).attributes) {
      entries.set(name, withMarks(unknownValue(type), partOfSchema(schema, name)?.deprecated ? MARK.deprecated : 0));
    }
    unknownObjects.set(schema, (object = objectValue(entries)));
  }
  return object;
}

function partOfSchema(
  schema: BlockSchema,
  name: string,
): Pick<BlockSchema, 'deprecated' | 'deprecationMessage'> | undefined {
  return schema.attributes.get(name) ?? schema.blocks.get(name)?.block;
}

function noteDeprecation(frame: Frame, { resource, schemas }: ResourceVertex, { rest }: ResourceReference): void {
  const schema = schemas?.layout.schema;
  if (!schema) return;
  const name = rest.find((step) => step.kind === 'attribute')?.name;
  const part = name === undefined ? undefined : partOfSchema(schema, name);
  if (part?.deprecated) frame.deprecation = `${resource.type}.${name ?? ''} is deprecated. ${part.deprecationMessage}`;
  else if (schema.deprecated) frame.deprecation = `${resource.type} is deprecated. ${schema.deprecationMessage}`;
}
