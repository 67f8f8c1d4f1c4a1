import type { ModuleNode, ModuleReference, Reference } from '../../config/index.js';
import type { ConfigGraph } from '../config-graph.js';
import { referencesOf } from '../references.js';
import type { Vertex } from '../vertex.js';

/** Orders each vertex after what it refers to. Needs schemas attached: they decide what counts as a reference. */
export function connectReferences(graph: ConfigGraph): void {
  for (const vertex of [...graph.vertices()]) {
    const scope = vertex.kind === 'variable' ? vertex.node.parent : vertex.node;
    if (!scope) continue;
    for (const reference of referencesOf(vertex, graph.dialect)) {
      // A dangling reference adds no edge: the walk reports it, with a suggestion.
      const target = targetOf(graph, scope, reference);
      if (target) graph.connect(vertex, target, reference.range);
    }
    const owner = vertex.kind === 'trigger' && graph.find(scope, 'resource', vertex.resource.address);
    if (owner) graph.connect(vertex, owner);
  }
}

function targetOf(graph: ConfigGraph, node: ModuleNode, reference: Reference): Vertex | undefined {
  switch (reference.kind) {
    case 'variable': {
      const value = graph.find(node, 'variable', reference.address);
      return value?.variable.rules.length ? graph.find(node, 'validation', reference.address) : value;
    }
    case 'local':
    case 'resource':
      return graph.find(node, reference.kind, reference.address);
    case 'module':
      return moduleTarget(graph, node, reference);
    default:
      return undefined;
  }
}

/** One output when the reference names it, so that modules can feed each other; else the module as a whole. */
function moduleTarget(
  graph: ConfigGraph,
  node: ModuleNode,
  { name, address, rest }: ModuleReference,
): Vertex | undefined {
  const start = graph.find(node, 'call', address);
  const child = node.children.get(name);
  if (!start || !child) return start;
  const step = rest[0]?.kind === 'index' ? rest[1] : rest[0];
  if (step?.kind === 'attribute') {
    const isMissing = !child.module.outputs.has(step.name) && !child.module.mayHaveLost(step.name);
    const waitsForAll = isMissing && graph.dialect.waitsForModuleOfMissingOutput;
    if (!waitsForAll) return graph.find(child, 'output', `output.${step.name}`) ?? start;
  }
  const known = graph.find(node, 'call-end', start.name);
  if (known) return known;
  const end = { ...start, kind: 'call-end' } as const;
  graph.add(end);
  return end;
}
