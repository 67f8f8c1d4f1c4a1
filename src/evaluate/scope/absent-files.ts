import { GAPS, type Gap } from '../../functions/index.js';
import type { ConfigGraph, Vertex } from '../../graph/index.js';
import type { Walk } from './walk.js';

/** The data sources that write files while a plan reads them. */
const WRITERS = new Set(['archive_file', 'external']);

/** Tells which files that a checkout lacks may be there for a real plan. */
export class AbsentFiles {
  readonly #isIgnored: (path: string) => boolean;
  #afterWriters: ReadonlySet<Vertex> | undefined;

  constructor(isIgnored: (path: string) => boolean) {
    this.#isIgnored = isIgnored;
  }

  excuse(path: string, { planning, graph, visiting }: Walk): Gap | undefined {
    if (!planning) return undefined;
    if (visiting && (this.#afterWriters ??= afterWriters(graph)).has(visiting)) return GAPS.generated;
    return this.#isIgnored(path) ? GAPS.ignored : undefined;
  }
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
