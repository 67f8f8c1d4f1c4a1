import { GAPS } from '../../functions/index.js';
import type { ConfigGraph, Vertex } from '../../graph/index.js';
import { factsOfType } from '../../providers/index.js';
import type { WalkStage } from './frame.js';

/** A file that git ignores is made by a build step, which runs before `validate` as well. */
export const excuseIgnored: WalkStage['excuseAbsence'] = ({ walk }, path) =>
  walk.machine.isIgnored(path) ? GAPS.ignored : undefined;

/** Tells which files that a checkout lacks may be there for a real plan. */
export function absenceExcuser(graph: ConfigGraph): WalkStage['excuseAbsence'] {
  let later: ReadonlySet<Vertex> | undefined;
  return (frame, path) =>
    (later ??= afterWriters(graph)).has(frame.visit.vertex) ? GAPS.generated : excuseIgnored(frame, path);
}

function afterWriters(graph: ConfigGraph): Set<Vertex> {
  const after = new Set<Vertex>();
  for (const vertex of graph.order) {
    if (graph.dependenciesOf(vertex).some((needed) => after.has(needed) || isWriter(needed))) after.add(vertex);
  }
  return after;
}

function isWriter(vertex: Vertex): boolean {
  if (vertex.kind !== 'resource' || vertex.resource.mode !== 'data') return false;
  return factsOfType(vertex.resource.type).writesFiles ?? false;
}
