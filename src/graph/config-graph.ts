import { DirectedGraph } from 'graphology';
import type { Dialect, ModuleNode } from '../config/index.js';
import type { Diagnostics, Range } from '../diagnostics/index.js';
import type { Provider } from '../providers/index.js';
import type { Value } from '../values/index.js';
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
  /** What is wrong only where nothing calls the root. */
  readonly diagnosticsAsRoot: Diagnostics = [];
  /** The values of a called module's variables that have no vertex, by name. */
  readonly constants = new Map<ModuleNode, ReadonlyMap<string, Value>>();
  /** Every vertex after those that it needs. Set by the last transformer. */
  order: readonly Vertex[] = [];
  readonly #graph = new DirectedGraph<{ vertex: Vertex }, { reference: Range | undefined }>();
  /** Made up, since graphology keeps neighbours in plain objects, where a user's name such as `constructor` is unsafe. */
  readonly #keys = new Map<Vertex, string>();
  readonly #byModule = new Map<ModuleNode, Map<Vertex['kind'], Map<string, Vertex>>>();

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
    this.#keys.set(vertex, this.#graph.addNode(`v${this.#keys.size}`, { vertex }));
    const byKind = this.#byModule.get(vertex.node);
    byKind?.set(vertex.kind, (byKind.get(vertex.kind) ?? new Map<string, Vertex>()).set(vertex.name, vertex));
  }

  /** `reference` is the text that causes the edge, so that a cycle can be annotated. */
  connect(from: Vertex, to: Vertex, reference?: Range): void {
    const [source, target] = [this.#keys.get(from), this.#keys.get(to)];
    if (from === to || this.#graph.hasDirectedEdge(source, target)) return;
    this.#graph.addDirectedEdgeWithKey(this.#graph.size, source, target, { reference });
  }

  find<Kind extends Vertex['kind']>(node: ModuleNode, kind: Kind, name: string): VertexOf<Kind> | undefined {
    return this.#byModule.get(node)?.get(kind)?.get(name) as VertexOf<Kind> | undefined;
  }

  vertices(): Iterable<Vertex> {
    return this.#keys.keys();
  }

  verticesIn(node: ModuleNode): Vertex[] {
    return [...(this.#byModule.get(node)?.values() ?? [])].flatMap((byName) => [...byName.values()]);
  }

  verticesOfKind<Kind extends Vertex['kind']>(kind: Kind): VertexOf<Kind>[] {
    return this.nodes.flatMap((node) => [...(this.#byModule.get(node)?.get(kind)?.values() ?? [])]) as VertexOf<Kind>[];
  }

  dependenciesOf(vertex: Vertex): readonly Vertex[] {
    return this.#graph.mapOutNeighbors(this.#keys.get(vertex), (_, needed) => needed.vertex);
  }

  referenceBetween(from: Vertex, to: Vertex): Range | undefined {
    return this.#graph.getDirectedEdgeAttribute(this.#keys.get(from), this.#keys.get(to), 'reference');
  }
}
