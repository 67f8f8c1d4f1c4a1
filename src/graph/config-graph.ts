import { DirectedGraph } from 'graphology';
import type { Dialect, ModuleNode } from '../config/index.js';
import type { Diagnostics, Range } from '../diagnostics/index.js';
import type { Provider } from '../providers/index.js';
import type { Value } from '../values/index.js';
import type { Vertex, VertexOf } from './vertex.js';

/**
 * Keys are numbers, since users' names such as `constructor` are unsafe in graphology, which keeps neighbours in plain
 * objects. They start high, because for a low number the engine gives such an object an array of that length.
 */
const FIRST_KEY = 1_000_000;

interface Entry {
  readonly key: string;
  /** The same as its edges say, at hand for the sort that visits all of them. */
  readonly dependencies: Vertex[];
}

/** The vertices of one root and all the modules below it. An edge leads from a vertex to one that it needs. */
export class ConfigGraph {
  readonly root: ModuleNode;
  /** Callers come before the modules that they call. */
  readonly nodes: readonly ModuleNode[];
  readonly providers: ReadonlyMap<string, Provider>;
  readonly dialect: Dialect;
  /** What the transformers found wrong. */
  readonly diagnostics: Diagnostics = [];
  /** The values of a called module's variables that have no vertex, by name. */
  readonly constants = new Map<ModuleNode, ReadonlyMap<string, Value>>();
  /** Every vertex after those that it needs. Set by the last transformer. */
  order: readonly Vertex[] = [];
  readonly #graph = new DirectedGraph<object, { reference: Range | undefined }>();
  readonly #entries = new Map<Vertex, Entry>();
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
    const key = this.#graph.addNode(FIRST_KEY + this.#entries.size);
    this.#entries.set(vertex, { key, dependencies: [] });
    const byKind = this.#byModule.get(vertex.node);
    byKind?.set(vertex.kind, (byKind.get(vertex.kind) ?? new Map<string, Vertex>()).set(vertex.name, vertex));
  }

  /** `reference` is the text that causes the edge, so that a cycle can be annotated. */
  connect(from: Vertex, to: Vertex, reference?: Range): void {
    const source = this.#entries.get(from);
    const target = this.#entries.get(to);
    if (from === to || this.#graph.hasDirectedEdge(source?.key, target?.key)) return;
    this.#graph.addDirectedEdgeWithKey(this.#graph.size, source?.key, target?.key, { reference });
    source?.dependencies.push(to);
  }

  find<Kind extends Vertex['kind']>(node: ModuleNode, kind: Kind, name: string): VertexOf<Kind> | undefined {
    return this.#byModule.get(node)?.get(kind)?.get(name) as VertexOf<Kind> | undefined;
  }

  vertices(): Iterable<Vertex> {
    return this.#entries.keys();
  }

  verticesIn(node: ModuleNode): Vertex[] {
    return [...(this.#byModule.get(node)?.values() ?? [])].flatMap((byName) => [...byName.values()]);
  }

  verticesOfKind<Kind extends Vertex['kind']>(kind: Kind): VertexOf<Kind>[] {
    return this.nodes.flatMap((node) => [...(this.#byModule.get(node)?.get(kind)?.values() ?? [])]) as VertexOf<Kind>[];
  }

  dependenciesOf(vertex: Vertex): readonly Vertex[] {
    return this.#entries.get(vertex)?.dependencies ?? [];
  }

  referenceBetween(from: Vertex, to: Vertex): Range | undefined {
    return this.#graph.getDirectedEdgeAttribute(this.#entries.get(from)?.key, this.#entries.get(to)?.key, 'reference');
  }
}
