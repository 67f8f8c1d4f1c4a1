export { drift } from './drift/drift.js';
export { drawGraph, GRAPH_FORMATS, writeVariableFile, type Generated, type GraphFormat } from './generate.js';
export { init } from './init.js';
export { listDeployments, LISTING_FORMATS, type ListingFormat } from './list-deployments.js';
export { validate } from './validate.js';
export { fmt } from './fmt/fmt.js';
