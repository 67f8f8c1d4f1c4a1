// To `validate` a module's variables are unknown, so most of a module comes out the same whoever calls it.
import type { Module, ModuleNode } from '../../config/index.js';
import { dependsOnRoot } from '../../functions/index.js';
import { callsIn, ignoresNestedDeprecations, referencesOf, type Vertex } from '../../graph/index.js';
import type { Provider } from '../../providers/index.js';
import type { Value } from '../../values/index.js';
import type { Context, Frame } from '../scope/frame.js';
import type { Walk } from '../scope/walk.js';
import type { BodyToValidate } from '../validators.js';

/** All that remains of a visit that had nothing to report. */
interface Outcome {
  readonly local: Value | undefined;
  readonly questions: readonly { readonly body: BodyToValidate['body']; readonly context: Context }[];
}

/** By the vertex's name. */
type Outcomes = Map<string, Outcome>;

interface Variant {
  /** The provider of each resource, in order. */
  readonly providers: readonly (Provider | undefined)[];
  readonly outcomes: Outcomes;
}

const variantsByModule = new WeakMap<Module, Variant[]>();

/** Spares one walk the locals, outputs and resources that passed for an earlier call of the same module. */
export class SharedChecks {
  readonly #walk: Walk;
  readonly #outcomes = new Map<ModuleNode, Outcomes>();

  constructor(walk: Walk) {
    this.#walk = walk;
    // A cycle changes the order of a module's vertices, and so what they see of one another.
    if (walk.planning || walk.graph.diagnostics.length > 0) return;
    for (const node of walk.graph.nodes) {
      if (node.parent && !ignoresNestedDeprecations(node)) this.#outcomes.set(node, this.#outcomesFor(node));
    }
  }

  visit(frame: Frame, vertex: Vertex, visit: (frame: Frame, vertex: Vertex) => void): void {
    const isShareable = vertex.kind === 'local' || vertex.kind === 'output' || vertex.kind === 'resource';
    const outcomes = isShareable ? this.#outcomes.get(vertex.node) : undefined;
    const earlier = outcomes?.get(vertex.name);
    if (earlier) {
      this.#repeat(earlier, frame, vertex);
      return;
    }
    const { diagnostics, unchecked, questions } = this.#walk;
    const reported = diagnostics.length + unchecked.length;
    const asked = questions.length;
    visit(frame, vertex);
    if (!outcomes || diagnostics.length + unchecked.length > reported || !this.#standsAlone(vertex, outcomes)) return;
    outcomes.set(vertex.name, {
      local: vertex.kind === 'local' ? frame.module.locals.get(vertex.local.name) : undefined,
      questions: questions.slice(asked).map(({ frame: { context }, body }) => ({ body, context })),
    });
  }

  #repeat({ local, questions }: Outcome, frame: Frame, vertex: Vertex): void {
    if (local && vertex.kind === 'local') frame.module.locals.set(vertex.local.name, local);
    for (const { context, body } of questions) {
      this.#walk.questions.push({ body, frame: frame.within({ ...context, address: frame.context.address }) });
    }
  }

  /** Whether nothing that the vertex reads can differ from one call of its module to the next. */
  #standsAlone(vertex: Vertex, outcomes: Outcomes): boolean {
    return (
      !callsIn(vertex).some(({ name }) => dependsOnRoot(name)) &&
      referencesOf(vertex, this.#walk.dialect).every((reference) =>
        reference.kind === 'local'
          ? outcomes.has(reference.address)
          : reference.kind !== 'path' && reference.kind !== 'terraform' && reference.kind !== 'module',
      )
    );
  }

  #outcomesFor(node: ModuleNode): Outcomes {
    const { graph } = this.#walk;
    const providers = Array.from(
      node.module.resources.keys(),
      (address) => graph.find(node, 'resource', address)?.schemas?.provider,
    );
    const variants = variantsByModule.get(node.module) ?? [];
    variantsByModule.set(node.module, variants);
    let variant = variants.find((each) => each.providers.every((provider, at) => provider === providers[at]));
    if (!variant) variants.push((variant = { providers, outcomes: new Map() }));
    return variant.outcomes;
  }
}
