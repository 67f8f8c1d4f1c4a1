import type { ModuleNode, Target } from '../../config/index.js';
import type { ConfigGraph } from '../config-graph.js';
import { expressionsOf, referencesIn } from '../references.js';

/** The module that a target lies in, if every call on the way was loaded. */
export function moduleOfTarget(from: ModuleNode, target: Target): ModuleNode | undefined {
  return target.modules.reduce<ModuleNode | undefined>((node, { name }) => node?.children.get(name), from);
}

/** Orders a resource after the blocks that import it. */
export function connectImportTargets(graph: ConfigGraph): void {
  for (const vertex of graph.verticesOfKind('import')) {
    const { to } = vertex.block;
    const node = moduleOfTarget(vertex.node, to);
    const target = node && to.resource && graph.find(node, 'resource', to.resource.address);
    if (!target) continue;
    // An import that reads its own target is reported as that, and not as a cycle.
    const readsTarget = referencesIn(expressionsOf(vertex), graph.dialect).some(
      (reference) => node === vertex.node && reference.kind === 'resource' && reference.address === target.name,
    );
    if (!readsTarget) graph.connect(target, vertex, to.range);
  }
}
