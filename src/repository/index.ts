export type * from './findings.js';
export { Git, GitError, type ChangedFile } from './git.js';
export type { LineMap } from './line-map.js';
export * from './options.js';
