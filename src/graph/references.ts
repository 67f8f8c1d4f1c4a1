import { parseReference, type Dialect, type Reference, type Resource, type ConditionBlock } from '../config/index.js';
import { callsOf, readAttributes, traversalsOf, type Call, type Expression, type Traversal } from '../hcl/index.js';
import type { Layout } from './layout.js';
import type { Vertex } from './vertex.js';

// A module is decoded once for each dialect, so a traversal is only ever read in one.
const parsed = new WeakMap<Traversal, Reference | undefined>();
const referencesBySource = new WeakMap<object, readonly Reference[]>();
const callsBySource = new WeakMap<object, readonly Call[]>();

/** Undefined for a malformed reference, which the walk reports. */
export function referenceOf(traversal: Traversal, dialect: Dialect): Reference | undefined {
  let reference = parsed.get(traversal);
  if (!reference) parsed.set(traversal, (reference = parseReference(traversal, [], dialect)));
  return reference;
}

export function referencesIn(expressions: readonly (Expression | undefined)[], dialect: Dialect): Reference[] {
  const references: Reference[] = [];
  const add = (traversal: Traversal): void => {
    const reference = referenceOf(traversal, dialect);
    if (reference) references.push(reference);
  };
  for (const expression of expressions) {
    if (expression?.kind === 'traversal') add(expression);
    else if (expression) traversalsOf(expression).forEach(add);
  }
  return references;
}

export function referencesOf(vertex: Vertex, dialect: Dialect): readonly Reference[] {
  return remembered(referencesBySource, vertex, () =>
    referencesIn([...expressionsOf(vertex), ...layoutsOf(vertex).flatMap(({ traversals }) => traversals)], dialect),
  );
}

/** Every call of a module has vertices of its own, but they stand for the same text. */
function remembered<Item>(
  known: WeakMap<object, readonly Item[]>,
  vertex: Vertex,
  find: () => Item[],
): readonly Item[] {
  const source = sourceOf(vertex);
  let items = source && known.get(source);
  if (!items) {
    items = find();
    if (source) known.set(source, items);
  }
  return items;
}

function sourceOf(vertex: Vertex): object | undefined {
  if (vertex.kind === 'local') return vertex.local;
  if (vertex.kind === 'output') return vertex.output;
  return vertex.kind === 'resource' ? vertex.schemas?.layout : undefined;
}

/** The expressions of a vertex that no schema governs. */
export function expressionsOf(vertex: Vertex): readonly (Expression | undefined)[] {
  switch (vertex.kind) {
    case 'variable':
      return [vertex.argument?.expression];
    case 'validation':
      return partsOf(vertex.variable.rules);
    case 'local':
      return [vertex.local.expression];
    case 'output':
      return [vertex.output.value, ...vertex.output.dependsOn, ...partsOf(vertex.output.preconditions)];
    case 'resource':
      return metaArgumentsOf(vertex.resource);
    case 'trigger':
      return [vertex.trigger.condition, ...vertex.trigger.actions];
    case 'provider':
      return [];
    case 'call':
      return [vertex.call.repetition?.expression, ...vertex.call.dependsOn];
    case 'call-end':
      return [];
    case 'arguments':
      return Array.from(readAttributes(vertex.call.body, []).values(), ({ expression }) => expression);
    case 'check':
      return partsOf(vertex.check.assertions);
    case 'import': {
      const { id, identity, forEach, to } = vertex.block;
      return [id, identity, forEach, to.resource?.key, ...to.modules.map(({ key }) => key)];
    }
  }
}

export function layoutsOf(vertex: Vertex): Layout[] {
  if (vertex.kind === 'provider') return vertex.schemas ? [vertex.schemas.layout] : [];
  if (vertex.kind !== 'resource' || !vertex.schemas) return [];
  return [vertex.schemas, ...vertex.schemas.provisioners].flatMap(({ layout, connection }) =>
    connection ? [layout, connection] : [layout],
  );
}

/** The calls in all that a vertex evaluates. */
export function callsIn(vertex: Vertex): readonly Call[] {
  return remembered(callsBySource, vertex, () => findCalls(vertex));
}

function findCalls(vertex: Vertex): Call[] {
  const expressions = [...expressionsOf(vertex)];
  const layouts = layoutsOf(vertex);
  for (const { attributes, blocks } of layouts) {
    for (const { expression } of attributes.values()) expressions.push(expression);
    for (const { layout, dynamic } of [...blocks.values()].flatMap(({ written }) => written)) {
      expressions.push(dynamic?.forEach);
      layouts.push(layout);
    }
  }
  return expressions.flatMap((expression) => (expression ? callsOf(expression) : []));
}

function metaArgumentsOf(resource: Resource): (Expression | undefined)[] {
  return [
    resource.repetition?.expression,
    resource.provider.key,
    ...resource.dependsOn,
    ...resource.replaceTriggeredBy,
    resource.preventDestroyWhen,
    resource.listing?.limit,
    resource.listing?.includeResource,
    ...partsOf(resource.preconditions),
    ...partsOf(resource.postconditions),
  ];
}

function partsOf(rules: readonly ConditionBlock[]): Expression[] {
  return rules.flatMap(({ condition, message }) => [condition, message]);
}
