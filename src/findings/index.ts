export type { Examination, PredictedChange } from './examination.js';
export type * from './findings.js';
export { identityOf, numberCopies } from './fingerprints.js';
export { applyFixes } from './fixes.js';
export type { Secrets } from './redaction/censor.js';
export { privateTextsIn, secretsInInputs } from './redaction/input-secrets.js';
export { unparsedSecrets } from './redaction/unparsed-secrets.js';
export { reportOf } from './root-report.js';
export { conclude, isIncomplete, leavesRunIncomplete } from './verdict.js';
