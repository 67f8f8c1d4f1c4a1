export { buildGraph } from './build.js';
export { stronglyConnected } from './components.js';
export type { ConfigGraph } from './config-graph.js';
export { toDot, toMermaid } from './draw.js';
export type { DynamicBlock } from './dynamic-block.js';
export type { Layout, NestedBlocks, NestedLayout } from './layout.js';
export { expressionsOf, layoutsOf, referenceOf, referencesIn } from './references.js';
export { moduleOfTarget } from './transformers/imports.js';
export * from './vertex.js';
