import type { Instances, PlannedInstance, PlannedModule, PlannedTree } from '../../plan/index.js';
import type { ModuleInstance } from '../scope/module-instance.js';
import type { Walk } from '../scope/walk.js';

/** What a finished walk of the plan stage has worked out. */
export function treeOf(walk: Walk): PlannedTree {
  const modules: PlannedModule[] = [];
  const providers = [...walk.impliedProviders.values()];
  const add = (instance: ModuleInstance): PlannedModule => {
    const { path: address, node, certain, variables, outputs } = instance;
    const calls = new Map<string, Instances<PlannedModule>>();
    const resources = new Map<string, Instances<PlannedInstance>>();
    const module = { address, node, certain, calls, resources, variables, outputs };
    providers.push(...instance.providers.values());
    modules.push(module);
    for (const name of node.module.resources.keys()) {
      const planned = instance.resources.get(name);
      const { known = false, source } = planned?.expansion ?? {};
      resources.set(name, {
        known,
        source,
        byKey: planned?.instances ?? new Map(),
        preventsDestroy: planned?.preventsDestroy,
      });
    }
    for (const name of node.module.calls.keys()) {
      const call = instance.calls.get(name);
      const byKey = new Map(Array.from(call?.instances ?? [], ([key, inner]) => [key, add(inner)]));
      const known = call?.expansion.known === true && byKey.size === call.expansion.members.length;
      calls.set(name, { known, byKey, source: call?.given ?? call?.expansion.source });
    }
    return module;
  };
  const instances = walk.graph.order.flatMap(({ kind, node, name }) =>
    kind === 'resource'
      ? walk.instancesOf(node).flatMap(({ resources }) => [...(resources.get(name)?.instances.values() ?? [])])
      : [],
  );
  return { dialect: walk.dialect, root: add(walk.root), modules, instances, imports: walk.imports, providers };
}
