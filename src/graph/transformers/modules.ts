import type { ModuleNode } from '../../config/index.js';
import type { ConfigGraph } from '../config-graph.js';
import type { Vertex } from '../vertex.js';

/** Puts a module's vertices after the call that makes its instances, and before the call's end if that is waited for. */
export function connectModules(graph: ConfigGraph): void {
  for (const node of graph.nodes) {
    if (!node.parent || !node.call) continue;
    const name = `module.${node.call.name}`;
    const start = graph.find(node.parent, 'call', name);
    const end = graph.find(node.parent, 'call-end', name);
    if (!start) continue;
    for (const vertex of graph.verticesIn(node)) graph.connect(vertex, start);
    if (!end) continue;
    graph.connect(end, start);
    for (const vertex of verticesBelow(graph, node)) graph.connect(end, vertex);
  }
}

function* verticesBelow(graph: ConfigGraph, node: ModuleNode): Iterable<Vertex> {
  yield* graph.verticesIn(node);
  for (const child of node.children.values()) yield* verticesBelow(graph, child);
}
