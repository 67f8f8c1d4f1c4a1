import { stronglyConnected } from '../components.js';
import type { ConfigGraph } from '../config-graph.js';
import { cycle } from '../messages.js';
import { labelOf, type Vertex } from '../vertex.js';

/** Sorts the vertices and reports each cycle. A cycle's members are walked too, and are unknown to one another. */
export function orderVertices(graph: ConfigGraph): void {
  const components = stronglyConnected(graph.vertices(), (vertex) => graph.dependenciesOf(vertex));
  for (const members of components) {
    if (members.length === 1) continue;
    members.sort(byPlace);
    reportCycle(graph, members);
  }
  graph.order = components.flat();
}

/** Callers first, so that a module in a cycle still has an instance when its vertices are walked. */
function byPlace(a: Vertex, b: Vertex): number {
  return (
    a.node.address.length - b.node.address.length ||
    a.range.file.path.localeCompare(b.range.file.path, 'en') ||
    a.range.start - b.range.start
  );
}

function reportCycle(graph: ConfigGraph, members: readonly Vertex[]): void {
  const loop = shortestLoop(graph, members);
  const links = loop.map((vertex, index) => {
    const next = loop[(index + 1) % loop.length] ?? vertex;
    return { from: labelOf(vertex), to: labelOf(next), reference: graph.referenceBetween(vertex, next) };
  });
  if (loop[0]) graph.diagnostics.push(cycle(links, loop[0].range));
}

/** A breadth-first search from the first member back to itself. */
function shortestLoop(graph: ConfigGraph, members: readonly Vertex[]): Vertex[] {
  const inside = new Set(members);
  const reachedFrom = new Map<Vertex, Vertex>();
  const queue = members.slice(0, 1);
  for (const vertex of queue) {
    for (const next of graph.dependenciesOf(vertex)) {
      if (next === members[0]) return pathTo(vertex, reachedFrom);
      if (!inside.has(next) || reachedFrom.has(next)) continue;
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
