export * from './codes/index.js';
export * from './diagnostic.js';
export * from './limits.js';
export * from './notes.js';
export * from './source.js';
export * from './suggest.js';
export * from './wording.js';
export { groupBy } from './group-by.js';
