// To `validate` a module's variables are unknown, so most of a module comes out the same whoever calls it.
import type { Dialect, Module, ModuleNode } from '../../config/index.js';
import { dependsOnRoot } from '../../functions/index.js';
import {
  callsIn,
  ignoresNestedDeprecations,
  referencesOf,
  type ConfigGraph,
  type LocalVertex,
  type OutputVertex,
  type ResourceVertex,
  type Vertex,
} from '../../graph/index.js';
import type { Provider } from '../../providers/index.js';
import type { Value } from '../../values/index.js';
import type { Frame } from '../scope/frame.js';
import type { BodyToValidate } from '../scope/visit.js';
import { validateLater } from '../validators.js';

/** All that remains of a visit that had nothing to report. */
interface CleanVisit {
  readonly local: Value | undefined;
  readonly bodies: readonly Omit<BodyToValidate, 'module'>[];
}

/** By the vertex's name. */
type Outcomes = Map<string, CleanVisit>;

interface Variant {
  readonly dialect: Dialect;
  /** The provider of each resource, in order. */
  readonly providers: readonly (Provider | undefined)[];
  readonly outcomes: Outcomes;
}

type Shareable = LocalVertex | OutputVertex | ResourceVertex;
type Visitor<Each> = (frame: Frame, vertex: Each) => void;

/** Spares `validate` the locals, outputs and resources that passed for an earlier call of the same module. */
export class SharedChecks {
  readonly #variants = new WeakMap<Module, Variant[]>();
  readonly #outcomes = new WeakMap<ModuleNode, Outcomes | undefined>();

  /** The visitor, made to pass over what it has passed before. */
  once<Each extends Shareable>(visitor: Visitor<Each>): Visitor<Each> {
    return (frame, vertex) => {
      const { walk, visit, module } = frame;
      if (!this.#outcomes.has(vertex.node)) this.#outcomes.set(vertex.node, this.#outcomesFor(walk.graph, vertex.node));
      const outcomes = this.#outcomes.get(vertex.node);
      const earlier = outcomes?.get(vertex.name);
      if (earlier) {
        repeat(earlier, frame, vertex);
        return;
      }
      visitor(frame, vertex);
      const isClean = visit.diagnostics.length + visit.unchecked.length === 0;
      if (!outcomes || !isClean || !standsAlone(vertex, outcomes, walk.dialect)) return;
      visit.keep(() =>
        outcomes.set(vertex.name, {
          local: vertex.kind === 'local' ? module.locals.get(vertex.local.name) : undefined,
          bodies: visit.bodies.map(({ context, body }) => ({ context, body })),
        }),
      );
    };
  }

  #outcomesFor(graph: ConfigGraph, node: ModuleNode): Outcomes | undefined {
    // A cycle changes the order of a module's vertices, and so what they see of one another.
    if (!node.parent || graph.diagnostics.length > 0 || ignoresNestedDeprecations(node)) return undefined;
    const providers = Array.from(
      node.module.resources.keys(),
      (address) => graph.find(node, 'resource', address)?.schemas?.provider,
    );
    const variants = this.#variants.get(node.module) ?? [];
    this.#variants.set(node.module, variants);
    let variant = variants.find(
      (each) => each.dialect === graph.dialect && each.providers.every((provider, at) => provider === providers[at]),
    );
    if (!variant) variants.push((variant = { dialect: graph.dialect, providers, outcomes: new Map() }));
    return variant.outcomes;
  }
}

function repeat({ local, bodies }: CleanVisit, frame: Frame, vertex: Shareable): void {
  if (local && vertex.kind === 'local') frame.visit.keep(() => frame.module.locals.set(vertex.local.name, local));
  for (const { context, body } of bodies) {
    validateLater(frame.within({ ...context, address: frame.context.address }), body);
  }
}

/** Whether nothing that the vertex reads can differ from one call of its module to the next. */
function standsAlone(vertex: Vertex, outcomes: Outcomes, dialect: Dialect): boolean {
  return (
    !callsIn(vertex).some(({ name }) => dependsOnRoot(name)) &&
    referencesOf(vertex, dialect).every((reference) =>
      reference.kind === 'local'
        ? outcomes.has(reference.address)
        : reference.kind !== 'path' && reference.kind !== 'terraform' && reference.kind !== 'module',
    )
  );
}
