import { stronglyConnected } from '../components.js';
import type { ConfigGraph } from '../config-graph.js';
import { linksOf } from '../links.js';
import { cycle } from '../messages.js';
import { shortestPath } from '../shortest-path.js';
import type { Vertex } from '../vertex.js';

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
  const [first] = members;
  if (!first) return;
  const inside = new Set(members);
  const loop = shortestPath(graph, first, first, (vertex) => inside.has(vertex));
  graph.diagnostics.push(cycle(linksOf(graph, loop, first), first.range));
}
