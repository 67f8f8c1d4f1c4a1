export { CODES, REGISTRY, runRules, type CodeEntry } from './registry.js';
export { CHECK_NAMES, type CheckName, type OwnFile } from './rule.js';
