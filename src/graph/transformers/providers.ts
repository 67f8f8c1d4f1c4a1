import {
  isProviderInDoubt,
  providerAddressOf,
  providerKey,
  type ModuleNode,
  type ProviderReference,
} from '../../config/index.js';
import { isEmptyBody } from '../../hcl/index.js';
import type { ConfigGraph } from '../config-graph.js';
import {
  functionOfUndeclaredProvider,
  passedDefaultMissing,
  passedProviderMissing,
  providerConfigMissing,
} from '../messages.js';
import { callsIn } from '../references.js';
import type { ImportVertex, ProviderVertex, Vertex } from '../vertex.js';

/** `implied` is a default configuration with no block. `none` is one that is broken or comes from outside. */
type Found = ProviderVertex | 'implied' | 'none' | 'missing';

/** Orders each resource after the provider block that configures it, whether its own, inherited or passed. */
export function connectProviders(graph: ConfigGraph): void {
  for (const vertex of graph.verticesOfKind('resource')) use(graph, vertex, vertex.resource.provider);
  for (const vertex of graph.verticesOfKind('import')) {
    const reference = providerOfGenerated(vertex);
    if (reference) use(graph, vertex, reference);
  }
  for (const { node, call } of graph.verticesOfKind('call')) {
    for (const { inParent } of call.providers ?? []) {
      const address = providerAddressOf(node.module, inParent.localName, graph.dialect);
      if (findFor(graph, node, inParent) === 'missing') {
        graph.diagnostics.push(passedProviderMissing(node, address, inParent));
      } else if (inParent.alias === undefined && !holdsDefault(graph, node, inParent.localName)) {
        (node.parent ? graph.diagnostics : graph.diagnosticsAsRoot).push(passedDefaultMissing(node, address, inParent));
      }
    }
  }
}

/** A module can pass on a default configuration only if it has one by name. One that it merely inherits will not do. */
function holdsDefault({ dialect }: ConfigGraph, { module, call }: ModuleNode, localName: string): boolean {
  if (module.mayHaveLost(localName) || isProviderInDoubt(module, localName) || call?.broken) return true;
  const address = providerAddressOf(module, localName, dialect);
  const given = call ? (call.providers ?? []).map(({ inChild }) => inChild) : [];
  const isRequiredByRoot = !call && [...module.requiredProviders.values()].some((each) => each.address === address);
  return (
    isRequiredByRoot ||
    [...module.providerConfigs.values(), ...given].some(
      (each) => each.alias === undefined && providerAddressOf(module, each.localName, dialect) === address,
    )
  );
}

/** OpenTofu finds the provider of each call before it evaluates anything. Needs the resources' schemas attached. */
export function useProvidersOfFunctions(graph: ConfigGraph): void {
  if (!graph.dialect.configuresProvidersForFunctions) return;
  for (const vertex of graph.vertices()) {
    const node = vertex.kind === 'variable' ? vertex.node.parent : vertex.node;
    for (const call of callsIn(vertex)) {
      const [namespace, localName = '', ...rest] = call.name.split('::');
      if (!node || namespace !== 'provider' || rest.length === 0 || node.module.mayHaveLost(localName)) continue;
      const address = node.module.requiredProviders.get(localName)?.address;
      const found = address === undefined ? 'missing' : find(graph, node, address, rest.at(-2));
      if (typeof found !== 'string') found.used = true;
      if (address === undefined) {
        graph.diagnostics.push(functionOfUndeclaredProvider(call, localName, node.module, graph.dialect));
      }
    }
  }
}

function use(graph: ConfigGraph, vertex: Vertex, reference: ProviderReference): void {
  const found = findFor(graph, vertex.node, reference);
  if (found === 'missing') {
    graph.diagnostics.push(providerConfigMissing(reference, vertex.node.module.providerConfigs.keys()));
  } else if (found !== 'none') {
    if (vertex.kind === 'resource') vertex.configuredBy = found;
    if (found === 'implied') return;
    found.used = true;
    graph.connect(vertex, found, reference.range);
  }
}

/** An import with no resource block stands for the one that a plan would generate. */
function providerOfGenerated({ node, block: { to, provider } }: ImportVertex): ProviderReference | undefined {
  if (!to.resource || node.parent || to.modules.length > 0 || node.module.resources.has(to.resource.address)) {
    return undefined;
  }
  const [localName = ''] = to.resource.type.split('_');
  return provider ?? { localName, alias: undefined, key: undefined, range: to.range };
}

function findFor(graph: ConfigGraph, node: ModuleNode, { localName, alias }: ProviderReference): Found {
  return find(graph, node, providerAddressOf(node.module, localName, graph.dialect), alias);
}

function find(graph: ConfigGraph, node: ModuleNode, address: string, alias: string | undefined): Found {
  const { module, parent, call } = node;
  const matches = (other: { localName: string; alias: string | undefined }): boolean =>
    other.alias === alias && providerAddressOf(module, other.localName, graph.dialect) === address;
  const own = [...module.providerConfigs.values()].find(matches);
  const passed = call?.providers?.find(({ inChild }) => matches(inChild));
  // An empty block in a called module only stands in for what the caller provides.
  if (own && (!parent || !isEmptyBody(own.body))) {
    return graph.find(node, 'provider', `provider.${providerKey(own)}`) ?? 'none';
  }
  if (parent && passed) {
    const found = findFor(graph, parent, passed.inParent);
    return found === 'missing' ? 'none' : found;
  }
  if (alias === undefined) return parent ? find(graph, parent, address, alias) : 'implied';
  const expected = [...module.requiredProviders.values()].some(
    (required) => required.address === address && required.configurationAliases.includes(alias),
  );
  return own || expected || module.mayHaveLost(alias) ? 'none' : 'missing';
}
