export type * from './model.js';
export { findOneRoot, findRoots, holdsConfiguration } from './roots.js';
export { findVariableFiles } from './variable-files.js';
