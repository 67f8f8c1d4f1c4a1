import { providerAddressOf, type ModuleNode, type ProviderReference } from '../../config/index.js';
import { isEmptyBody } from '../../hcl/index.js';
import type { ConfigGraph } from '../config-graph.js';
import { providerConfigMissing, passedProviderMissing } from '../messages.js';
import type { ProviderVertex } from '../vertex.js';

/** `none` is a configuration with no block to check: an empty default one, or one that comes from outside. */
type Found = ProviderVertex | 'none' | 'missing';

/** Orders each resource after the provider block that configures it, whether its own, inherited or passed. */
export function connectProviders(graph: ConfigGraph): void {
  for (const vertex of graph.verticesOfKind('resource')) {
    const { node, resource } = vertex;
    const found = findFor(graph, node, resource.provider);
    if (found === 'missing') {
      graph.diagnostics.push(providerConfigMissing(resource.provider, node.module.providerConfigs.keys()));
    } else if (found !== 'none') {
      found.used = true;
      graph.connect(vertex, found, resource.provider.range);
    }
  }
  for (const { node, call } of graph.verticesOfKind('call')) {
    for (const { inParent } of call.providers ?? []) {
      if (findFor(graph, node, inParent) !== 'missing') continue;
      const address = providerAddressOf(node.module, inParent.localName, graph.dialect);
      graph.diagnostics.push(passedProviderMissing(node, address, inParent));
    }
  }
}

function findFor(graph: ConfigGraph, node: ModuleNode, { localName, alias }: ProviderReference): Found {
  return find(graph, node, providerAddressOf(node.module, localName, graph.dialect), alias);
}

function find(graph: ConfigGraph, node: ModuleNode, address: string, alias: string | undefined): Found {
  const { module, parent, call } = node;
  const matches = (other: { localName: string; alias: string | undefined }): boolean =>
    other.alias === alias && providerAddressOf(module, other.localName, graph.dialect) === address;
  const [key, own] = [...module.providerConfigs].find(([, config]) => matches(config)) ?? [];
  const passed = call?.providers?.find(({ inChild }) => matches(inChild));
  // An empty block in a called module only stands in for what the caller provides.
  if (own && (!parent || !isEmptyBody(own.body)))
    return graph.find(node, 'provider', `provider.${key ?? ''}`) ?? 'none';
  if (parent && passed) {
    const found = findFor(graph, parent, passed.inParent);
    return found === 'missing' ? 'none' : found;
  }
  if (alias === undefined) return parent ? find(graph, parent, address, alias) : 'none';
  const expected = [...module.requiredProviders.values()].some(
    (required) => required.address === address && required.configurationAliases.includes(alias),
  );
  return own || expected || module.mayHaveLost(alias) ? 'none' : 'missing';
}
