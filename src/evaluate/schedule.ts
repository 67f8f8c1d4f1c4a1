import type { ConfigGraph, Vertex } from '../graph/index.js';
import type { VertexWork } from './scope/visit.js';

/**
 * Starts each vertex once those that it needs are over. A visit that waits holds up only the vertices that need it.
 * Waiting visits go on together and in their order, so that no result depends on which answer came first.
 */
export async function visitInOrder(
  graph: ConfigGraph,
  advance: (vertex: Vertex, work?: VertexWork) => Promise<VertexWork> | undefined,
): Promise<void> {
  /** The vertices that were reached and are not over, with those that they hold up. */
  const open = new Map<Vertex, { readonly vertex: Vertex; needs: number }[]>();
  const waiting: Promise<Ready>[] = [];

  const run = (first: Ready): void => {
    const ready = [first];
    for (const { vertex, work } of ready) {
      const next = advance(vertex, work);
      if (next) {
        waiting.push(next.then((sequel) => ({ vertex, work: sequel })));
        continue;
      }
      for (const held of open.get(vertex) ?? []) if (--held.needs === 0) ready.push(held);
      open.delete(vertex);
    }
  };

  for (const vertex of graph.order) {
    // In a cycle, a member that comes later is not open yet, and so is not waited for.
    const holders = open.size === 0 ? [] : graph.dependenciesOf(vertex).filter((needed) => open.has(needed));
    const held = { vertex, needs: holders.length };
    for (const holder of holders) open.get(holder)?.push(held);
    open.set(vertex, []);
    if (holders.length === 0) run(held);
  }
  while (waiting.length > 0) (await Promise.all(waiting.splice(0))).forEach(run);
}

interface Ready {
  readonly vertex: Vertex;
  /** Absent for a visit that has not begun. */
  readonly work?: VertexWork;
}
