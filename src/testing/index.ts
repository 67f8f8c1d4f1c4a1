export type { RunOutcome, SuiteResult, TestStatus } from './outcome.js';
export { runSuite } from './suite.js';
