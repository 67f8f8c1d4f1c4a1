export { CODES, REGISTRY, type CodeEntry } from './registry.js';
export { CHECK_NAMES, type CheckName, type OwnFile, type StateMove } from './rule.js';
export { runPlanRules, runRules } from './run.js';
