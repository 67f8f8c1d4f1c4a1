export { compareDeployment, type Side } from './compare.js';
export type * from './comparison.js';
