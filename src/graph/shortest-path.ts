import type { ConfigGraph } from './config-graph.js';
import type { Vertex } from './vertex.js';

/** The vertices on the way from one to another that it needs, without that other. Empty when there is no way. */
export function shortestPath(
  graph: ConfigGraph,
  from: Vertex,
  to: Vertex,
  mayPass: (vertex: Vertex) => boolean = () => true,
): Vertex[] {
  const reachedFrom = new Map<Vertex, Vertex>();
  const queue = [from];
  for (const vertex of queue) {
    for (const next of graph.dependenciesOf(vertex)) {
      if (next === to) return pathTo(vertex, reachedFrom);
      if (next === from || !mayPass(next) || reachedFrom.has(next)) continue;
      reachedFrom.set(next, vertex);
      queue.push(next);
    }
  }
  return [];
}

function pathTo(last: Vertex, reachedFrom: ReadonlyMap<Vertex, Vertex>): Vertex[] {
  const path: Vertex[] = [];
  for (let vertex: Vertex | undefined = last; vertex; vertex = reachedFrom.get(vertex)) path.push(vertex);
  return path.reverse();
}
