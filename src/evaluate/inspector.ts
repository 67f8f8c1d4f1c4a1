import type { Diagnostic, Unchecked } from '../diagnostics/index.js';
import type { Expression } from '../hcl/index.js';
import { UNKNOWN, type Value } from '../values/index.js';
import { provenanceOf } from './provenance/explain.js';
import type { WalkDiagnostic } from './result.js';
import type { WalkStage } from './scope/frame.js';
import { openFrame, withinLimits } from './scope/open-frame.js';
import type { OuterNames } from './scope/outer-names.js';
import { Visit } from './scope/visit.js';
import type { Walk } from './scope/walk.js';

/** What an expression comes to, with all that went wrong or unchecked on the way. */
export interface Inspection {
  readonly value: Value;
  readonly diagnostics: readonly WalkDiagnostic[];
  readonly unchecked: readonly Unchecked[];
  provenance(): Pick<Diagnostic, 'values' | 'related'>;
}

/** Evaluates expressions from outside, such as a test's assertions, in the root module of a finished walk. */
export class Inspector {
  readonly #walk: Walk;
  readonly #stage: WalkStage;

  constructor(walk: Walk, stage: WalkStage) {
    this.#walk = walk;
    this.#stage = stage;
  }

  async read(expression: Expression, names: OuterNames): Promise<Inspection> {
    const [walk, stage, { range }] = [this.#walk, this.#stage, expression];
    const check = { name: '', header: range, broken: false, assertions: [] };
    const visit = new Visit({ kind: 'check', node: walk.graph.root, name: '', range, check });
    const frame = openFrame({ walk, stage, visit }, walk.root.siteOf('')).within({ names });
    let value: Value = UNKNOWN;
    const work = (): void => {
      withinLimits(frame, () => (value = frame.evaluate(expression)));
    };
    // A provider's function has its answer only on a later try.
    for (let next = visit.attempt(work, walk.instances); next;) next = visit.attempt(await next, walk.instances);
    const diagnostics = visit.diagnostics.map((each) => ({ ...each, instances: undefined }));
    return { value, diagnostics, unchecked: visit.unchecked, provenance: () => provenanceOf(frame, expression) };
  }

  /** Whether the walk left out a local, a resource or an output of the root, named as in `local.name`. */
  leftOut(kind: 'local' | 'resource' | 'output', address: string): boolean {
    const { graph, leftOut } = this.#walk;
    const vertex = graph.find(graph.root, kind, address);
    return vertex !== undefined && leftOut.has(vertex);
  }
}
