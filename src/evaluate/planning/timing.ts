import type { InstanceDraft } from '../../changes/index.js';
import { referencesIn, type ResourceVertex } from '../../graph/index.js';
import type { Traversal } from '../../hcl/index.js';
import type { PlannedInstance } from '../../plan/index.js';
import { holdsPending } from '../../values/index.js';
import type { Frame } from '../scope/frame.js';
import type { ExpandedResource, ModuleInstance } from '../scope/module-instance.js';
import type { Walk } from '../scope/walk.js';
import { withNeeds } from './creation-order.js';

/** Whether a first plan leaves it to `apply` to create or read the object. */
export function waitsUntilApply(frame: Frame, vertex: ResourceVertex, { config, isImported }: InstanceDraft): boolean {
  if (vertex.resource.mode === 'managed') return !isImported;
  if (holdsPending(config)) return true;
  for (const awaited of awaitedResources(frame, vertex)) {
    const { known, members } = awaited.planned.expansion;
    if (known && awaited.isCounted && members.length > 0 && !isImportTarget(frame.walk, awaited.vertex)) return true;
  }
  return false;
}

export function awaitedInstances(frame: Frame, vertex: ResourceVertex): PlannedInstance[] {
  return [...awaitedResources(frame, vertex)].flatMap(({ planned }) => [...planned.instances.values()]);
}

export function isImportTarget(walk: Walk, vertex: ResourceVertex): boolean {
  return walk.graph.dependenciesOf(vertex).some(({ kind }) => kind === 'import');
}

interface Awaited {
  readonly vertex: ResourceVertex;
  readonly planned: ExpandedResource;
  /** False when it lies in a module whose instances are not known. */
  readonly isCounted: boolean;
}

/** A data source is read only after the resources that it names itself, or that a module call above it depends on. */
function* awaitedResources({ walk, module }: Frame, vertex: ResourceVertex): Iterable<Awaited> {
  if (vertex.resource.mode !== 'data') return;
  for (const { kind, name } of walk.graph.dependenciesOf(vertex)) {
    if (kind === 'resource') yield* managedAt(walk, module, name, true);
  }
  // Its conditions may test what any resource behind it does.
  if (vertex.resource.preconditions.length + vertex.resource.postconditions.length > 0) {
    for (const { kind, node, name } of withNeeds(walk.graph, [vertex])) {
      for (const holder of kind === 'resource' ? walk.instancesOf(node) : []) {
        yield* managedAt(walk, holder, name, holder.certain);
      }
    }
  }
  yield* dependedOn(walk, module, vertex.resource.dependsOn);
  for (let inner = module; inner.caller; inner = inner.caller.module) {
    yield* dependedOn(walk, inner.caller.module, inner.node.call?.dependsOn ?? []);
  }
}

function* dependedOn(walk: Walk, module: ModuleInstance, dependsOn: readonly Traversal[]): Iterable<Awaited> {
  for (const reference of referencesIn(dependsOn, walk.dialect)) {
    if (reference.kind === 'resource') yield* managedAt(walk, module, reference.address, true);
    if (reference.kind === 'module' && reference.rest.length === 0) yield* inCall(walk, module, reference.name, true);
  }
}

function* inCall(walk: Walk, module: ModuleInstance, name: string, isCounted: boolean): Iterable<Awaited> {
  const call = module.calls.get(name);
  const counted = isCounted && call?.expansion.known === true;
  for (const inner of call?.instances.values() ?? []) {
    for (const address of inner.resources.keys()) yield* managedAt(walk, inner, address, counted);
    for (const innerName of inner.calls.keys()) yield* inCall(walk, inner, innerName, counted);
  }
}

function managedAt(walk: Walk, module: ModuleInstance, address: string, isCounted: boolean): Awaited[] {
  const vertex = walk.graph.find(module.node, 'resource', address);
  const planned = module.resources.get(address);
  return vertex?.resource.mode === 'managed' && planned ? [{ vertex, planned, isCounted }] : [];
}
