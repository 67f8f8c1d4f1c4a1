import { referencesIn, type ResourceVertex } from '../../graph/index.js';
import type { Traversal } from '../../hcl/index.js';
import { isContainer, type Value } from '../../values/index.js';
import { childrenOfValue } from '../provenance/marked-paths.js';
import type { Frame } from '../scope/frame.js';
import type { ModuleInstance } from '../scope/module-instance.js';
import type { Walk } from '../scope/walk.js';

/** Whether a first plan leaves it to `apply` to create or read the object. */
export function waitsUntilApply(frame: Frame, vertex: ResourceVertex, config: Value): boolean {
  const { mode } = vertex.resource;
  if (mode === 'managed') return !isImported(frame.walk, vertex);
  return holdsUntilApply(config) || (mode === 'data' && waitsForChanges(frame, vertex));
}

function holdsUntilApply(value: Value): boolean {
  if (!isContainer(value)) return value.kind === 'unknown' && value.untilApply;
  return value.hasUnknown && [...childrenOfValue(value)].some(([, child]) => holdsUntilApply(child));
}

/** A data source is read only after the resources that it names itself, or that a module call above it depends on. */
function waitsForChanges({ walk, module }: Frame, vertex: ResourceVertex): boolean {
  const named = walk.graph.dependenciesOf(vertex).filter(({ kind }) => kind === 'resource');
  if (named.some(({ name }) => createsResource(walk, module, name))) return true;
  if (dependsOnCreation(walk, module, vertex.resource.dependsOn)) return true;
  for (let inner = module; inner.caller; inner = inner.caller.module) {
    if (dependsOnCreation(walk, inner.caller.module, inner.node.call?.dependsOn ?? [])) return true;
  }
  return false;
}

function dependsOnCreation(walk: Walk, module: ModuleInstance, dependsOn: readonly Traversal[]): boolean {
  return referencesIn(dependsOn, walk.dialect).some((reference) =>
    reference.kind === 'resource'
      ? createsResource(walk, module, reference.address)
      : reference.kind === 'module' && reference.rest.length === 0 && createsInCall(walk, module, reference.name),
  );
}

function createsInCall(walk: Walk, module: ModuleInstance, name: string): boolean {
  const call = module.calls.get(name);
  return (call?.expansion.known ? [...call.instances.values()] : []).some(
    (inner) =>
      [...inner.resources.keys()].some((address) => createsResource(walk, inner, address)) ||
      [...inner.calls.keys()].some((innerName) => createsInCall(walk, inner, innerName)),
  );
}

function createsResource(walk: Walk, module: ModuleInstance, address: string): boolean {
  const vertex = walk.graph.find(module.node, 'resource', address);
  const expansion = module.resources.get(address)?.expansion;
  if (vertex?.resource.mode !== 'managed' || !expansion?.known) return false;
  return expansion.members.length > 0 && !isImported(walk, vertex);
}

function isImported(walk: Walk, vertex: ResourceVertex): boolean {
  return walk.graph.dependenciesOf(vertex).some(({ kind }) => kind === 'import');
}
