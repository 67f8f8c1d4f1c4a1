import { providerAddressOf, type ModuleNode, type Provisioner, type Resource } from '../../config/index.js';
import { overrideBody } from '../../hcl/index.js';
import { CONNECTION_SCHEMA, provisionerSchema, type Provider } from '../../providers/index.js';
import type { ConfigGraph } from '../config-graph.js';
import { layOut } from '../layout.js';
import type { ProvisionerLayouts } from '../vertex.js';

/** Reads each resource, provider and provisioner body against its schema. With none, a body's references still count. */
export function attachSchemas(graph: ConfigGraph): void {
  const providerFor = (node: ModuleNode, localName: string): Provider | undefined =>
    graph.providers.get(providerAddressOf(node.module, localName, graph.dialect));
  for (const vertex of graph.vertices()) {
    if (vertex.kind === 'resource') {
      const { resource } = vertex;
      const provider = providerFor(vertex.node, resource.provider.localName);
      vertex.schemas = {
        provider,
        layout: layOut(resource.body, provider?.schema(resource.mode, resource.type)),
        provisioners: resource.provisioners.map((provisioner) => layOutProvisioner(provisioner, resource)),
      };
    } else if (vertex.kind === 'provider' && vertex.used) {
      const provider = providerFor(vertex.node, vertex.config.localName);
      vertex.schemas = { provider, layout: layOut(vertex.config.body, provider?.configSchema()) };
    }
  }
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
