export { Bases, type Base } from './base/base.js';
export { providersUsedBy } from './base/providers.js';
export { drift } from './drift/drift.js';
export { fmt } from './fmt/fmt.js';
export * from './formats.js';
export { drawGraph, writeVariableFile, type Generated } from './generate.js';
export { init } from './init.js';
export { listDeployments } from './list-deployments.js';
export { validate, validateRun } from './validate.js';
