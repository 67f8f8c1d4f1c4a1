export { applySteps } from './access.js';
export { stepsSoFar } from './budget.js';
export { ANY_CONSTRAINT, conform, type Defaults, type TypeConstraint } from './defaults.js';
export { evaluate, evaluateConstant } from './evaluate.js';
export { callsOf, traversalsOf } from './mentions.js';
export { withVariables } from './scopes.js';
export { asCall, asKeyword, asList, asPairs, asTraversal, traversalText } from './static.js';
export { canForm, tryForm } from './try.js';
export { decodeTypeConstraint, type TypeConstraintOptions } from './type-constraint.js';
