import type { ConfigGraph, Vertex } from '../../graph/index.js';

/** The vertices that set `create_before_destroy`, and all that they need, which inherits it. */
export function createdBeforeDestroyed(graph: ConfigGraph): ReadonlySet<Vertex> {
  return withNeeds(
    graph,
    graph.verticesOfKind('resource').filter(({ resource }) => resource.createBeforeDestroy),
  );
}

/** The vertices, and all that they need, however indirectly. */
export function withNeeds(graph: ConfigGraph, vertices: readonly Vertex[]): Set<Vertex> {
  const found = new Set(vertices);
  // The set grows while it is walked.
  for (const vertex of found) for (const needed of graph.dependenciesOf(vertex)) found.add(needed);
  return found;
}
