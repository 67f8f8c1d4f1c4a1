export { applySteps } from './access.js';
export { arityProblem, callAs, withoutNamespace } from './call.js';
export {
  ANY_CONSTRAINT,
  applyDefaults,
  conform,
  orElse,
  withDefaultsInTerm,
  type Defaults,
  type TypeConstraint,
} from './defaults.js';
export { evaluate, evaluateConstant } from './evaluate.js';
export { valueOf } from './evaluation.js';
export { keyedElements } from './for.js';
export { isInterchangeable } from './memo.js';
export { callsOf, traversalsOf } from './mentions.js';
export { withVariables } from './scopes.js';
export { asCall, asKeyword, asList, asPairs, asTraversal, isReference, traversalText } from './static.js';
export { canForm, tryForm } from './try.js';
export { decodeTypeConstraint } from './type-constraint.js';
export { Budget, ExpressionMemo, type EvaluationOptions } from './work.js';
