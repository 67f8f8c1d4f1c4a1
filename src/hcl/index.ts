export * from './ast.js';
export * from './body/index.js';
export * from './eval/index.js';
export * from './scope.js';
export * from './syntax/index.js';
export * from './writer/index.js';
export { formatFile } from './format/format.js';
