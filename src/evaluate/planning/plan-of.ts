import type { Instances, Plan, PlannedInstance, PlannedModule } from '../../plan/index.js';
import type { ModuleInstance } from '../scope/module-instance.js';
import type { Walk } from '../scope/walk.js';

/** What a finished walk of the plan stage has worked out. */
export function planOf(walk: Walk): Plan {
  const modules: PlannedModule[] = [];
  const add = (instance: ModuleInstance): PlannedModule => {
    const { path: address, node, certain, outputs } = instance;
    const calls = new Map<string, Instances<PlannedModule>>();
    const resources = new Map<string, Instances<PlannedInstance>>();
    const module = { address, node, certain, calls, resources, outputs };
    modules.push(module);
    for (const name of node.module.resources.keys()) {
      const planned = instance.resources.get(name);
      const { known = false, source } = planned?.expansion ?? {};
      resources.set(name, { known, source, byKey: planned?.instances ?? new Map() });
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
  return { dialect: walk.dialect, root: add(walk.root), modules, instances, imports: walk.imports };
}
