export { CODES, REGISTRY, type CodeEntry } from './registry.js';
export { CHECK_NAMES, type CheckName, type OwnFile } from './rule.js';
export { runRules } from './run.js';
