import { providerAddressOf, type ModuleNode, type Provisioner, type Resource } from '../../config/index.js';
import { overrideBody } from '../../hcl/index.js';
import { CONNECTION_SCHEMA, provisionerSchema, type Provider } from '../../providers/index.js';
import type { ConfigGraph } from '../config-graph.js';
import { layOut } from '../layout.js';
import type { ProvisionerLayouts } from '../vertex.js';

/** Reads each resource and provisioner body against its schema. With none, a body's references still count. */
export function attachResourceSchemas(graph: ConfigGraph): void {
  for (const vertex of graph.verticesOfKind('resource')) {
    const { node, resource } = vertex;
    const provider = providerFor(graph, node, resource.provider.localName);
    vertex.schemas = {
      provider,
      layout: layOut(resource.body, provider?.schema(resource.mode, resource.type)),
      connection: resource.connection && layOut(resource.connection.body, CONNECTION_SCHEMA),
      provisioners: resource.provisioners.map((provisioner) => layOutProvisioner(provisioner, resource)),
    };
  }
}

/** The same for the provider blocks that something uses. */
export function attachProviderSchemas(graph: ConfigGraph): void {
  for (const vertex of graph.verticesOfKind('provider').filter(({ used }) => used)) {
    const provider = providerFor(graph, vertex.node, vertex.config.localName);
    vertex.schemas = { provider, layout: layOut(vertex.config.body, provider?.configSchema()) };
  }
}

function providerFor(graph: ConfigGraph, node: ModuleNode, localName: string): Provider | undefined {
  return graph.providers.get(providerAddressOf(node.module, localName, graph.dialect));
}

function layOutProvisioner(provisioner: Provisioner, resource: Resource): ProvisionerLayouts {
  const shared = resource.connection?.body;
  const own = provisioner.connection?.body;
  const connection = shared && own ? overrideBody(shared, own) : (own ?? shared);
  return {
    provisioner,
    layout: layOut(provisioner.body, provisionerSchema(provisioner.type)),
    connection: connection && layOut(connection, CONNECTION_SCHEMA),
  };
}
