import { DirectedGraph } from 'graphology';
import type { Dialect, ModuleNode } from '../config/index.js';
import type { Diagnostics, Range } from '../diagnostics/index.js';
import type { Provider } from '../providers/index.js';
import type { Vertex, VertexOf } from './vertex.js';

/** The vertices of one root and all the modules below it. An edge leads from a vertex to one that it needs. */
export class ConfigGraph {
  readonly root: ModuleNode;
  /** Callers come before the modules that they call. */
  readonly nodes: readonly ModuleNode[];
  readonly providers: ReadonlyMap<string, Provider>;
  readonly dialect: Dialect;
  /** What the transformers found wrong. */
  readonly diagnostics: Diagnostics = [];
  /** Every vertex after those that it needs. Set by the last transformer. */
  order: readonly Vertex[] = [];
  readonly #graph = new DirectedGraph<{ vertex: Vertex }, { reference: Range | undefined }>();
  readonly #keys = new Map<Vertex, string>();
  readonly #byModule = new Map<ModuleNode, Map<string, Vertex>>();

  constructor(root: ModuleNode, providers: ReadonlyMap<string, Provider>, dialect: Dialect) {
    this.root = root;
    this.providers = providers;
    this.dialect = dialect;
    const nodes = [root];
    for (const node of nodes) nodes.push(...node.children.values());
    this.nodes = nodes;
    for (const node of nodes) this.#byModule.set(node, new Map());
  }

  add(vertex: Vertex): void {
    // A count, since users' names such as `constructor` make unsafe keys for graphology.
    const key = String(this.#keys.size);
    this.#keys.set(vertex, key);
    this.#graph.addNode(key, { vertex });
    this.#byModule.get(vertex.node)?.set(`${vertex.kind} ${vertex.name}`, vertex);
  }

  /** `reference` is the text that causes the edge, so that a cycle can be annotated. */
  connect(from: Vertex, to: Vertex, reference?: Range): void {
    const source = this.#keys.get(from);
    const target = this.#keys.get(to);
    if (from !== to && !this.#graph.hasDirectedEdge(source, target)) {
      this.#graph.addDirectedEdgeWithKey(this.#graph.size, source, target, { reference });
    }
  }

  find<Kind extends Vertex['kind']>(node: ModuleNode, kind: Kind, name: string): VertexOf<Kind> | undefined {
    return this.#byModule.get(node)?.get(`${kind} ${name}`) as VertexOf<Kind> | undefined;
  }

  vertices(): Iterable<Vertex> {
    return this.#keys.keys();
  }

  verticesIn(node: ModuleNode): Iterable<Vertex> {
    return this.#byModule.get(node)?.values() ?? [];
  }

  verticesOfKind<Kind extends Vertex['kind']>(kind: Kind): VertexOf<Kind>[] {
    return [...this.vertices()].filter((vertex): vertex is VertexOf<Kind> => vertex.kind === kind);
  }

  dependenciesOf(vertex: Vertex): Vertex[] {
    return this.#graph.outNeighbors(this.#keys.get(vertex)).map((key) => this.#graph.getNodeAttribute(key, 'vertex'));
  }

  referenceBetween(from: Vertex, to: Vertex): Range | undefined {
    return this.#graph.getDirectedEdgeAttribute(this.#keys.get(from), this.#keys.get(to), 'reference');
  }
}
