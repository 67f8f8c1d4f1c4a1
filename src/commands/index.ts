export { drift } from './drift/drift.js';
export { drawGraph, GRAPH_FORMATS, writeVariableFile, type Generated, type GraphFormat } from './generate.js';
export { validate } from './validate.js';
