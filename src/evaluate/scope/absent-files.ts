import { GAPS } from '../../functions/index.js';
import type { ConfigGraph, Vertex } from '../../graph/index.js';
import type { Stage } from './frame.js';

/** The data sources that write files while a plan reads them. */
const WRITERS = new Set(['archive_file', 'external']);

/** Tells which files that a checkout lacks may be there for a real plan. */
export function absenceExcuser(graph: ConfigGraph): Stage['excuseAbsence'] {
  let later: ReadonlySet<Vertex> | undefined;
  return ({ walk, visit }, path) => {
    if ((later ??= afterWriters(graph)).has(visit.vertex)) return GAPS.generated;
    return walk.machine.isIgnored(path) ? GAPS.ignored : undefined;
  };
}

function afterWriters(graph: ConfigGraph): Set<Vertex> {
  const after = new Set<Vertex>();
  for (const vertex of graph.order) {
    if (graph.dependenciesOf(vertex).some((needed) => after.has(needed) || isWriter(needed))) after.add(vertex);
  }
  return after;
}

function isWriter(vertex: Vertex): boolean {
  return vertex.kind === 'resource' && vertex.resource.mode === 'data' && WRITERS.has(vertex.resource.type);
}
