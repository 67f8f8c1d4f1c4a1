// Runs a team's own policies, which are written in the Terraform policy language. `language/` decodes and evaluates a
// policy with the same evaluator and functions as a configuration, `plan/` finds its subjects in a plan and words the
// findings, and `tests/` holds it to the mocks of a `*.policytest.hcl` file.

export { fingerprintOfPolicy } from './language/fingerprint.js';
export type { PolicyContext } from './language/judge.js';
export { titleOfFailure } from './language/messages.js';
export type { GivenInput, TeamPolicy } from './language/model.js';
export { loadPolicies, type PolicySourceFile } from './load.js';
export { checkPolicies, type PolicyCheck, type PolicyFindings } from './plan/check.js';
export { Rulebook } from './plan/rulebook.js';
export { inputsOfSet, type PolicySet } from './policy-set.js';
export { runPolicyTest, type MockResult } from './tests/run.js';
