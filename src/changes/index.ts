export { compareDeployment, type Side } from './compare.js';
export { digestOfNamedFiles } from './named-files.js';
export type * from './comparison.js';
