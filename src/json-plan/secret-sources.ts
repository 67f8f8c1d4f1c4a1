import type { ModuleNode, Reference, Variable } from '../config/index.js';
import { marksOf } from '../evaluate/index.js';
import { callsIn, layOut, layoutsOf, referenceOf, type ConfigGraph, type Layout, type Vertex } from '../graph/index.js';
import { readAttributes, traversalsOf, withoutNamespace, type Expression } from '../hcl/index.js';
import { mayBeCredential, takesSecret, type SecretTest } from './secret-arguments.js';

/** An expression in its module, with those that `each` and the iterators of `dynamic` blocks come from there. */
interface Site {
  readonly node: ModuleNode;
  readonly expression: Expression | undefined;
  /** By the name that reads it. */
  readonly collections: ReadonlyMap<string, Expression>;
}

/**
 * The constants that secrets are made from. Marks travel forwards only, so in `url = "db://admin:${var.password}@host"`
 * nothing marks the variable unless its author did, however sensitive the provider calls `url`. This goes backwards: from
 * each place that takes a secret, through variables, locals, outputs and `for_each`, to where the values are written.
 */
export class SecretSources {
  readonly #graph: ConfigGraph;
  /** For each module, its expressions and variables that are reached. Two calls of a module share those objects. */
  readonly #reached = new Map<ModuleNode, Set<Expression | Variable>>();
  readonly #pending: Site[] = [];

  constructor(graph: ConfigGraph) {
    this.#graph = graph;
    for (const vertex of graph.vertices()) this.#startAt(vertex);
    for (const site of this.#pending) this.#follow(site);
  }

  includes(node: ModuleNode, source: Expression | Variable): boolean {
    return this.#reached.get(node)?.has(source) ?? false;
  }

  #startAt(vertex: Vertex): void {
    const node = (vertex.kind === 'variable' ? vertex.node.parent : undefined) ?? vertex.node;
    const site = { node, collections: collectionsOf(vertex) };
    const add = (expression: Expression | undefined): number => this.#pending.push({ ...site, expression });
    for (const { name, args } of callsIn(vertex)) if (withoutNamespace(name) === 'sensitive') args.forEach(add);
    switch (vertex.kind) {
      case 'variable':
        if (marksOf(vertex.variable)) add(vertex.argument?.expression);
        break;
      case 'output':
        if (marksOf(vertex.output)) add(vertex.output.value);
        break;
      case 'arguments':
        for (const { expression } of readAttributes(vertex.call.body, []).values()) add(expression);
        break;
      case 'provider':
        this.#addLayout(layOut(vertex.config.body, vertex.schemas?.layout.schema), site, mayBeCredential);
        break;
      default:
        for (const layout of layoutsOf(vertex)) this.#addLayout(layout, site, takesSecret);
    }
  }

  #addLayout(layout: Layout, site: Omit<Site, 'expression'>, isSecret: SecretTest): void {
    for (const { name, expression } of layout.attributes.values()) {
      if (isSecret(name, layout, expression)) this.#pending.push({ ...site, expression });
    }
    for (const { layout: inner, dynamic } of [...layout.blocks.values()].flatMap(({ written }) => written)) {
      const collections = dynamic ? new Map(site.collections).set(dynamic.iterator, dynamic.forEach) : site.collections;
      this.#addLayout(inner, { ...site, collections }, isSecret);
    }
  }

  #follow(site: Site): void {
    const { node, expression, collections } = site;
    if (!expression || !this.#reach(node, expression)) return;
    for (const traversal of traversalsOf(expression)) {
      const collection = collections.get(traversal.root);
      const reference = collection ? undefined : referenceOf(traversal, this.#graph.dialect);
      if (collection) this.#pending.push({ ...site, expression: collection });
      if (reference) this.#pending.push(...this.#sourcesOf(reference, node));
    }
  }

  #sourcesOf(reference: Reference, node: ModuleNode): Site[] {
    const { module, parent, call, children } = node;
    if (reference.kind === 'local') {
      return [{ node, expression: module.locals.get(reference.name)?.expression, collections: new Map() }];
    }
    const variable = reference.kind === 'variable' ? module.variables.get(reference.name) : undefined;
    if (variable && this.#reach(node, variable) && parent) {
      const expression = this.#graph.find(node, 'variable', `var.${variable.name}`)?.argument?.expression;
      return [{ node: parent, expression, collections: asEach(call?.repetition?.expression) }];
    }
    const child = reference.kind === 'module' ? children.get(reference.name) : undefined;
    const wanted = reference.rest.find((step) => step.kind === 'attribute')?.name;
    return [...(child?.module.outputs.values() ?? [])].flatMap(({ name, value }) =>
      child && name === (wanted ?? name) ? { node: child, expression: value, collections: new Map() } : [],
    );
  }

  /** False if it was reached before. */
  #reach(node: ModuleNode, source: Expression | Variable): boolean {
    const reached = this.#reached.get(node) ?? new Set();
    this.#reached.set(node, reached);
    return !reached.has(source) && !!reached.add(source);
  }
}

function collectionsOf(vertex: Vertex): Site['collections'] {
  if (vertex.kind === 'provider') return asEach(vertex.config.forEach);
  if (vertex.kind === 'resource') return asEach(vertex.resource.repetition?.expression);
  const call = vertex.kind === 'variable' ? vertex.node.call : vertex.kind === 'arguments' ? vertex.call : undefined;
  return asEach(call?.repetition?.expression);
}

function asEach(collection: Expression | undefined): Site['collections'] {
  return new Map(collection && [['each', collection]]);
}
