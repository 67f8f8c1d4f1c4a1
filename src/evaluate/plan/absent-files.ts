import { GAPS, type Gap } from '../../functions/index.js';
import type { ConfigGraph, Vertex } from '../../graph/index.js';
import type { Walk } from '../walk.js';

/** Gives those of some absolute paths that version control leaves out. */
export type IgnoredFinder = (paths: readonly string[]) => Promise<readonly string[]>;

/** The data sources that write files while a plan reads them. */
const WRITERS = new Set(['archive_file', 'external']);

/** Tells which files that a checkout lacks may be there for a real plan. git is asked between walks, all at once. */
export class AbsentFiles {
  readonly #findIgnored: IgnoredFinder;
  readonly #isIgnored = new Map<string, boolean>();
  readonly #pending: string[] = [];
  #afterWriters: ReadonlySet<Vertex> | undefined;

  constructor(findIgnored: IgnoredFinder) {
    this.#findIgnored = findIgnored;
  }

  excuse(path: string, { planning, graph, visiting }: Walk): Gap | undefined {
    if (!planning) return undefined;
    if (visiting && (this.#afterWriters ??= afterWriters(graph)).has(visiting)) return GAPS.generated;
    if (this.#isIgnored.get(path)) return GAPS.ignored;
    if (!this.#isIgnored.has(path)) this.#pending.push(path);
    this.#isIgnored.set(path, false);
    return undefined;
  }

  /** True when the last walk took a file for missing that turns out to be ignored. */
  async answerPending(): Promise<boolean> {
    const asked = this.#pending.splice(0);
    const ignored = asked.length > 0 ? await this.#findIgnored(asked) : [];
    for (const path of ignored) this.#isIgnored.set(path, true);
    return ignored.length > 0;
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
