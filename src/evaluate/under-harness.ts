// What a harness leaves out of a walk, and what it puts in the place of a module.
import { isError } from '../diagnostics/index.js';
import { labelOf, type ConfigGraph, type Vertex } from '../graph/index.js';
import { describeBlock, type Address } from '../plan/index.js';
import { childAt, nullValue, withMarks } from '../values/index.js';
import { withNeeds } from './planning/creation-order.js';
import { marksOf } from './references/read.js';
import type { Frame } from './scope/frame.js';
import type { Visit } from './scope/visit.js';
import type { Walk } from './scope/walk.js';

/** Tells the vertices that a real plan does not reach: it goes no further than a failure, or than its targets. */
export class Reach {
  readonly #walk: Walk;
  readonly #failed = new Set<Vertex>();

  constructor(walk: Walk, targets: readonly Address[]) {
    this.#walk = walk;
    if (targets.length === 0) return;
    const wanted = targeted(walk.graph, targets);
    for (const vertex of walk.graph.order) if (!wanted.has(vertex)) walk.leftOut.add(vertex);
  }

  /** It is asked once for each vertex, when all that the vertex needs is over. */
  leavesOut(vertex: Vertex): boolean {
    const { graph, leftOut } = this.#walk;
    const isStopped = (needed: Vertex): boolean => this.#failed.has(needed) || leftOut.has(needed);
    if (this.#failed.size > 0 && graph.dependenciesOf(vertex).some(isStopped)) leftOut.add(vertex);
    return leftOut.has(vertex);
  }

  noteEndOf({ vertex, diagnostics }: Visit): void {
    if (diagnostics.some(isError)) this.#failed.add(vertex);
  }
}

/** The targets, all that they need, and the root's outputs that read those resources and no others. */
function targeted(graph: ConfigGraph, targets: readonly Address[]): Set<Vertex> {
  const blocks = targets.map(describeBlock);
  const isTarget = (vertex: Vertex): boolean => blocks.some((block) => `${labelOf(vertex)}.`.startsWith(`${block}.`));
  const wanted = withNeeds(graph, graph.verticesOfKind('resource').filter(isTarget));
  for (const output of graph.verticesIn(graph.root).filter(({ kind }) => kind === 'output')) {
    const needs = [...withNeeds(graph, [output])];
    const resources = needs.filter(({ kind }) => kind === 'resource');
    if (resources.length > 0 && resources.every((each) => wanted.has(each))) for (const each of needs) wanted.add(each);
  }
  return wanted;
}

/** Gives an overridden module's outputs their values. True when that is all there is to do for the vertex. */
export function overridesModule({ walk, visit, module }: Frame, vertex: Vertex): boolean {
  const given = module.caller && walk.inputs.harness?.outputsOf(module.path);
  if (!given) return false;
  if (vertex.kind !== 'output') return !walk.dialect.testRuns.evaluatesOverriddenModules;
  const { output } = vertex;
  visit.keep(() =>
    module.outputs.set(output.name, withMarks(childAt(given, output.name) ?? nullValue(), marksOf(output))),
  );
  return true;
}
