export { CODES, REGISTRY, runRules, type CodeEntry } from './registry.js';
export { CHECK_NAMES, type CheckName } from './rule.js';
