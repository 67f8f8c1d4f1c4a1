export { ConfinedDisk, destinationOf, entriesOf } from './disk.js';
export * from './environment.js';
export type * from './file-system.js';
export * from './files.js';
export { Git, GitError, type ChangedFile } from './git.js';
export * from './glob.js';
export { Host } from './host.js';
export type { LineMap } from './line-map.js';
export * from './paths.js';
