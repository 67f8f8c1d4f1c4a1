export { drift } from './drift/drift.js';
export type * from './findings.js';
export { applyFixes, type AppliedFixes } from './fixes.js';
export { drawGraph, GRAPH_FORMATS, writeVariableFile, type Generated, type GraphFormat } from './generate.js';
export { Git, GitError, type ChangedFile } from './git.js';
export type { LineMap } from './line-map.js';
export * from './options.js';
export { validate } from './validate.js';
export { isIncomplete, leavesRunIncomplete } from './verdict.js';
