import type { ModuleNode } from '../../config/index.js';
import type { ConfigGraph } from '../config-graph.js';

/** Adds a vertex for each declaration but variables. A broken one gets none: it is unknown, and checked no further. */
export function addConfiguration(graph: ConfigGraph): void {
  for (const node of graph.nodes) {
    addValues(graph, node);
    addResources(graph, node);
    addOtherBlocks(graph, node);
  }
}

function addValues(graph: ConfigGraph, node: ModuleNode): void {
  for (const local of node.module.locals.values()) {
    graph.add({ kind: 'local', node, name: `local.${local.name}`, range: local.nameRange, local });
  }
  for (const output of node.module.outputs.values()) {
    if (!output.broken) {
      graph.add({ kind: 'output', node, name: `output.${output.name}`, range: output.header, output });
    }
  }
}

function addResources(graph: ConfigGraph, node: ModuleNode): void {
  for (const resource of node.module.resources.values()) {
    if (resource.broken) continue;
    graph.add({ kind: 'resource', node, name: resource.address, range: resource.header, resource });
    for (const [index, trigger] of resource.actionTriggers.entries()) {
      const name = `${resource.address}.action_trigger[${index}]`;
      graph.add({ kind: 'trigger', node, name, range: trigger.header, resource, trigger });
    }
  }
}

function addOtherBlocks(graph: ConfigGraph, node: ModuleNode): void {
  const { providerConfigs, calls, checks, imports } = node.module;
  for (const [key, config] of providerConfigs) {
    if (config.broken) continue;
    graph.add({ kind: 'provider', node, name: `provider.${key}`, range: config.header, config, used: false });
  }
  for (const call of calls.values()) {
    if (call.broken) continue;
    const start = { kind: 'call', node, name: `module.${call.name}`, range: call.header, call } as const;
    graph.add(start);
    if (node.children.has(call.name)) continue;
    const given = { ...start, kind: 'arguments' } as const;
    graph.add(given);
    graph.connect(given, start);
  }
  for (const check of checks.values()) {
    if (!check.broken) graph.add({ kind: 'check', node, name: `check.${check.name}`, range: check.header, check });
  }
  // In a called module, Terraform 1.15 passes over an import, and OpenTofu has refused it on loading.
  if (node.parent && !graph.dialect.followsImportsInChildModules) return;
  for (const [index, block] of imports.entries()) {
    graph.add({ kind: 'import', node, name: `import[${index}]`, range: block.header, block });
  }
}
