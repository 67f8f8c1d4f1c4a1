export { Evaluator, type EvaluatorSources, type PlanResult } from './evaluator.js';
export type { Inputs } from './inputs.js';
export { ResultMerger } from './merger.js';
export { withSensitiveParts } from './planning/schema-marks.js';
export { pathOf } from './provenance/origins.js';
export { MOST_ERRORS_OF_WORKSPACE } from './provenance/workspace-keys.js';
export type { WalkDiagnostic, WalkResult } from './result.js';
export { SharedChecks } from './stages/shared-checks.js';
export { undeclaredInputs } from './undeclared-inputs.js';
