import type { Dialect, ModuleNode } from '../config/index.js';
import type { Provider } from '../providers/index.js';
import { ConfigGraph } from './config-graph.js';
import { addConfiguration } from './transformers/configuration.js';
import { connectImportTargets } from './transformers/imports.js';
import { connectModules } from './transformers/modules.js';
import { orderVertices } from './transformers/order.js';
import { connectProviders, useProvidersOfFunctions } from './transformers/providers.js';
import { connectReferences } from './transformers/references.js';
import { attachProviderSchemas, attachResourceSchemas } from './transformers/schemas.js';
import { addModuleVariables, addRootVariables, addVariableValidations } from './transformers/variables.js';

const TRANSFORMERS: readonly ((graph: ConfigGraph) => void)[] = [
  addConfiguration,
  addRootVariables,
  addModuleVariables,
  addVariableValidations,
  connectProviders,
  connectImportTargets,
  // Before references: a schema decides what in a body counts as one.
  attachResourceSchemas,
  useProvidersOfFunctions,
  // After all that can use a provider block: one that nothing uses is not read.
  attachProviderSchemas,
  connectReferences,
  // After references: they show which modules are waited for as a whole.
  connectModules,
  orderVertices,
];

export function buildGraph(root: ModuleNode, providers: ReadonlyMap<string, Provider>, dialect: Dialect): ConfigGraph {
  const graph = new ConfigGraph(root, providers, dialect);
  for (const transform of TRANSFORMERS) transform(graph);
  return graph;
}
