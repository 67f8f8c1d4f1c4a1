import type { ConfigGraph } from './config-graph.js';
import type { Link } from './messages.js';
import { labelOf, type Vertex } from './vertex.js';

/** The steps of a path that ends in `end`. */
export function linksOf(graph: ConfigGraph, path: readonly Vertex[], end: Vertex): Link[] {
  return path.map((vertex, index) => {
    const next = path[index + 1] ?? end;
    return { from: labelOf(vertex), to: labelOf(next), reference: graph.referenceBetween(vertex, next) };
  });
}
